"""All the literals of a source sentence: those that rules find, and what the model cannot know."""

import regex

from seq2seq.text.glossary import match_words
from seq2seq.text.literals import find_literals
from seq2seq.text.normalize import fold_case
from seq2seq.text.rules import Literal, Reading, disjoint
from seq2seq.text.unknowns import find_unknowns
from seq2seq.text.vocabulary import Vocabulary


def all_literals(sentence: str, vocabulary: Vocabulary) -> list[Literal]:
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
