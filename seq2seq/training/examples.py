"""One pair to one training example, with placeholders for what both sides share."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from seq2seq.text import placeholders
from seq2seq.text.literals import find_literals
from seq2seq.text.names import find_names
from seq2seq.text.normalize import fold_case
from seq2seq.text.rules import Literal, Reading, disjoint
from seq2seq.text.tokenizer import UNK
from seq2seq.text.vocabulary import Vocabulary
from seq2seq.training.cleaning import Pair
from seq2seq.training.english import Senses
from seq2seq.training.variations import aligned_words, occurrences, vary_ends

Link = tuple[Literal, Literal]  # the same thing, in the source and in the target

_FULL_NAME = regex.compile(r"\p{Lu}\p{Ll}+ \p{Lu}")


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
        source, target = vary_ends(pair, rng) if rng else pair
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
        if languages[0] == "zh" and _FULL_NAME.search(target):
            ours = disjoint([*ours, *find_names(source, self.vocabulary)])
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
        for word in aligned_words((source, target), self.senses):
            if word.is_name or (nouns and word.is_noun):
                kind = "symbol" if not word.is_name and word.source[0] % 3 == 0 else "name"
                reading = Reading(kind, "", "")
                return [(Literal(*word.source, reading), Literal(*word.target, reading))]
        return []


def _echoes(literals: list[Literal], sentence: str, taken: list[Literal]) -> list[Literal]:
    """The places in `sentence`, outside `taken`, that repeat the other side's names."""
    echoes: list[Literal] = []
    for literal in literals:
        if literal.reading.kind == "name":
            for start, end in occurrences(fold_case(literal.reading.value), fold_case(sentence)):
                if all(end <= other.start or other.end <= start for other in taken + echoes):
                    echoes.append(Literal(start, end, literal.reading))
                    break
    return echoes
