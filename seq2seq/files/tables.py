"""Reading and writing delimited files: their separator, quoting, title and header."""

import csv
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import regex

from seq2seq.errors import InputError
from seq2seq.files.lines import file_kind, read_lines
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

_SAMPLE = 2000  # lines that settle the layout
_PREAMBLE = 6  # rows among which a header may stand
_NO_SEPARATOR = "\x1f"
_QUOTED = r'"(?:[^"]|"")*+"'
_FORMULA = regex.compile(r"[\s\"]*[=+\-@＝＋－＠](?![\d.,]+%?$)")
_CREDIT = regex.compile(r"CC[- ]?(?:BY|0)|tatoeba\.org|^https?://\S+$")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Dialect(NamedTuple):
    separator: str
    quoted: bool  # in a file such as Tatoeba's, a quotation mark is just a character

    def parse(self, lines: Iterable[str], name: str) -> Iterator[Row]:
        if not self.quoted:
            for number, line in enumerate(lines, 1):
                yield Row(number, line.removesuffix("\n").split(self.separator))
            return
        reader = csv.reader(lines, delimiter=self.separator, strict=True)
        number = 1
        try:
            for cells in reader:
                yield Row(number, cells)
                number = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{name}, line {number}: a quotation mark is unmatched ({error})."
            ) from error

    def format(self, cells: Sequence[str]) -> str:
        separator = self.separator.replace(_NO_SEPARATOR, ",")
        raw = separator == "\t" and not self.quoted
        special = set() if raw else {separator, '"', "\n", "\r"}
        quoted = (
            cell if special.isdisjoint(cell) else '"' + cell.replace('"', '""') + '"'
            for cell in cells
        )
        return separator.join(quoted) + "\r\n"


@dataclass
class Table:
    path: Path
    dialect: Dialect
    header: Row | None
    sample: list[Row]  # the first rows of data
    width: int

    @classmethod
    def open(cls, path: Path, label: str | None = None) -> "Table":
        """`label` is a name that the header is known to have."""
        lines = list(itertools.islice(read_lines(path), _SAMPLE))
        dialect = _dialect(lines, file_kind(path))
        parsed = itertools.islice(dialect.parse(read_lines(path), path.name), _SAMPLE)
        rows = [row for row in parsed if row.filled]
        if not rows:
            raise InputError(f"{path.name} is empty.")
        header, body = _split_header(rows, label)
        width = len(header.cells) if header else _commonest(len(row.cells) for row in body)
        return cls(path, dialect, header, body, width)

    @property
    def labels(self) -> list[str]:
        return [self.header.cell(i).casefold() if self.header else "" for i in range(self.width)]

    def rows(self) -> Iterator[Row]:
        """All of them, with the title, the header and blank ones."""
        for row in self.dialect.parse(read_lines(self.path), self.path.name):
            if (
                self.dialect.separator != "\t"
                and self.is_data(row)
                and any(row.cells[self.width :])
            ):
                raise InputError(
                    f"{self.path.name}, line {row.line}: {len(row.cells)} cells where others have "
                    f"{self.width}. Put text with {self.dialect.separator!r} in quotation marks."
                )
            yield row

    def is_data(self, row: Row) -> bool:
        return bool(self.sample) and row.line >= self.sample[0].line and row.filled > 0

    def column(self, index: int) -> list[str]:
        """The first filled cells of a column."""
        return [cell for row in self.sample if (cell := row.cell(index))]

    def text_columns(self) -> list[int]:
        """Those with sentences in them, and not numbers, codes or credits."""
        return [
            index
            for index, label in enumerate(self.labels)
            if label not in OTHER_LABELS and _mostly(_is_text(cell) for cell in self.column(index))
        ]

    def describe(self, columns: Iterable[int]) -> str:
        return ", ".join(
            f"{i + 1} ({(self.header or self.sample[0]).cell(i)[:20]!r})" for i in columns
        )


def defuse(cell: str) -> str:
    """Keep a spreadsheet from reading the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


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


def _is_text(cell: str) -> bool:
    code = regex.fullmatch(r"[\w-]*\d[\w-]*", cell, regex.ASCII) or (
        cell.islower() and language_code(cell)
    )
    return any(map(str.isalpha, cell)) and not code and not _CREDIT.search(cell)


def _mostly(votes: Iterable[object]) -> bool:
    counts = Counter(map(bool, votes))
    return counts[True] > counts[False]


def _commonest(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width > 1, -width), default=1)


def _dialect(lines: list[str], kind: str) -> Dialect:
    filled = [line for line in lines if line.strip()]
    if 2 * sum("\t" in line for line in filled) < len(filled):
        fits = {separator: _fit(filled, separator) for separator in ";,"}
        separator = max(fits, key=fits.__getitem__)
        if fits[separator] >= 0.5:
            return Dialect(separator, quoted=True)
        if kind == ".csv":
            return Dialect(_NO_SEPARATOR, _is_quoted(lines))
    return Dialect("\t", _is_quoted(lines))


def _fit(lines: list[str], separator: str) -> float:
    """The share of rows to which `separator` gives the same number of cells, two or more."""
    rows = [line.split(separator) for line in regex.sub(_QUOTED, "x", "".join(lines)).splitlines()]
    width = _commonest(map(len, rows))
    # A sentence's own comma has a space after it, and the same language on both sides.
    prose = all(cell[:1] == " " for row in rows for cell in row[1:]) and not (
        _all_labels(Row(1, rows[0])) or _mostly(is_chinese(x[0]) != is_chinese(x[-1]) for x in rows)
    )
    return 0 if width < 2 or prose else sum(len(row) == width for row in rows) / len(rows)


def _is_quoted(lines: list[str]) -> bool:
    """Whether a tab-separated file quotes its cells as a spreadsheet does."""
    cell = rf'(?:{_QUOTED}|[^"\t\n]*+)'
    text = "".join(lines)
    whole = regex.match(rf"(?:{cell}(?:[\t\n]|\Z))*+", text)
    assert whole
    if whole.end() < len(text) and (len(lines) < _SAMPLE or text.count('"', whole.end()) != 1):
        return False  # only the end of the sample may cut a cell
    quoted = [each[1:-1] for each in regex.findall(_QUOTED, whole[0])]
    return len(quoted) >= len(lines) > 1 or any(regex.search('[",\t\n]', each) for each in quoted)


def _split_header(rows: list[Row], label: str | None) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the data. A title above them is neither."""
    wide = _commonest(row.filled for row in rows) > 1
    first = next((i for i, row in enumerate(rows[:_PREAMBLE]) if row.filled > 1 or not wide), 0)
    for index, row in enumerate(rows[first : first + 2], first):
        # A title with a separator in it, or above a single column, looks like a row of data.
        named = label in [cell.strip().casefold() for cell in row.cells] or _all_labels(row)
        if named or (index == first and _is_header(row, rows[index + 1 :])):
            return row, rows[index + 1 :]
    return None, rows[first:]


def _is_label(cell: str) -> bool:
    cell = cell.strip().casefold()
    return (cell in _LABELS and cell != "no") or bool(label_language(cell))


def _all_labels(row: Row) -> bool:
    return all(_is_label(cell) for cell in row.cells if cell.strip())


def _is_header(row: Row, body: list[Row]) -> bool:
    cells = [cell.strip() for cell in row.cells]
    if any(len(cell) > 40 or regex.search(r"[!?。！？]|(?<![Nn]o)\.$", cell) for cell in cells):
        return False
    if body and _all_labels(body[0]):
        return False

    def kind(cell: str) -> tuple[bool, bool]:
        return is_chinese(cell), _is_text(cell)

    # A header also shows by being unlike what is under it: a word over numbers, say.
    below = [{kind(x.cell(i)) for x in body[:50] if x.cell(i)} for i in range(len(cells))]
    return any(
        _is_label(cell) or (_is_text(cell) and len(kinds) == 1 and kind(cell) not in kinds)
        for cell, kinds in zip(cells, below, strict=True)
    )
