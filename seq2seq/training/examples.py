"""One pair to one training example: placeholders put in, and variations that users type."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from seq2seq.text import placeholders
from seq2seq.text.glossary import match_words
from seq2seq.text.literals import find_literals
from seq2seq.text.normalize import FINAL_MARKS, fold_case
from seq2seq.text.rules import Literal, Reading
from seq2seq.text.tokenizer import UNK
from seq2seq.text.vocabulary import Vocabulary
from seq2seq.training.cleaning import Pair
from seq2seq.training.dictionary import Senses

Link = tuple[Literal, Literal]  # the same thing, in the source and in the target

_SYMBOL = "★"  # any symbol will do: the model sees only its placeholder
_NOUN_CUE = regex.compile(r"\b(?:the|a|an|my|your|of|in|with|about|like|use) $")


class Example(NamedTuple):
    source: list[int]
    glosses: NDArray[np.uint16]
    target: list[int]
    style: int


@dataclass
class ExampleMaker:
    vocabulary: Vocabulary
    senses: Senses
    max_length: int

    def make(self, pair: Pair, style: int, rng: random.Random | None) -> Example | None:
        """None if the pair is too long or cannot be spelt. With `rng`, the pair is varied."""
        source, target = _vary(pair, rng) if rng else pair
        links = self._link_literals(source, target, rng)
        if rng and not links and rng.random() < 0.2:
            links = self._link_a_word(source, target, nouns=rng.random() < 0.12)
        first_slot = rng.randrange(placeholders.SLOTS) if rng and rng.random() < 0.5 else 0
        marks = placeholders.assign((link[0].reading.kind for link in links), first_slot)
        source = placeholders.substitute(source, [link[0] for link in links], marks)
        target = placeholders.substitute(target, [link[1] for link in links], marks)

        _, source_ids, glosses = self.vocabulary.encode_source(source)
        target_ids = self.vocabulary.encode_target(target)
        if max(len(source_ids), len(target_ids)) > self.max_length or UNK in target_ids:
            return None
        return Example(source_ids, glosses, target_ids, style)

    def _link_literals(self, source: str, target: str, rng: random.Random | None) -> list[Link]:
        languages = self.vocabulary.source.language, self.vocabulary.target.language
        ours = find_literals(source, *languages)
        theirs = find_literals(target, *reversed(languages))
        # A Latin word is a literal only on the Chinese side, so look for it on the other.
        ours, theirs = ours + _echoes(theirs, source, ours), theirs + _echoes(ours, target, theirs)
        links = []
        for literal in sorted(ours, key=lambda literal: literal.start):
            value = literal.reading.value
            twin = next((other for other in theirs if other.reading.value == value), None)
            # Small numbers in words stand in now and then for the digits that the corpus lacks.
            if twin and (not literal.reading.optional or (rng and rng.random() < 0.15)):
                theirs.remove(twin)
                links.append((literal, twin))
        return links

    def _link_a_word(self, source: str, target: str, nouns: bool) -> list[Link]:
        """Treat a name, or with `nouns` a noun, that the dictionary aligns as a literal."""
        folded = fold_case(source)
        for start, end in match_words(folded, self.senses):
            for sense in self.senses[folded[start:end]][:2]:
                spans = _occurrences(sense, target)
                if len(spans) != 1 or min(len(sense), end - start) < 2:
                    continue
                english, (first, last) = (
                    (target, spans[0]) if sense.isascii() else (source, (start, end))
                )
                is_name = english[first].isupper() and (first > 0 or sense[0].isupper())
                is_noun = _NOUN_CUE.search(english[:first]) and english[last:][:1] in ".,?!"
                if is_name or (nouns and is_noun):
                    kind = "symbol" if not is_name and start % 3 == 0 else "name"
                    reading = Reading(kind, sense, sense)
                    return [(Literal(start, end, reading), Literal(*spans[0], reading))]
        return []


def join(first: Pair, second: Pair, languages: Pair, rng: random.Random) -> Pair:
    """Two sentences as one longer pair, or with a symbol where the first one ends."""
    symbol = rng.random() < 0.1

    def side(index: int) -> str:
        head, tail = first[index], second[index]
        if languages[index] != "zh":
            return f"{head.rstrip('.!')} {_SYMBOL} {tail}" if symbol else f"{head} {tail}"
        if symbol:
            return head.rstrip("。！") + _SYMBOL + tail
        return (
            head[:-1] + "，" if index == 0 and head[-1] == "。" and rng.random() < 0.5 else head
        ) + tail

    return side(0), side(1)


def _vary(pair: Pair, rng: random.Random) -> Pair:
    source, target = pair
    if rng.random() < 0.12 and source[-1] in FINAL_MARKS:
        source, target = source.rstrip(FINAL_MARKS) or source, target.rstrip(".!。！") or target
        if rng.random() < 0.08:
            source, target = source + _SYMBOL, target + _SYMBOL
    chance = rng.random()
    if chance < 0.004:
        return _SYMBOL + source, _SYMBOL + target
    if chance < 0.008:
        return source + _SYMBOL, target + _SYMBOL
    return source, target


def _occurrences(text: str, sentence: str) -> list[tuple[int, int]]:
    """Where `text` stands in `sentence`, but not inside a longer Latin word."""
    spans, start = [], sentence.find(text)
    while start >= 0:
        end = start + len(text)
        neighbours = sentence[max(start - 1, 0) : start] + sentence[end : end + 1]
        if not (text.isascii() and any(char.isascii() and char.isalnum() for char in neighbours)):
            spans.append((start, end))
        start = sentence.find(text, end)
    return spans


def _echoes(literals: list[Literal], sentence: str, taken: list[Literal]) -> list[Literal]:
    """The places in `sentence`, outside `taken`, that repeat the other side's names."""
    echoes: list[Literal] = []
    for literal in literals:
        if literal.reading.kind == "name":
            for start, end in _occurrences(fold_case(literal.reading.value), fold_case(sentence)):
                if all(end <= other.start or other.end <= start for other in taken + echoes):
                    echoes.append(Literal(start, end, literal.reading))
                    break
    return echoes
