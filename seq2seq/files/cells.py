"""What one cell of a table holds: text, or something that only looks like it."""

import regex

from seq2seq.text.languages import language_code

_FORMULA = regex.compile(r"[\s\"]*[=+\-@＝＋－＠](?![\d.,]+%?$)")
_CREDIT = regex.compile(r"CC[- ]?(?:BY|0)|tatoeba\.org|^https?://\S+$")


def defuse(cell: str) -> str:
    """Keep a spreadsheet from reading the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def is_text(cell: str) -> bool:
    code = regex.fullmatch(r"[\w-]*\d[\w-]*", cell, regex.ASCII) or (
        cell.islower() and language_code(cell)
    )
    return any(map(str.isalpha, cell)) and not code and not _CREDIT.search(cell)
