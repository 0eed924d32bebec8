"""Beam search, for every decoder. A beam of width 1 is greedy search.

Tensors do the arithmetic, with a row for each live hypothesis of every sentence;
a `Beam` keeps one sentence's books.
"""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from seq2seq.model.decoders.base import Decoder
from seq2seq.model.memory import Memory
from seq2seq.text.tokenizer import BOS, EOS, PLACEHOLDER_IDS

ALTERNATIVES = 5  # next tokens that a hypothesis remembers, however narrow the beam
COVERAGE_WEIGHT = 1.5  # the log-probability that a source token costs if it is never read
COVERED = 0.5  # the attention that counts as reading it
REREAD_COST = 1.0  # for writing a token again, from the same source token
REPEAT_COST = 2.0  # for writing two tokens in the same order again, where the source does not
_FIRST_PIECE = PLACEHOLDER_IDS.stop  # lower ids are special, and never a free choice


@dataclass(frozen=True)
class Constraints:
    """What one sentence's translation must obey."""

    max_length: int
    placeholders: tuple[int, ...] = ()  # each comes out exactly as often as it is listed
    prefix: tuple[int, ...] = ()  # the first tokens
    focus: Mapping[int, int] = field(default_factory=dict)  # step: the position that it attends to
    repeats: frozenset[int] = frozenset()  # the positions of source tokens that come twice or more


@dataclass(slots=True, eq=False)
class Hypothesis:
    """A node of the search tree: its parent's tokens and one more."""

    tokens: tuple[int, ...]
    log_p: float  # of all its tokens
    owed: tuple[int, ...]  # placeholders still to come
    parent: "Hypothesis | None" = None
    penalty: float = 0.0  # for what it said twice and, once finished, for what it left unread
    peaks: tuple[int | None, ...] = ()  # for each token, the source position that it looked at most
    # These are set when the decoder has read this hypothesis.
    row: int = 0
    attention: NDArray[np.float32] | None = None
    options: Sequence[tuple[float, int]] = ()  # log-probability and id of what may come next

    @property
    def total(self) -> float:
        return self.log_p - self.penalty

    @property
    def score(self) -> float:
        """Per token, or else the shortest translation would nearly always win."""
        return self.total / len(self.tokens)

    def path(self) -> list["Hypothesis"]:
        """From the empty hypothesis to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


class Beam:
    def __init__(self, constraints: Constraints, width: int) -> None:
        self.constraints, self.width = constraints, width
        # A hypothesis that falls this far behind the best hardly ever catches up.
        self.margin = 0.85 * math.log(width)
        self.live = [Hypothesis((), 0.0, constraints.placeholders)]
        self.finished: list[Hypothesis] = []  # best first
        self.tree: list[Hypothesis] = []  # everything that was ever in the beam

    def advance(self, scores: "_Scores", first_row: int) -> None:
        """One step on. The live hypotheses' scores are in consecutive rows."""
        candidates = []
        for row, node in enumerate(self.live, first_row):
            node.row = row
            node.attention = None if scores.attention is None else scores.attention[row]
            node.options = options = self._allowed(node, scores)
            for token in self.constraints.prefix[len(node.tokens) :][:1]:
                options = [(scores.of(row, token), token)]
            total = node.total
            for value, token in options:
                cost = self._cost(node, token, scores.peaks[row]) if token in node.tokens else 0.0
                candidates.append((total + value - cost, token, row, value, cost))

        candidates.sort(reverse=True)
        chosen = [
            _extend(self.live[row - first_row], token, value, cost, scores.peaks[row])
            for _, token, row, value, cost in candidates[: self.width]
        ]
        self.tree += chosen
        going = [node for node in chosen if node.tokens[-1] != EOS]
        self.live = [node for node in going if node.total >= going[0].total - self.margin]
        if len(going) < len(chosen):
            for node in chosen:
                if node.tokens[-1] == EOS:
                    node.penalty += COVERAGE_WEIGHT * _unread(node)
                    self.finished.append(node)
            self.finished.sort(key=lambda node: -node.score)
        if self.live and self.finished and self.live[0].score < self.finished[0].score:
            self.live = []

    def _cost(self, node: Hypothesis, token: int, peak: int | None) -> float:
        """Of a token that `node` already has. Such a token is likely, and seldom wanted."""
        if peak is None or peak in self.constraints.repeats or token < _FIRST_PIECE:
            return 0.0
        reread = (token, peak) in zip(node.tokens, node.peaks, strict=True)
        repeated = (node.tokens[-1], token) in itertools.pairwise(node.tokens)
        return REREAD_COST * reread + REPEAT_COST * repeated

    def _allowed(self, node: Hypothesis, scores: "_Scores") -> list[tuple[float, int]]:
        tokens, row = node.tokens, node.row
        options = list(zip(*scores.top[row], strict=True))
        if len(tokens) + len(node.owed) + 1 >= self.constraints.max_length:
            options = []
        elif tokens and tokens.count(tokens[-1]) > 2:
            # No three tokens come in the same order a third time, so nothing loops.
            triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
            seen = [c for a, b, c in triples if (a, b) == tokens[-2:]]
            options = [option for option in options if seen.count(option[1]) < 2]
        if node.owed:
            return options + [(scores.of(row, token), token) for token in set(node.owed)]
        return [*options, (scores.of(row, EOS), EOS)] if tokens else options


class _Scores:
    """What the decoder made of one step's N hypotheses, out of torch."""

    def __init__(self, log_p: Tensor, attention: Tensor | None, count: int) -> None:
        self.attention = None if attention is None else attention.numpy()[:, 0]  # [N, S]
        self.peaks: Sequence[int | None] = (
            [None] * len(log_p) if self.attention is None else self.attention.argmax(1).tolist()
        )
        self._log_p = log_p.numpy()  # [N, V]
        special = self._log_p[:, :_FIRST_PIECE].copy()
        self._log_p[:, :_FIRST_PIECE] = -np.inf
        self.top = _top(self._log_p, min(count, log_p.size(1) - _FIRST_PIECE))
        self._log_p[:, :_FIRST_PIECE] = special

    def of(self, row: int, token: int) -> float:
        return float(self._log_p.item(row, token))


def _top(scores: NDArray[np.float32], count: int) -> list[tuple[list[float], list[int]]]:
    """Each row's best scores, and their ids. A few passes of argmax beat one of `topk`."""
    rows = np.arange(len(scores))
    ids = np.empty((count, len(scores)), np.intp)
    values = np.empty(ids.shape, np.float32)
    for rank in range(count):
        ids[rank] = best = scores.argmax(1)
        values[rank] = scores[rows, best]
        scores[rows, best] = -np.inf
    scores[rows, ids] = values
    return list(zip(values.T.tolist(), ids.T.tolist(), strict=True))


def _unread(node: Hypothesis) -> float:
    """How many source tokens got less attention than a translated one does (Wu et al. 2016)."""
    rows = [each.attention for each in node.path()[:-1] if each.attention is not None]
    if not rows:
        return 0.0
    seen = np.sum(rows, 0)
    return float(np.maximum(1 - seen[seen > 0] / COVERED, 0).sum())


def _extend(
    node: Hypothesis, token: int, log_p: float, cost: float, peak: int | None
) -> Hypothesis:
    owed = node.owed
    if token in owed:
        index = owed.index(token)
        owed = owed[:index] + owed[index + 1 :]
    return Hypothesis(
        (*node.tokens, token),
        node.log_p + log_p,
        owed,
        node,
        node.penalty + cost,
        (*node.peaks, peak),
    )


@torch.inference_mode()
def search(
    decoder: Decoder, memory: Memory, constraints: Sequence[Constraints], width: int
) -> list[Beam]:
    """One finished beam for each sentence of `memory`."""
    beams = [Beam(each, width) for each in constraints]
    sentences, state = decoder.prepare(memory)
    memory, owners, tokens = sentences, list(range(len(beams))), [BOS] * len(beams)
    for step in itertools.count():
        focus = [constraints[owner].focus.get(step) for owner in owners]
        log_p, (state, _, attention) = decoder.predict(
            _tensor(tokens)[:, None], state, memory.focus(focus)
        )
        scores = _Scores(log_p[:, 0], attention, max(width, ALTERNATIVES))

        row, next_owners, parents, tokens = 0, [], [], []
        while row < len(owners):
            owner = owners[row]
            beam = beams[owner]
            first_row, row = row, row + len(beam.live)
            beam.advance(scores, first_row)
            for node in beam.live:
                assert node.parent
                next_owners.append(owner)
                parents.append(node.parent.row)
                tokens.append(node.tokens[-1])
        if not tokens:
            break
        if next_owners != owners:
            memory, owners = sentences.select(_tensor(next_owners)), next_owners
        if parents != list(range(row)):
            rows = _tensor(parents)
            state = tuple(part.index_select(0, rows) for part in state)
    return beams


def _tensor(values: list[int]) -> Tensor:
    return torch.from_numpy(np.array(values, np.int64))
