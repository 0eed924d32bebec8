"""A segment is what the model reads at one go: a sentence, or a part of a long one."""

import dataclasses
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from seq2seq.text import placeholders
from seq2seq.text.glossary import match_words
from seq2seq.text.literals import find_literals
from seq2seq.text.normalize import FINAL_MARKS, fold_case, normalize, punctuate
from seq2seq.text.rules import Literal, Reading, disjoint
from seq2seq.text.sentences import find_cut, find_speech_mark, split_sentences
from seq2seq.text.tokenizer import END_TOKEN
from seq2seq.text.unknowns import find_unknowns
from seq2seq.text.vocabulary import Vocabulary

# The longer a sentence and the more clauses it has, the likelier a decoder is to drop one.
COMFORTABLE_LENGTH = 28  # pieces; a longer sentence is translated in parts
_CLAUSE_COST = 5  # the pieces that each further clause counts as
_PART_LENGTH = 16  # what those parts aim for
_BETWEEN_CLAUSES = regex.compile(r"[，；]|[,;] ")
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
    introduces: bool = False  # it leads into speech, as in: He said, "..."
    opening: str = ""  # the quotation mark that was cut from its start
    mark: str = ""  # the clause and quotation marks that were cut from its end

    @property
    def is_literal(self) -> bool:
        """Whether it is one literal and nothing else, so that there is nothing to choose."""
        return len(self.literals) == 1 and len(self.ids) == 2


def segment_line(line: str, vocabulary: Vocabulary, max_length: int) -> list[Segment]:
    return [
        segment
        for sentence in split_sentences(line, vocabulary.source.language)
        for segment in _fit(
            sentence, _literals(sentence, vocabulary), vocabulary, max_length, COMFORTABLE_LENGTH
        )
    ]


def whole_segment(text: str, vocabulary: Vocabulary) -> Segment:
    """All of `text` as one segment, however long."""
    sentence = normalize(text, vocabulary.source.language)
    return _encode(sentence, _literals(sentence, vocabulary), vocabulary)


def _fit(
    sentence: str,
    literals: list[Literal],
    vocabulary: Vocabulary,
    max_length: int,
    aim: int = _PART_LENGTH,
) -> list[Segment]:
    def fit(start: int, end: int, aim: int = _PART_LENGTH) -> list[Segment]:
        part = sentence[start:end]
        shift = end - len(part.lstrip())
        inside = [
            Literal(x.start - shift, x.end - shift, x.reading)
            for x in literals
            if start <= x.start < end
        ]
        return _fit(part.strip(), inside, vocabulary, max_length, aim)

    # A decoder tends to lose the marks around speech, and who said it, so they are kept apart.
    size, cut = len(sentence), None
    if quote := find_speech_mark(sentence, literals):
        first, last = quote.start() == 0, quote.end() == size
        if quote["opening"] and first and not last:
            head, *rest = fit(1, size, aim)
            return [dataclasses.replace(head, opening=quote[0] + head.opening), *rest]
        if quote["closing"] and last and not first:
            return _ending_in(quote[0], fit(0, quote.start(), aim))
        if not (first or last):
            cut = quote.start() if quote["opening"] else quote.end()

    segment = _encode(sentence, literals, vocabulary)
    room = aim - _CLAUSE_COST * len(_BETWEEN_CLAUSES.findall(sentence))
    if cut is None and len(segment.ids) > min(room, max_length):
        cut = find_cut(sentence, literals, clauses_only=len(segment.ids) <= max_length)
    if cut is None:
        return [segment]

    tail, *tails = fit(cut, size)
    end = len(sentence[:cut].rstrip())
    free_end = end > 1 and all(literal.end != end for literal in literals)
    mark = sentence[end - 1] if free_end and sentence[end - 1] in _CLAUSE_MARKS else ""
    if mark and tail.opening:  # without its mark, 他说 would be read as a dictionary's phrase
        *heads, head = fit(0, end)
        heads.append(dataclasses.replace(head, introduces=not head.mark))
    else:
        heads = _ending_in(mark, fit(0, end - len(mark)))
    continues = not (tail.opening or sentence[:end].rstrip("”’\"'").endswith(tuple(FINAL_MARKS)))
    return [*heads, dataclasses.replace(tail, continues=continues), *tails]


def _ending_in(mark: str, segments: list[Segment]) -> list[Segment]:
    return [*segments[:-1], dataclasses.replace(segments[-1], mark=segments[-1].mark + mark)]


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


def _literals(sentence: str, vocabulary: Vocabulary) -> list[Literal]:
    found = find_literals(sentence, vocabulary.source.language, vocabulary.target.language)
    found = [literal for literal in found if not literal.reading.optional]
    if any(not sentence[x.start].isascii() and x.reading.kind != "name" for x in found):
        # The twelve in 十二指肠, "duodenum", is not a number.
        words = match_words(fold_case(sentence), vocabulary.glossary)
        word_at = {index: word for word in words for index in range(*word)}
        found = [
            x
            for x in found
            if sentence[x.start].isascii() or not _within(x, word_at.get(x.start), sentence)
        ]
    return _merged(sentence, disjoint([*found, *find_unknowns(sentence, vocabulary)]))


def _within(literal: Literal, word: tuple[int, int] | None, sentence: str) -> bool:
    if word is None or literal.end > word[1]:
        return False
    return sentence[word[0] : literal.start] + sentence[literal.end : word[1]] not in ("", "第")


def _merged(sentence: str, literals: list[Literal]) -> list[Literal]:
    """Make one literal of neighbours that are copied as typed, such as "iPhone 15 Pro"."""
    runs: list[list[Literal]] = []
    for literal in literals:
        if runs and _belong_together(sentence, runs[-1][-1], literal):
            runs[-1].append(literal)
        else:
            runs.append([literal])
    merged = []
    for first, *rest in runs:
        end = rest[-1].end if rest else first.end
        text = sentence[first.start : end]
        kind = "name" if regex.search(r"\w", text) else "symbol"
        merged.append(Literal(first.start, end, Reading(kind, text, text)) if rest else first)
    return merged


def _belong_together(sentence: str, left: Literal, right: Literal) -> bool:
    if any(sentence[x.start : x.end] != x.reading.rendering for x in (left, right)):
        return False
    gap, kinds = sentence[left.end : right.start], {left.reading.kind, right.reading.kind}
    return not gap or (
        gap in " -" and kinds in ({"name"}, {"name", "number"}, {"symbol"}, {"number"})
    )
