"""CC-CEDICT, turned into ranked senses for the glossary and for single-word pairs."""

import gzip
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import regex

from seq2seq.text.glossary import GLOSS_PIECES, Glossary, match_words
from seq2seq.text.normalize import HAN, fold_case, is_spaced
from seq2seq.text.tokenizer import UNK, Tokenizer
from seq2seq.training.cleaning import Pair

Senses = dict[str, list[str]]

_EVIDENCE = 150  # occurrences of a word that are enough to rank its senses
_ASIDE = regex.compile(r"\([^()]*\)|\b(?:sb|sth)(?:'s)?(?!\w)|^(?:lit|fig)\. ")
_NOT_A_SENSE = regex.compile(
    r"(?:CL:|surname |see |used in |abbr\.|also |Taiwan pr)|.*variant of|.*[^a-zA-Z0-9' -]"
)
_LEADING = regex.compile(r"^(?:to be|to|a|an|the) ")
_WORD = regex.compile(r"[a-z0-9']+")
_ENDINGS = {"s": "", "es": "", "ies": "y", "d": "", "ed": "", "ied": "y", "ing": "", "ly": ""}


class Dictionary:
    """Source words with their senses, ordered by how often the corpus bears each one out."""

    def __init__(self, path: Path, languages: Pair, pairs: Sequence[Pair]) -> None:
        senses = _read_cedict(path)
        if languages[0] == "en":
            senses = _with_inflections(_invert(senses), pairs)
        self.counts: Counter[str] = Counter()
        self.senses: Senses = {}
        attested = self._count(senses, pairs, is_spaced(languages[1]))
        for word, options in senses.items():
            votes = attested.get(word, Counter())
            best = max(votes.values(), default=0)
            if " " in word and best < 0.1 * min(self.counts[word], _EVIDENCE):
                continue  # "a good" is in the dictionary, but is seldom that word
            kept = [sense for sense in options if best < 8 or votes[sense] >= 0.04 * best]
            self.senses[word] = sorted(kept, key=lambda sense: -votes[sense])

    def glossary(self, target: Tokenizer) -> Glossary:
        table = np.zeros((len(self.senses), GLOSS_PIECES), np.uint16)
        for row, senses in enumerate(self.senses.values()):
            ids = dict.fromkeys(piece for sense in senses[:6] for piece in target.encode(sense))
            known = [piece for piece in ids if piece != UNK][:GLOSS_PIECES]
            table[row, : len(known)] = known
        return Glossary(list(self.senses), table)

    def pairs(self) -> Iterator[Pair]:
        """The corpus's words with their first sense; commoner words more often."""
        for word, count in self.counts.items():
            if word in self.senses and count >= 2:
                yield from [(word, self.senses[word][0])] * max(1, int(math.log(count, 8)))

    def _count(
        self, senses: Senses, pairs: Sequence[Pair], spaced: bool
    ) -> dict[str, Counter[str]]:
        attested: dict[str, Counter[str]] = defaultdict(Counter)
        for source, target in pairs:
            source = fold_case(source)
            if spaced:
                target = f" {' '.join(_WORD.findall(target.lower()))} "
            for start, end in match_words(source, senses):
                word = source[start:end]
                self.counts[word] += 1
                if self.counts[word] > _EVIDENCE:
                    continue
                for sense in senses[word]:
                    if (_stem(sense) if spaced else sense) in target:
                        # A lone character also turns up inside other words.
                        attested[word][sense] += 1 if len(sense) == 1 else 2
        return attested


def _stem(sense: str) -> str:
    """What an English sense and its inflections start with."""
    return f" {sense.lower()} " if len(sense) < 4 else f" {sense.lower().rstrip('ey')}"


def _read_cedict(path: Path) -> Senses:
    senses: Senses = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    rows.sort(key=lambda row: row[2][0].isupper())  # proper names after common words
    for _, word, _, definitions in rows:
        if len(word) > 4 or not regex.search(HAN, word):
            continue
        for definition in regex.split(" / |; ", _ASIDE.sub("", _ASIDE.sub("", definitions))):
            sense = _LEADING.sub("", " ".join(definition.split(",")[0].split()))
            sense = regex.sub(r"(?<=^\p{Lu}\w+) (?:municipality|province|or .*)$", "", sense)
            usable = sense and not _NOT_A_SENSE.match(sense) and sense.count(" ") < 6
            if usable and sense not in senses[fold_case(word)]:
                senses[fold_case(word)].append(sense)
    return {word: options for word, options in senses.items() if options}


def _invert(senses: Senses) -> Senses:
    ranked = defaultdict(list)
    for word, options in senses.items():
        for rank, sense in enumerate(options):
            if sense.count(" ") < 3:
                ranked[sense.lower()].append((rank, abs(len(word) - 2), word))
    return {sense: [word for *_, word in sorted(words)] for sense, words in ranked.items()}


def _with_inflections(senses: Senses, pairs: Sequence[Pair]) -> Senses:
    """Give the corpus's regular English inflections the senses of their stems."""
    for form in sorted({word for source, _ in pairs for word in _WORD.findall(source.lower())}):
        stems = [
            form.removesuffix(end) + add for end, add in _ENDINGS.items() if form.endswith(end)
        ]
        if form.endswith(("ing", "ed")):
            bare = regex.sub("(?:ing|ed)$", "", form)
            stems += [bare + "e", regex.sub(r"(.)\1$", r"\1", bare)]
        inherited = [sense for stem in stems if len(stem) > 2 for sense in senses.get(stem, [])]
        if inherited:
            senses[form] = list(dict.fromkeys(senses.get(form, []) + inherited))
    return senses
