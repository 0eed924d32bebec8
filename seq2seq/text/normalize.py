"""One spelling for text that means the same: script, width, spaces and quotation marks."""

import functools
import itertools
import unicodedata

import opencc
import regex

HAN = r"\p{Script=Han}"
FINAL_MARKS = ".!?。！？…"

_WIDE_MARKS = "，！？：；（）"
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NARROW_BUT_MARKS = {code: to for code, to in _NARROW.items() if chr(code) not in _WIDE_MARKS}
_LATIN_FORMS = _NARROW | str.maketrans("‘’ʼ“”„。", "'''\"\"\".")
_CHINESE_FORMS = _NARROW_BUT_MARKS | str.maketrans("「」『』｡､妳牠祂•・‧", "“”‘’。、你它他···")
_SPACED_MARKS = _LATIN_FORMS | str.maketrans(
    {"，": ", ", "、": ", ", "；": "; ", "：": ": ", "《": '"', "》": '"'}
)
_WIDEN = str.maketrans(",!?:;().", _WIDE_MARKS + "。")

# Joiners and tag characters are invisible too, but inside an emoji they are part of it.
_INVISIBLE = regex.compile(
    r"(?V1)[[\p{Cf}\p{Cc}\p{Cs}]--[\s\u200d\U000e0020-\U000e007f]]"
    r"|\u200d(?!\p{Extended_Pictographic})|(?<=[\p{L}\s])[\ufe00-\ufe0f]"
)
_CHINESE = rf"[{HAN}{_WIDE_MARKS}。、“”‘’《》]"
_SPACE_BY_CHINESE = regex.compile(rf"(?<={_CHINESE}) | (?={_CHINESE})")
_SPACE_BEFORE_MARK = regex.compile(r" (?=[,.!?;:]+(?: |$))")
_NARROW_MARK_BY_CHINESE = regex.compile(
    rf"(?<={HAN})(?:[,!?:;]+|\.(?![.\w--{HAN}]))|[,!?;](?={HAN})|[!?]+$", regex.V1
)
_BRACKETED_CHINESE = regex.compile(rf"\(([^()]*{HAN}[^()]*)\)")
_WIDE_COLON_IN_TIME = regex.compile(r"(?<=\d)：(?=\d\d)")


def normalize(text: str, language: str) -> str:
    """Return one line of `text` as the model reads and writes that language."""
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
    if language == "zh":
        return _normalize_chinese(text)
    return _SPACE_BEFORE_MARK.sub("", text.translate(_LATIN_FORMS))


def punctuate(marks: str, language: str, before: str = "") -> str:
    """Punctuation as `language` writes it. `before` is the text that it follows."""
    if is_spaced(language):
        return marks.translate(_SPACED_MARKS)
    if before[-1:].isdigit() and marks in ".:":
        return marks
    return marks.translate(_WIDEN).strip() or marks[: before[-1:].isascii()]


def fold_case(text: str) -> str:
    """Lower the case and keep the length, so that offsets still point into the original."""
    return text.replace("İ", "i").lower()


def is_spaced(language: str) -> bool:
    """Whether the language puts spaces between words."""
    return language not in ("zh", "ja")


def _normalize_chinese(text: str) -> str:
    text = _SPACE_BY_CHINESE.sub("", text.translate(_CHINESE_FORMS))
    text = _simplify(text)
    text = _WIDE_COLON_IN_TIME.sub(":", text)
    text = _BRACKETED_CHINESE.sub(r"（\1）", text)
    text = _NARROW_MARK_BY_CHINESE.sub(lambda mark: mark[0].translate(_WIDEN), text)
    if '"' in text:
        quotes = itertools.cycle("“”")
        text = regex.sub('"', lambda _: next(quotes), text)
    return _SPACE_BY_CHINESE.sub("", text)


def _simplify(text: str) -> str:
    # tw2s also rewrites characters that both scripts use, so it sees only Traditional text.
    if _converter("t2s").convert(text) != text:
        return "么".join(map(_converter("tw2s").convert, text.split("么")))
    if "著" not in text:
        return text
    # 看著 is Traditional but 显著 is not, which the converter knows only as 顯著.
    there_and_back = _converter("tw2s").convert(_converter("s2t").convert(text))
    readings = iter(regex.findall("[著着]", there_and_back))
    return regex.sub("[著着]", lambda match: next(readings, match[0]), text)


@functools.cache
def _converter(config: str) -> opencc.OpenCC:
    return opencc.OpenCC(config)
