"""An attention matrix with its labels, as the heat map, the figure and the CSV all show it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from seq2seq.files.cells import defuse
from seq2seq.files.dialects import Dialect
from seq2seq.results import Sentence
from seq2seq.text.normalize import HAN
from seq2seq.text.pinyin import token_readings

NO_ATTENTION = "This decoder has no attention:\nits first state is all that\nit sees of the source."
_INSIDE_WORD = regex.compile(rf"(?V1)[\p{{L}}'--{HAN}]{{2}}")
_CHINESE = regex.compile(f"{HAN}+")


@dataclass(frozen=True, eq=False)
class Matrix:
    source: list[str]
    target: list[str]
    probabilities: list[float]
    weights: NDArray[np.float32] | None  # [T, S]
    pinyin: bool = False

    @classmethod
    def of(cls, sentence: Sentence, words: bool = False, pinyin: bool = False) -> "Matrix":
        """With `words`, a word's columns are added and its rows averaged, so rows sum to 1."""
        source, target = (
            [x[0].lstrip(), *x[1:]] for x in (sentence.source_tokens, sentence.target_tokens)
        )
        columns, rows = (word_spans(each) if words else _pieces(each) for each in (source, target))
        weights = sentence.attention
        if weights is not None and words:
            weights = np.array([weights[row].mean(0) for row in rows])
            weights = np.array([weights[:, column].sum(1) for column in columns]).T
        return cls(
            ["".join(source[column]) for column in columns],
            ["".join(target[row]) for row in rows],
            [math.prod(sentence.probabilities[row]) for row in rows],
            weights,
            pinyin,
        )

    def readings(self, tokens: Sequence[str]) -> list[str]:
        return token_readings(tokens) if self.pinyin else [""] * len(tokens)

    def to_csv(self) -> bytes:
        rows = [["", *(defuse(token.strip()) for token in self.source)]]
        for token, weights in zip(
            self.target, [] if self.weights is None else self.weights, strict=False
        ):
            rows.append([defuse(token.strip()), *(f"{weight:.6f}" for weight in weights)])
        return "".join(map(Dialect(",", quoted=True).format, rows)).encode("utf-8-sig")


def label(token: str, width: int = 40) -> str:
    """A token as an axis shows it."""
    text = token.strip() or "␣"
    return text if len(text) <= width else text[: width - 1] + "…"


def _pieces(tokens: Sequence[str]) -> list[slice]:
    return [slice(index, index + 1) for index in range(len(tokens))]


def word_spans(tokens: Sequence[str], chinese: bool = True) -> list[slice]:
    """The tokens of each word. Without `chinese`, Chinese pieces stay apart."""
    text = "".join(tokens)
    inside: set[int] = set()  # offsets within a Chinese word
    for run in _CHINESE.finditer(text if chinese else ""):
        import rjieba  # loads a large dictionary

        edges = itertools.accumulate(map(len, rjieba.cut(run[0])), initial=run.start())
        inside |= set(range(*run.span())) - set(edges)
    offsets = itertools.accumulate(map(len, tokens[:-1]))
    starts = [
        index
        for index, offset in enumerate(offsets, 1)
        if offset not in inside and not _INSIDE_WORD.fullmatch(text[offset - 1 : offset + 1])
    ]
    return [slice(*span) for span in itertools.pairwise([0, *starts, len(tokens)])]
