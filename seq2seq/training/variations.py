"""What users type and a corpus lacks: long sentences, lists, clauses, rare names and symbols."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from seq2seq.text.glossary import match_words
from seq2seq.text.normalize import FINAL_MARKS, fold_case
from seq2seq.training.cleaning import Pair
from seq2seq.training.english import Senses

_SYMBOL = "★"  # any symbol will do: the model sees only its placeholder
_NOUN_CUE = regex.compile(r"\b(?:the|a|an|my|your|of|in|with|about|like|use) $")
_TWO_CLAUSES = regex.compile(r"([^,，;；:：.。?？\"“”]{4,})(?:，|, )([^,，;；:：\"“”]{4,})")


class AlignedWord(NamedTuple):
    source: tuple[int, int]
    target: tuple[int, int]
    is_name: bool
    is_noun: bool


def aligned_words(pair: Pair, senses: Senses) -> Iterator[AlignedWord]:
    """The source words of which the target has a first or second sense, just once."""
    source, target = pair
    folded = fold_case(source)
    for start, end in match_words(folded, senses):
        for sense in senses[folded[start:end]][:2]:
            spans = occurrences(sense, target)
            if len(spans) != 1 or min(len(sense), end - start) < 2:
                continue
            english, (first, last) = (
                (target, spans[0]) if sense.isascii() else (source, (start, end))
            )
            is_name = english[first].isupper() and (first > 0 or sense[0].isupper())
            is_noun = bool(_NOUN_CUE.search(english[:first])) and english[last:][:1] in ".,?!"
            yield AlignedWord((start, end), spans[0], is_name, is_noun)


def with_list(
    pair: Pair, words: Sequence[Pair], senses: Senses, languages: Pair, rng: random.Random
) -> Pair:
    """Follow a noun of the pair, if it has one, with some of `words`."""
    noun = next((word for word in aligned_words(pair, senses) if word.is_noun), None)
    if not noun:
        return pair
    items = rng.sample(words, min(len(words), rng.randint(2, 7)))

    def side(index: int, end: int) -> str:
        comma, last = ("、", "和") if languages[index] == "zh" else (", ", " and ")
        marks = [comma] * (len(items) - 1) + [last]
        listed = "".join(mark + item[index] for mark, item in zip(marks, items, strict=True))
        return pair[index][:end] + listed + pair[index][end:]

    return side(0, noun.source[1]), side(1, noun.target[1])


def with_name(pair: Pair, names: Sequence[Pair], senses: Senses, rng: random.Random) -> Pair:
    """Put one of `names` in the place of a name of the pair, if it has one."""
    for word in aligned_words(pair, senses):
        if word.is_name:
            source, target = (
                side[:start] + name + side[end:]
                for side, (start, end), name in zip(
                    pair, (word.source, word.target), rng.choice(names), strict=True
                )
            )
            return source, target
    return pair


def clauses(pair: Pair, senses: Senses) -> list[Pair]:
    """Its two clauses, if both sides have them in the same order; or else the pair itself.

    Translation cuts a long sentence at its commas, so the model must know such parts.
    """
    source, target = map(_TWO_CLAUSES.fullmatch, pair)
    if source and target:
        places = {
            (word.source[0] < source.end(1), word.target[0] < target.end(1))
            for word in aligned_words(pair, senses)
        }
        if places == {(True, True), (False, False)}:
            return [(source[1], target[1]), (source[2], target[2])]
    return [pair]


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


def vary_ends(pair: Pair, rng: random.Random) -> Pair:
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


def occurrences(text: str, sentence: str) -> list[tuple[int, int]]:
    """Where `text` stands in `sentence`, but not inside a longer Latin word."""
    spans, start = [], sentence.find(text)
    while start >= 0:
        end = start + len(text)
        neighbours = sentence[max(start - 1, 0) : start] + sentence[end : end + 1]
        if not (text.isascii() and any(char.isascii() and char.isalnum() for char in neighbours)):
            spans.append((start, end))
        start = sentence.find(text, end)
    return spans
