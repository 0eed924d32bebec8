"""The stretches of a sentence that are translated apart: speech, asides and labels.

Inside one segment, a decoder tends to lose their marks, or the words around them.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from seq2seq.text.normalize import FINAL_MARKS
from seq2seq.text.rules import Literal, Match

_MARK = regex.compile(
    r'(?P<opening>[“（]|(?<![^ ])\(|(?<![^ (])"(?=\S))'
    r'|[,，;；]?(?P<closing>[”）)]|(?<=\S)"(?!\w))[.,;!?。，；！？]*'
)
_COLON = regex.compile(r"：|: ")
_BULLET = regex.compile(r"[-–](?: (?=\D)|(?=\p{Han}))")
_LITERAL = "0"  # stands in for each character of a literal, whose marks are its own


class Stretch(NamedTuple):
    start: int
    end: int
    before: str  # the marks that were cut from its start
    after: str  # and from its end


def find_stretches(sentence: str, literals: Sequence[Literal]) -> Iterator[Stretch]:
    """In order. With their marks and the spaces between them, they are the whole sentence."""
    chars = list(sentence)
    for literal in literals:
        chars[literal.start : literal.end] = _LITERAL * (literal.end - literal.start)
    masked = "".join(chars)
    marks = [*_marks(masked), *filter(None, [_BULLET.match(masked)])]
    openings = {mark.start(): mark.end() for mark in marks if mark.lastgroup != "closing"}
    closings = {mark.end(): mark.start() for mark in marks if mark.lastgroup == "closing"}
    colons = {colon.end() for colon in _COLON.finditer(masked)}
    for first, last in itertools.pairwise(sorted({0, len(masked), *openings, *closings, *colons})):
        start, end = openings.get(first, first), closings.get(last, last)
        if sentence[start:end].strip():
            yield Stretch(start, end, sentence[first:start], sentence[end:last])
        elif sentence[first:last].strip():
            yield Stretch(first, last, "", "")


def _marks(sentence: str) -> Iterator[Match]:
    """Those around speech or an aside, and quotation marks whose partner is in another sentence."""
    opened = []
    for mark in _MARK.finditer(sentence):
        if mark["opening"]:
            opened.append(mark)
        elif opened and _is_bracket(opened[-1]) == _is_bracket(mark):
            if _stands_apart(sentence, opening := opened.pop(), mark):
                yield from (opening, mark)
        elif not (_is_bracket(mark) or sentence[mark.start() - 1] == _LITERAL):  # as in 27"
            yield mark
    yield from itertools.filterfalse(_is_bracket, opened)


def _is_bracket(mark: Match) -> bool:
    return (mark["opening"] or mark["closing"]) in "()（）"


def _stands_apart(sentence: str, opening: Match, closing: Match) -> bool:
    """Unlike a "term" in quotation marks, or a number in brackets."""
    if _is_bracket(opening):
        return any(map(str.isalpha, sentence[opening.end() : closing.start()]))
    previous = sentence[max(0, opening.start() - 2) : opening.start()].rstrip()[-1:]
    ends_a_clause = len(closing[0]) > 1 or sentence[closing.start() - 1] in FINAL_MARKS
    return previous in (":", "：") or (ends_a_clause and not previous.isalnum())
