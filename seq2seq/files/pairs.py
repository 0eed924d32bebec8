"""A table of sentence pairs: which column holds which language."""

import re
from collections.abc import Sequence
from pathlib import Path

from seq2seq.errors import InputError
from seq2seq.files.headers import SOURCE_LABELS, TARGET_LABELS, label_language
from seq2seq.files.tables import Table
from seq2seq.text.languages import is_chinese, is_english, language_code

Pair = tuple[str, str]


def read_pairs(
    path: Path, languages: Pair, whole: bool = False, limit: int | None = None
) -> list[Pair]:
    """Source and target, in either column order. With `whole`, a missing side is an error."""
    table = Table.open(path)
    source, target = _columns(table, languages)
    pairs = []
    for row in filter(table.is_data, table.rows()):
        pairs.append((row.cell(source), row.cell(target)))
        if whole and not all(pairs[-1]):
            raise InputError(f"{path.name}, line {row.line}: one side of the pair is missing.")
        if limit and len(pairs) > limit:
            raise InputError(f"{path.name} is past the limit of {limit:,} pairs. Use the CLI.")
    return pairs


def file_languages(path: Path) -> list[str | None]:
    """Of the two columns of text, where the header, the text or the file's name tells."""
    table = Table.open(path)
    return list(_languages(table, _candidates(table)).values())


def _candidates(table: Table) -> list[int]:
    columns = table.text_columns()
    labels = table.labels
    named = [
        i
        for i in columns
        if label_language(labels[i]) or labels[i] in SOURCE_LABELS | TARGET_LABELS
    ]
    columns = named if len(named) >= 2 else columns
    if len(columns) < 2:
        line = table.sample[0].line if table.sample else 1
        raise InputError(
            f"{table.path.name}, line {line}: a pair needs two columns of text, "
            "parted by a tab, a comma or a semicolon."
        )
    return columns


def _languages(table: Table, columns: Sequence[int]) -> dict[int, str | None]:
    found = {i: _by_text(table.column(i)) or label_language(table.labels[i]) for i in columns}
    # manythings.org's fra.txt and the tutorial's eng-fra.txt both have English first.
    words = re.findall("[a-z]+", table.path.name.lower().partition(".")[0])
    named = [code for word in words if (code := language_code(word))]
    named = ["en", *named] if len(named) == len(words) == 1 else named
    spare = iter([code for code in named if code not in found.values()])
    return {column: code or next(spare, None) for column, code in found.items()}


def _by_text(cells: list[str]) -> str | None:
    cells = cells[:200]
    if 2 * sum(map(is_chinese, cells)) > len(cells):
        return "zh"
    return "en" if is_english(" ".join(cells)) else None


def _columns(table: Table, languages: Pair) -> tuple[int, int]:
    columns = _candidates(table)
    found = _languages(table, columns)
    sides = []
    for language, labels in zip(languages, (SOURCE_LABELS, TARGET_LABELS), strict=True):
        fitting = [column for column in columns if found[column] == language]
        if not fitting and language != "zh":
            fitting = [column for column in columns if found[column] is None]
        sides.append([column for column in fitting if table.labels[column] in labels] or fitting)
    choices = [(source, target) for source in sides[0] for target in sides[1] if source != target]
    where = f"{table.path.name}, line {(table.header or table.sample[0]).line}"
    if not choices:
        raise InputError(f"{where}: the columns are not {languages[0]} and {languages[1]}.")
    if len(columns) > 2 and len(choices) > 1:
        raise InputError(
            f"{where}: any of columns {table.describe(columns)} could be the pair. "
            f"Give the right two the headers {languages[0]} and {languages[1]}."
        )
    return choices[0]
