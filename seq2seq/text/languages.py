"""Naming languages, and telling which of a model's languages a text is in."""

from collections.abc import Mapping

import regex

from seq2seq.text.normalize import HAN, fold_case, normalize
from seq2seq.text.tokenizer import UNK
from seq2seq.text.vocabulary import Vocabulary

# Two-letter code, three-letter codes (Tatoeba's first), English name, Chinese name.
_TABLE = """
zh cmn,zho,chi,cn Chinese 中文 | en eng English 英文 | fr fra,fre French 法文
de deu,ger German 德文 | da dan Danish 丹麦文 | fi fin Finnish 芬兰文 | cs ces Czech 捷克文
es spa Spanish 西班牙文 | it ita Italian 意大利文 | pt por Portuguese 葡萄牙文 | ru rus Russian 俄文
ja jpn Japanese 日文 | ko kor Korean 韩文 | nl nld Dutch 荷兰文 | tr tur Turkish 土耳其文
pl pol Polish 波兰文 | uk ukr Ukrainian 乌克兰文 | vi vie Vietnamese 越南文 | ar ara Arabic 阿拉伯文
hi hin Hindi 印地文 | he heb Hebrew 希伯来文 | sv swe Swedish 瑞典文 | eo epo Esperanto 世界语
"""
_ROWS = [entry.split() for entry in regex.split(r"[|\n]", _TABLE.strip())]
_NAMES = {row[0]: {"en": row[2], "zh": row[3]} for row in _ROWS}
_CODES = {
    alias.lower(): code
    for code, long_codes, english, chinese in _ROWS
    for alias in [code, *long_codes.split(","), english, chinese, chinese.replace("文", "语")]
} | {"汉语": "zh", "mandarin": "zh"}

_SAMPLE = 2000  # characters that are enough to tell
_ADDRESS = regex.compile(r"(?<![!-~])[!-~]*?(?:://|@|www\.)[!-~]+|<[^<>]{1,80}>")
_HAN = regex.compile(HAN)
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")
_WORD = regex.compile(rf"(?V1)[\p{{L}}--{HAN}]+")
_QUOTED = regex.compile(r'“[^“”]*”|"[^"]*"|《[^《》]*》|「[^「」]*」')
_ENGLISH_GLUE = regex.compile(
    r"the|an?|is|are|was|do|does|did|i|you|we|he|she|it|my|to|of|in|and|what|how|means?|this|that"
)
_ENGLISH_ONLY = regex.compile("the|you|she|it|my|of|and|what|how|this|that|are|with|have|his|they")


def language_name(code: str, interface: str = "en") -> str:
    return _NAMES.get(code, {}).get(interface, code)


def language_code(name: str) -> str | None:
    """The two-letter code for a name or code that the table has: eng, English, 英语, en-US."""
    return _CODES.get(regex.sub(r"(?<=^\w{2,3})[-_]\w+$", "", name.strip().lower()))


def tatoeba_code(code: str) -> str:
    return next((row[1].split(",")[0] for row in _ROWS if row[0] == code), code)


def is_chinese(text: str) -> bool:
    """Whether Chinese is the frame of the text, and any other words are guests in it."""
    text = _ADDRESS.sub(" ", text[:_SAMPLE])
    if not _HAN.search(text) or len(_KANA.findall(text)) > 0.25 * len(_HAN.findall(text)):
        return False
    frame = _QUOTED.sub(" ", text)
    text = frame if any(map(str.isalpha, frame)) else text
    others = sum(
        2.5 if _ENGLISH_GLUE.fullmatch(word.lower()) else 0.8 if word.islower() else 0.4
        for word in _WORD.findall(text)
    )
    return len(_HAN.findall(text)) + 2 * any(mark in text for mark in "。？！，") >= others


def is_english(text: str) -> bool:
    """For a sample of several sentences. It looks for words that few other languages have."""
    words = _WORD.findall(text.lower())
    return sum(bool(_ENGLISH_ONLY.fullmatch(word)) for word in words) > 0.06 * len(words)


def detect(text: str, vocabularies: Mapping[str, Vocabulary]) -> str | None:
    """The key of the vocabulary whose source language `text` is in, if there is one."""
    text = _ADDRESS.sub(" ", normalize(text[:_SAMPLE], ""))
    if not any(map(str.isalpha, text)):
        return next(iter(vocabularies))
    chinese = is_chinese(text)
    fitting = {
        key: vocabulary
        for key, vocabulary in vocabularies.items()
        if (vocabulary.source.language == "zh") == chinese or vocabulary.source.language == "ja"
    }
    if not chinese:
        fitting = {key: each for key, each in fitting.items() if _can_read(each, text)}
    if len(fitting) < 2:
        return next(iter(fitting), None)
    return min(fitting, key=lambda key: len(fitting[key].source.encode(fold_case(text))))


def _can_read(vocabulary: Vocabulary, text: str) -> bool:
    words = _WORD.findall(text)
    if not words:
        return True
    spellings = [vocabulary.source.encode(fold_case(word)) for word in words]
    if 2 * sum(UNK in ids for ids in spellings) > len(words):
        return False
    if not vocabulary.glossary.rows:
        return True
    # Names say nothing of a language, and nor do words so short that many languages have them.
    known = [
        len(ids) == 1 or fold_case(word) in vocabulary.glossary
        for index, (word, ids) in enumerate(zip(words, spellings, strict=True))
        if _ENGLISH_GLUE.fullmatch(fold_case(word))
        or (len(word) > 2 and not (index and word.istitle()))
    ]
    return known.count(False) < 2 or 2 * sum(known) >= len(known)
