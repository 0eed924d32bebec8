"""A delimited file: its dialect, its header and its columns."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from seq2seq.errors import InputError
from seq2seq.files.cells import is_text
from seq2seq.files.dialects import SAMPLE_LINES, Dialect, Row, commonest, find_dialect, mostly
from seq2seq.files.headers import OTHER_LABELS, split_header
from seq2seq.files.lines import file_kind, read_lines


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
        lines = list(itertools.islice(read_lines(path), SAMPLE_LINES))
        dialect = find_dialect(lines, file_kind(path))
        parsed = itertools.islice(dialect.parse(read_lines(path), path.name), SAMPLE_LINES)
        rows = [row for row in parsed if row.filled]
        if not rows:
            raise InputError(f"{path.name} is empty.")
        header, body = split_header(rows, label)
        width = len(header.cells) if header else commonest(len(row.cells) for row in body)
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
            if label not in OTHER_LABELS and mostly(is_text(cell) for cell in self.column(index))
        ]

    def describe(self, columns: Iterable[int]) -> str:
        return ", ".join(
            f"{i + 1} ({(self.header or self.sample[0]).cell(i)[:20]!r})" for i in columns
        )
