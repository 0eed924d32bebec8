"""Telling a table's title and header from its data."""

import regex

from seq2seq.files.cells import is_text
from seq2seq.files.dialects import Row, commonest
from seq2seq.text.languages import is_chinese, language_code

SOURCE_LABELS = {"source", "src", "original", "input", "原文", "源文", "源语言"}
TARGET_LABELS = {
    "target",
    "tgt",
    "trg",
    "translation",
    "reference",
    "ref",
    "译文",
    "譯文",
    "翻译",
    "翻譯",
}
TEXT_LABELS = {"text", "sentence", "content", "文本", "句子", "内容", "內容"}
OTHER_LABELS = {"id", "no", "#", "index", "attribution", "note", "notes", "序号", "编号", "备注"}
_LABELS = SOURCE_LABELS | TARGET_LABELS | TEXT_LABELS | OTHER_LABELS

_PREAMBLE = 6  # rows among which a header may stand


def label_language(label: str) -> str | None:
    """The language that a header such as "English", "zh_text" or "中文句子" names."""
    words = regex.findall(r"[a-z]+|\p{Han}[文语語]", label.casefold().replace("語", "语"))
    codes = [code for word in words if (code := language_code(word))]
    plain = len(words) <= 3 and not regex.search(r"[.!?。！？]", label)
    rest = {word for word in words if not language_code(word) and word.isascii()}
    return (
        codes[0]
        if codes and plain and rest <= _LABELS | {"simplified", "traditional", "us"}
        else None
    )


def split_header(rows: list[Row], label: str | None) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the data. The header is known to have `label`."""
    wide = commonest(row.filled for row in rows) > 1
    start = next((i for i, row in enumerate(rows[:_PREAMBLE]) if row.filled > 1 or not wide), 0)
    first, *rest = rows[start:]
    if label in _cells(first):
        return first, rest
    # A title with a separator in it, or above a single column, looks like a row of the table.
    if rest and (label in _cells(rest[0]) or _has_label(rest[0])):
        narrow = not wide or len(first.cells) != len(rest[0].cells)
        if label or narrow or _is_unlike(first, rest[1:]):
            return rest[0], rest[1:]
    return (first, rest) if _has_label(first) or _is_unlike(first, rest) else (None, [first, *rest])


def _cells(row: Row) -> list[str]:
    return [cell.strip().casefold() for cell in row.cells]


def _has_sentence(row: Row) -> bool:
    return any(len(x) > 40 or regex.search(r"[!?。！？]|(?<!no)\.$", x) for x in _cells(row))


def _has_label(row: Row) -> bool:
    labelled = any(cell in _LABELS - {"no"} or label_language(cell) for cell in _cells(row))
    return labelled and not _has_sentence(row)


def _is_unlike(row: Row, body: list[Row]) -> bool:
    """Whether it has a word above numbers, say, or English above Chinese."""

    def kind(cell: str) -> tuple[bool, bool]:
        return is_chinese(cell), is_text(cell)

    below = [{kind(x.cell(i)) for x in body[:50] if x.cell(i)} for i in range(len(row.cells))]
    return not _has_sentence(row) and any(
        any(map(str.isalpha, row.cell(i))) and len(kinds) == 1 and kind(row.cell(i)) not in kinds
        for i, kinds in enumerate(below)
    )
