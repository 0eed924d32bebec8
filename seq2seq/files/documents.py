"""A file as a stream of blocks, each with texts to translate and a way to write them back."""

import functools
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import regex
import srt

from seq2seq.errors import InputError
from seq2seq.files.cells import defuse
from seq2seq.files.dialects import Row
from seq2seq.files.headers import SOURCE_LABELS, TEXT_LABELS
from seq2seq.files.lines import file_kind, read_lines
from seq2seq.files.tables import Table
from seq2seq.text.normalize import FINAL_MARKS

TABLE_KINDS = (".csv", ".tsv")
_TAGS = r"(?:\s*+(?:<[^<>]*+>|\{[^{}]*+\}))*+"
_CUE_LINE = regex.compile(rf"({_TAGS}\s*+(?:-\s*+)?)(.*?)({_TAGS}\s*+)")


class Block(NamedTuple):
    line: int
    texts: list[str]
    write: Callable[[list[str]], str]  # from the texts' translations


def read_blocks(path: Path, column: str | None = None) -> Iterator[Block]:
    kind = file_kind(path)
    if kind in TABLE_KINDS:
        return _table_blocks(path, column)
    if column:
        raise InputError(f"{path.name} has no columns: only .csv and .tsv files do.")
    return _subtitle_blocks(path) if kind == ".srt" else line_blocks(read_lines(path))


def line_blocks(lines: Iterable[str]) -> Iterator[Block]:
    for number, line in enumerate(lines, 1):
        yield Block(number, [line.removesuffix("\n")], lambda texts: texts[0] + "\n")


def _table_blocks(path: Path, choice: str | None) -> Iterator[Block]:
    choice = (choice or "").strip().casefold()
    table = Table.open(path, choice if choice and not choice.isdecimal() else None)
    column = _choose_column(table, choice)
    width = max([table.width, *(len(row.cells) for row in table.sample)])
    label = "translation"
    while label in table.labels:
        label = f"new {label}"

    def write(row: Row, texts: list[str]) -> str:
        added = [label] if row == table.header else [defuse(text) for text in texts]
        padding = [""] * (width - len(row.cells)) * len(added)
        cells = row.cells[:width] + padding + added + row.cells[width:]
        return table.dialect.format(cells if row.filled else [])

    for row in table.rows():
        texts = [row.cell(column)] if table.is_data(row) else []
        yield Block(row.line, texts, functools.partial(write, row))


def _choose_column(table: Table, choice: str) -> int:
    columns = range(table.width)
    if choice:
        fitting = [i for i in columns if table.labels[i] == choice]
        fitting = fitting or [i for i in columns if str(i + 1) == choice]
    else:
        fitting = table.text_columns() or list(columns)
        fitting = [i for i in fitting if table.labels[i] in SOURCE_LABELS | TEXT_LABELS] or fitting
    if len(fitting) == 1:
        return fitting[0]
    cause = "more than one column could be meant" if fitting else f"there is no column {choice!r}"
    raise InputError(
        f"{table.path.name}, line {(table.header or table.sample[0]).line}: {cause}. "
        f"Choose the column by name or number: {table.describe(fitting or columns)}."
    )


def _subtitle_blocks(path: Path) -> Iterator[Block]:
    text = "".join(read_lines(path))
    line = 1
    try:
        cues = list(srt.parse(text))
    except srt.SRTParseError as error:
        line += text.count("\n", 0, error.expected_start)
        raise InputError(f"{path.name}, line {line}: not a subtitle's number and times.") from error
    except (ValueError, OverflowError) as error:
        raise InputError(f"{path.name} has an impossible time in it.") from error
    for cue in cues:
        parts = _cue_parts(cue.content)
        yield Block(line, [text for _, text, _ in parts], functools.partial(_write_cue, cue, parts))
        line += cue.content.count("\n") + 4


def _cue_parts(content: str) -> list[tuple[str, str, str]]:
    """Opening tags, text and closing tags of each line. A wrapped sentence becomes one line."""
    parts: list[tuple[str, str, str]] = []
    for line in content.strip().split("\n"):
        match = _CUE_LINE.fullmatch(line) if len(line) < 1000 else None
        before, text, after = match.groups() if match else ("", line, "")
        if parts and not (before + parts[-1][2]).strip() and parts[-1][1][-1:] not in FINAL_MARKS:
            before, head, _ = parts.pop()
            text = f"{head} {text}"
        parts.append((before, text, after))
    return parts


def _write_cue(cue: srt.Subtitle, parts: list[tuple[str, str, str]], texts: list[str]) -> str:
    lines = (before + text + after for (before, _, after), text in zip(parts, texts, strict=True))
    return str(
        srt.Subtitle(cue.index, cue.start, cue.end, "\n".join(lines), cue.proprietary).to_srt()
    )
