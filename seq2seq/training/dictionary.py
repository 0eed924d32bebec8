"""CC-CEDICT, turned into ranked senses for the glossary and for single-word pairs."""

import difflib
import gzip
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import regex

from seq2seq.text.foreign_names import foreign_spans, sound_out
from seq2seq.text.glossary import GLOSS_PIECES, MAX_UNITS, Glossary, match_words
from seq2seq.text.normalize import HAN, fold_case, is_spaced
from seq2seq.text.tokenizer import UNK, Tokenizer
from seq2seq.training.cleaning import Pair
from seq2seq.training.english import WORD, Senses, english_senses

_EVIDENCE = 150  # occurrences of a word that are enough to rank its senses
_ASIDE = regex.compile(r"\([^()]*\)|\b(?:sb|sth)(?:'s)?(?!\w)|^(?:lit|fig)\. ")
_NOT_A_SENSE = regex.compile(
    r"(?:CL:|surname |see |used in |abbr\.|also |Taiwan pr)|.*variant of|.*[^a-zA-Z0-9' -]"
)
_LEADING = regex.compile(r"^(?:to be|to|a|an|the) ")
_NAME = regex.compile(r"\p{Lu}\p{Ll}{2,}")
_NAME_CLASSES = (
    "县区市镇乡州旗郡省科纲目属族语人"  # "county" and the like, which English leaves off
)
_DAYS = ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun")
# Without these, the longest match reads 下周三 as "next week" and "three".
_WEEKDAYS = {
    which + week + day: [f"{english} {name}day"]
    for which, english in zip("上下这本每", ["last", "next", "this", "this", "every"], strict=True)
    for week in ("周", "星期", "个星期", "礼拜", "个礼拜")
    for day, name in zip("一二三四五六日", _DAYS, strict=True)
    if (week, day) != ("周", "一")  # 下周一起 is "next week, together"
}


class Dictionary:
    """Source words with their senses, ordered by how often the corpus bears each one out."""

    def __init__(self, path: Path, languages: Pair, pairs: Sequence[Pair]) -> None:
        senses = _read_cedict(path)
        if languages[0] == "zh":
            senses |= _names_in_corpus(senses, pairs) | _WEEKDAYS
        self.names: list[Pair] = [
            (name, word) if languages[0] == "en" else (word, name)
            for word, (name, *_) in senses.items()
            if len(word) > 1 and _NAME.fullmatch(name) and word[-1] not in _NAME_CLASSES
        ]
        if languages[0] == "en":
            senses = english_senses(senses, pairs)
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

    def extend(self, glossary: Glossary, target: Tokenizer) -> Glossary:
        """`glossary`, and the words that it lacks. A model has learned to read the others."""
        added = {word: senses for word, senses in self.senses.items() if word not in glossary}
        table = np.zeros((len(added), GLOSS_PIECES), np.uint16)
        for row, senses in enumerate(added.values()):
            ids = dict.fromkeys(piece for sense in senses[:6] for piece in target.encode(sense))
            known = [piece for piece in ids if piece != UNK][:GLOSS_PIECES]
            table[row, : len(known)] = known
        return Glossary([*glossary.rows, *added], np.concatenate([glossary.pieces, table]))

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
                target = f" {' '.join(WORD.findall(target.lower()))} "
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


def _names_in_corpus(senses: Senses, pairs: Sequence[Pair]) -> Senses:
    """The foreign names that `senses` lacks, each with the word beside it that sounds like it."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for chinese, english in pairs:
        for start, end in foreign_spans(chinese, senses):
            for name in chinese[start:end].split("·"):
                if len(name) > 1 and name not in senses:
                    words = _NAME.findall(english)
                    votes[name].update(difflib.get_close_matches(sound_out(name), words, 1))
    return {name: [max(found, key=found.__getitem__)] for name, found in votes.items() if found}


def _read_cedict(path: Path) -> Senses:
    senses: Senses = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    rows.sort(key=lambda row: row[2][0].isupper())  # proper names after common words
    for _, word, pinyin, definitions in rows:
        if "·" in word:  # a full name, whose parts also stand alone
            names = regex.split(r" ?[(,/]", definitions)[0].split()
            if len(names) == word.count("·") + 1:
                for part, name in zip(word.split("·"), names, strict=True):
                    if len(part) > 1 and _NAME.fullmatch(name) and part not in senses:
                        senses[part].append(name)
        if len(word) > (MAX_UNITS if pinyin[0].isupper() else 4) or not regex.search(HAN, word):
            continue
        for definition in regex.split(" / |; ", _ASIDE.sub("", _ASIDE.sub("", definitions))):
            sense = _LEADING.sub("", " ".join(definition.split(",")[0].split()))
            sense = regex.sub(r"(?<=^\p{Lu}\w+) (?:municipality|province|or .*)$", "", sense)
            usable = sense and not _NOT_A_SENSE.match(sense) and sense.count(" ") < 6
            if usable and sense not in senses[fold_case(word)]:
                senses[fold_case(word)].append(sense)
    return {word: options for word, options in senses.items() if options}
