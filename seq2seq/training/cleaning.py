"""Mending the pairs of a corpus, and dropping those that would teach something wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from seq2seq.files.pairs import Pair
from seq2seq.text.normalize import FINAL_MARKS, HAN, fold_case, is_spaced, normalize

MAX_CHARACTERS = 600
_HAN = regex.compile(HAN)
_NOT_WORD = regex.compile(r"[\W_]+")
_CLOSED = regex.compile(rf"[{FINAL_MARKS}][\"'”’)）]*$")


def fingerprint(sentence: str) -> str:
    """Equal for sentences that differ only in case, spacing and punctuation."""
    return _NOT_WORD.sub("", fold_case(sentence))


def clean(
    pairs: Iterable[Pair], languages: Pair, dropped: Counter[str], skip: str = ""
) -> Iterator[Pair]:
    """Yield the usable pairs, normalised, and count the others in `dropped` by reason."""
    unwanted = regex.compile(skip) if skip else None
    seen = set()
    for raw in pairs:
        if max(map(len, raw)) > MAX_CHARACTERS:
            dropped[f"longer than {MAX_CHARACTERS} characters"] += 1
            continue
        pair = normalize(raw[0], languages[0]), normalize(raw[1], languages[1])
        fault = "a repeat of an earlier row" if pair in seen else _fault(pair, languages)
        if unwanted and unwanted.search("\t".join(pair)):
            fault = "matched by the recipe's skip pattern"
        if fault:
            dropped[fault] += 1
            continue
        seen.add(pair)
        yield _close(pair[0], pair[1], languages[0]), _close(pair[1], pair[0], languages[1])


def _fault(pair: Pair, languages: Pair) -> str | None:
    if not all(pair):
        return "one side is empty"
    if pair[0] == pair[1]:
        return "both sides are the same"
    sides = list(zip(pair, languages, strict=True))
    if "zh" in languages and any(bool(_HAN.search(s)) != (code == "zh") for s, code in sides):
        return "in the wrong script"
    # A Chinese character says about as much as three letters.
    shorter, longer = sorted(len(side) * (1 if is_spaced(code) else 3) for side, code in sides)
    return "one side is far longer than the other" if longer > 2.5 * shorter + 15 else None


def _close(side: str, other: str, language: str) -> str:
    """Give a side the final mark that only its partner has, and a sentence its capital."""
    if other[-1] in ".?!。？！" and side[-1].isalnum():
        marks = ".?!" if is_spaced(language) else "。？！"
        side += marks[".?!。？！".index(other[-1]) % 3]
    return side[0].upper() + side[1:] if is_spaced(language) and _CLOSED.search(side) else side
