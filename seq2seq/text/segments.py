"""A segment is what the model reads at one go: a sentence, or a part of a long one."""

import bisect
import dataclasses
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seq2seq.text import placeholders
from seq2seq.text.informal import respell
from seq2seq.text.normalize import FINAL_MARKS, is_spaced, normalize, punctuate
from seq2seq.text.rules import Literal, Reading
from seq2seq.text.sentences import BETWEEN_CLAUSES, find_cut, split_sentences
from seq2seq.text.spans import all_literals
from seq2seq.text.stretches import find_stretches
from seq2seq.text.tokenizer import END_TOKEN
from seq2seq.text.vocabulary import Vocabulary

# The longer a sentence and the more clauses it has, the likelier a decoder is to drop one.
COMFORTABLE_LENGTH = 28  # pieces; a longer sentence is translated in parts
_CLAUSE_COST = 5  # the pieces that each further clause counts as
_PART_LENGTH = 16  # what those parts aim for
_QUOTES = ("“", '"')
_CLAUSE_MARKS = ",;:，；：、"


@dataclass(frozen=True)
class Segment:
    text: str
    literals: list[Literal]
    placeholders: list[str]  # one for each literal
    tokens: list[str]  # for display; these, the ids and the glosses include the end token
    ids: list[int]
    glosses: NDArray[np.uint16]
    continues: bool = False  # it does not start its sentence
    before: str = ""  # the marks that were cut from its start
    after: str = ""  # and from its end
    ending: str | None = None  # for a part of a sentence, what replaces the decoder's last mark

    @property
    def is_literal(self) -> bool:
        """Whether it is one literal and nothing else, so that there is nothing to choose."""
        return len(self.literals) == 1 and len(self.ids) == 2


def segment_line(line: str, vocabulary: Vocabulary, max_length: int) -> list[Segment]:
    return [
        segment
        for sentence in split_sentences(line, vocabulary.source.language)
        for segment in _segment_sentence(_respelt(sentence, vocabulary), vocabulary, max_length)
    ]


def whole_segment(text: str, vocabulary: Vocabulary) -> Segment:
    """All of `text` as one segment, however long."""
    sentence = _respelt(normalize(text, vocabulary.source.language), vocabulary)
    return _encode(sentence, all_literals(sentence, vocabulary), vocabulary)


def _respelt(sentence: str, vocabulary: Vocabulary) -> str:
    return respell(sentence) if vocabulary.source.language == "en" else sentence


def _segment_sentence(sentence: str, vocabulary: Vocabulary, max_length: int) -> list[Segment]:
    literals = all_literals(sentence, vocabulary)
    stretches = list(find_stretches(sentence, literals))
    segments: list[Segment] = []
    for stretch, following in itertools.zip_longest(stretches, stretches[1:]):
        text, inside = _part(sentence, literals, stretch.start, stretch.end)
        parts = _fit(text, inside, vocabulary, max_length, COMFORTABLE_LENGTH)
        previous = (segments[-1].text + segments[-1].after).rstrip('”"') if segments else "."
        continues = stretch.before not in _QUOTES and previous[-1:] not in FINAL_MARKS
        parts[0] = dataclasses.replace(parts[0], before=stretch.before, continues=continues)
        if following or stretch.after:
            # A clause mark stays in, or 他说 would be read as a dictionary's phrase.
            mark = text[-1] if text[-1] in _CLAUSE_MARKS and _ends_freely(text, inside) else ""
            if mark and not stretch.after and following.before in _QUOTES:
                mark = "," if is_spaced(vocabulary.target.language) else "："
            ending = mark + stretch.after
            parts[-1] = dataclasses.replace(parts[-1], after=stretch.after, ending=ending)
        segments += parts
    return segments


def _fit(
    sentence: str,
    literals: list[Literal],
    vocabulary: Vocabulary,
    max_length: int,
    aim: int = _PART_LENGTH,
) -> list[Segment]:
    segment = _encode(sentence, literals, vocabulary)
    cut = None
    room = aim - _CLAUSE_COST * len(BETWEEN_CLAUSES.findall(sentence))
    if len(segment.ids) > min(room, max_length):
        cut = find_cut(sentence, literals, clauses_only=len(segment.ids) <= max_length)
    if cut is None:
        return [segment]
    head, before = _part(sentence, literals, 0, cut)
    mark = head[-1] if head[-1] in _CLAUSE_MARKS and _ends_freely(head, before) else ""
    *heads, last = _fit(head.removesuffix(mark).rstrip(), before, vocabulary, max_length)
    first, *tails = _fit(*_part(sentence, literals, cut, len(sentence)), vocabulary, max_length)
    last = dataclasses.replace(last, after=mark, ending=mark or None)
    first = dataclasses.replace(first, continues=bool(mark) or head[-1].isalnum())
    return [*heads, last, first, *tails]


def _part(
    sentence: str, literals: list[Literal], start: int, end: int
) -> tuple[str, list[Literal]]:
    shift = end - len(sentence[start:end].lstrip())
    first, last = (bisect.bisect_left(literals, at, key=lambda x: x.start) for at in (start, end))
    inside = [Literal(x.start - shift, x.end - shift, x.reading) for x in literals[first:last]]
    return sentence[start:end].strip(), inside


def _ends_freely(text: str, literals: list[Literal]) -> bool:
    """Whether its last character can be cut off."""
    return len(text) > 1 and not (literals and literals[-1].end == len(text))


def _encode(sentence: str, literals: list[Literal], vocabulary: Vocabulary) -> Segment:
    if not any(char.isalpha() for gap in _gaps(sentence, literals) for char in gap):
        literals = [_as_one_literal(sentence, literals, vocabulary.target.language)]
    marks = placeholders.assign(literal.reading.kind for literal in literals)
    masked = placeholders.substitute(sentence, literals, marks)
    pieces, ids, glosses = vocabulary.encode_source(masked)

    # The pieces are in lower case; their lengths say which of the typed text each one is.
    typed = masked.rjust(sum(map(len, pieces)))
    ends = list(itertools.accumulate(map(len, pieces)))
    shown = (
        " " * (sentence[x.start - 1 : x.start] == " ") + sentence[x.start : x.end] for x in literals
    )
    tokens = [
        next(shown) if piece in marks else typed[end - len(piece) : end]
        for piece, end in zip(pieces, ends, strict=True)
    ]
    return Segment(sentence, literals, marks, [*tokens, END_TOKEN], ids, glosses)


def _gaps(sentence: str, literals: Sequence[Literal]) -> list[str]:
    """The text before, between and after the literals."""
    edges = [0, *(edge for literal in literals for edge in (literal.start, literal.end)), None]
    return [sentence[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _as_one_literal(sentence: str, literals: Sequence[Literal], language: str) -> Literal:
    gaps = [punctuate(gap, language) for gap in _gaps(sentence, literals)]
    renderings = [literal.reading.rendering for literal in literals]
    text = "".join(itertools.chain(*zip(gaps, [*renderings, ""], strict=True))).strip()
    kind = literals[0].reading.kind if len(literals) == 1 else "symbol"
    return Literal(0, len(sentence), Reading(kind, text, text))
