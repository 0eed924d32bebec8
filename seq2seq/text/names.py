"""Words that the model cannot know: people's names, rare characters and unknown words."""

from collections.abc import Iterator

import regex

from seq2seq.text.glossary import match_words
from seq2seq.text.normalize import HAN, fold_case
from seq2seq.text.pinyin import syllables
from seq2seq.text.rules import Literal, Reading
from seq2seq.text.vocabulary import Vocabulary

_SURNAMES = (
    "欧阳|司马|上官|诸葛|东方|皇甫|慕容|司徒|令狐|夏侯|公孙|["
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁"
    "任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严"
    "欧莫孔向常汤康易乔赖文施洪辛柯庄温季俞章鲁葛伍申尤毕聂丛焦柳邢岳齐梅涂祝童纪舒傅萧阎殷翟颜倪樊兰"
    "耿关苗詹靳盛甘裴凌霍虞单解仇查朴牛宁包阮柴蒙鲍华喻祁蒲滕屈饶穆卓古吉缪项褚娄窦戚岑费卜冷晏席卫柏]"
)
_SURNAME_READINGS = {
    "曾": "zeng",
    "单": "shan",
    "解": "xie",
    "仇": "qiu",
    "查": "zha",
    "朴": "piao",
    "翟": "zhai",
    "覃": "qin",
    "缪": "miao",
    "卜": "bu",
}
_NOT_GIVEN = (
    "先生|小姐|老师|太太|女士|医生|教授|经理|同学|"
    "阿姨|叔叔|夫人|老板|师傅|大夫|校长|主任|总|某|氏|家$"
)
_NAME = regex.compile(rf"({_SURNAMES})(?!{_NOT_GIVEN})({HAN}{{1,2}})")
_INTRODUCED = regex.compile(r"(?<=[我他她]叫|名叫|名字是|名字叫)\p{Han}{2,3}(?!\p{Han})")
_LONE_LETTER = regex.compile(r"(?i)(?<![\w'.-])[b-hj-tv-z](?![\w'-]|\.\w)")  # as in "plan B"
_LATIN_WORD = regex.compile(r"(?<![\w'])\p{Latin}{3,}(?!\w|'t)")
_ENDLESS_WORD = regex.compile(
    rf"(?V1)[\p{{L}}--[{HAN}\p{{Hiragana}}\p{{Katakana}}\p{{Thai}}]]{{40,}}"
)


def find_unknowns(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    """In order of precedence; they may overlap."""
    for match in _ENDLESS_WORD.finditer(sentence):
        yield _name(match.start(), match.end(), match[0])
    chinese = vocabulary.source.language == "zh"
    if vocabulary.glossary.rows:  # without a dictionary, nothing tells a name from a word
        yield from (_chinese_names if chinese else _unknown_words)(sentence, vocabulary)
    yield from _unknown_characters(sentence, vocabulary)


def _name(start: int, end: int, rendering: str) -> Literal:
    return Literal(start, end, Reading("name", rendering, rendering))


def _chinese_names(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    if not _NAME.search(sentence):
        return
    words = [span for span in match_words(sentence, vocabulary.glossary) if span[1] - span[0] > 1]
    inside = {index for start, end in words for index in range(start + 1, end)}
    if not any(
        match.start() not in inside
        and match.start() + size not in inside
        and match[0][:size] not in vocabulary.glossary
        for match in _NAME.finditer(sentence, overlapped=True)
        for size in range(len(match[1]) + 1, len(match[0]) + 1)
    ):
        return
    import rjieba  # loads a large dictionary

    spans, position = [match.span() for match in _INTRODUCED.finditer(sentence)], 0
    for word, tag in rjieba.tag(sentence):
        if tag in ("nr", "nrfg"):
            spans.append((position, position + len(word)))
        position += len(word)
    for start, end in spans:
        match = _NAME.fullmatch(sentence[start:end])
        if match and match[0] not in vocabulary.glossary and inside.isdisjoint((start, end)):
            family = _SURNAME_READINGS.get(match[1]) or _spell(match[1])
            yield _name(start, end, f"{family.capitalize()} {_spell(match[2]).capitalize()}")


def _spell(characters: str) -> str:
    first, *rest = syllables(characters, tones=False)
    return first + "".join("'" * (syllable[0] in "aeo") + syllable for syllable in rest)


def _unknown_words(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    for match in _LONE_LETTER.finditer(sentence):
        yield _name(match.start(), match.end(), match[0])
    for match in _LATIN_WORD.finditer(sentence):
        word = fold_case(match[0])
        if word not in vocabulary.glossary:
            pieces = len(vocabulary.source.encode(word))
            if pieces > (1 if match[0].istitle() and match.start() else 2):
                yield _name(match.start(), match.end(), match[0])


def _unknown_characters(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    folded = fold_case(sentence)
    # A character past U+FFFF is too rare to have been learned, even if it has a piece.
    unknown = {x for x in folded if x not in vocabulary.source.characters or x > "\uffff"}
    if not unknown:
        return
    # In a word that the dictionary has, the model reads an unknown character by its gloss.
    glossed = {
        index
        for start, end in match_words(folded, vocabulary.glossary)
        if end - start > 1 and folded[start:end] <= "\uffff"
        for index in range(start, end)
    }
    for match in regex.finditer(rf"(?V1){HAN}|[\p{{L}}\p{{M}}--{HAN}]+|\X", folded):
        if not unknown.isdisjoint(match[0]) and match.start() not in glossed:
            text = sentence[match.start() : match.end()]
            kind = "name" if text[0].isalpha() else "symbol"
            yield Literal(match.start(), match.end(), Reading(kind, text, text))
