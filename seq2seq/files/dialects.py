"""How a delimited file parts and quotes its cells."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from seq2seq.errors import InputError
from seq2seq.files.cells import is_text
from seq2seq.text.languages import is_chinese

SAMPLE_LINES = 2000  # that settle a file's layout
_NO_SEPARATOR = "\x1f"
_QUOTED = r'"(?:[^"]|"")*+"'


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
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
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


def mostly(votes: Iterable[object]) -> bool:
    counts = Counter(map(bool, votes))
    return counts[True] > counts[False]


def commonest(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width > 1, -width), default=1)


def find_dialect(lines: list[str], kind: str) -> Dialect:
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
    width = commonest(map(len, rows))
    # A sentence's own comma has a space after it, and the same language on both sides.
    prose = all(cell[:1] == " " for row in rows for cell in row[1:]) and not mostly(
        is_chinese(row[0]) != is_chinese(row[-1]) or not all(map(is_text, row)) for row in rows
    )
    return 0 if width < 2 or prose else sum(len(row) == width for row in rows) / len(rows)


def _is_quoted(lines: list[str]) -> bool:
    """Whether a tab-separated file quotes its cells as a spreadsheet does."""
    cell = rf'(?:{_QUOTED}|[^"\t\n]*+)'
    text = "".join(lines)
    whole = regex.match(rf"(?:{cell}(?:[\t\n]|\Z))*+", text)
    assert whole
    if whole.end() < len(text) and (len(lines) < SAMPLE_LINES or text.count('"', whole.end()) != 1):
        return False  # only the end of the sample may cut a cell
    quoted = [each[1:-1] for each in regex.findall(_QUOTED, whole[0])]
    return len(quoted) >= len(lines) > 1 or any(regex.search('[",\t\n]', each) for each in quoted)
