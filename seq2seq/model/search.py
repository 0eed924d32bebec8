"""Beam search, for every decoder. A beam of width 1 is greedy search.

Tensors do the arithmetic for all sentences at once; a `Beam` keeps one sentence's books.
"""

import itertools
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
LENGTH_POWER = 1.0
_FIRST_PIECE = PLACEHOLDER_IDS.stop  # lower ids are special, and never a free choice


@dataclass(frozen=True)
class Constraints:
    """What one sentence's translation must obey."""

    max_length: int
    placeholders: tuple[int, ...] = ()  # each comes out exactly as often as it is listed
    prefix: tuple[int, ...] = ()  # the first tokens
    focus: Mapping[int, int] = field(default_factory=dict)  # step: the position that it attends to


@dataclass(slots=True, eq=False)
class Hypothesis:
    """A node of the search tree: its parent's tokens and one more."""

    tokens: tuple[int, ...]
    log_p: float  # of all its tokens
    owed: tuple[int, ...]  # placeholders still to come
    parent: "Hypothesis | None" = None
    # These are set when the decoder has read this hypothesis.
    slot: int = 0
    attention: NDArray[np.float32] | None = None
    options: Sequence[tuple[float, int]] = ()  # log-probability and id of what may come next

    @property
    def score(self) -> float:
        """Per token, or else the shortest translation would nearly always win."""
        return float(self.log_p / len(self.tokens) ** LENGTH_POWER)

    def path(self) -> list["Hypothesis"]:
        """From the empty hypothesis to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


class Beam:
    def __init__(self, constraints: Constraints, width: int) -> None:
        self.constraints, self.width = constraints, width
        self.live = [Hypothesis((), 0.0, constraints.placeholders)]
        self.finished: list[Hypothesis] = []  # best first
        self.tree: list[Hypothesis] = []  # everything that was ever in the beam

    def advance(
        self,
        log_p: NDArray[np.float32],  # [K, V]
        top_log_p: list[list[float]],
        top_ids: list[list[int]],
        attention: NDArray[np.float32] | None,  # [K, S]
    ) -> None:
        candidates = []
        for slot, node in enumerate(self.live):
            node.slot = slot
            node.attention = None if attention is None else attention[slot]
            likeliest = list(zip(top_log_p[slot], top_ids[slot], strict=True))
            node.options = options = self._allowed(node, likeliest, log_p[slot])
            for token in self.constraints.prefix[len(node.tokens) :][:1]:
                options = [(float(log_p[slot, token]), token)]
            candidates += [(node.log_p + value, token, slot) for value, token in options]

        candidates.sort(reverse=True)
        chosen = [
            _extend(self.live[slot], token, total)
            for total, token, slot in candidates[: self.width]
        ]
        self.tree += chosen
        self.live = [node for node in chosen if node.tokens[-1] != EOS]
        if len(self.live) < len(chosen):
            self.finished += [node for node in chosen if node.tokens[-1] == EOS]
            self.finished.sort(key=lambda node: -node.score)
        if self.live and self.finished and self.live[0].score < self.finished[0].score:
            self.live = []

    def _allowed(
        self, node: Hypothesis, options: list[tuple[float, int]], log_p: NDArray[np.float32]
    ) -> list[tuple[float, int]]:
        tokens = node.tokens
        if len(tokens) + len(node.owed) + 1 >= self.constraints.max_length:
            options = []
        elif tokens and tokens.count(tokens[-1]) > 2:
            # No three tokens come in the same order a third time, so nothing loops.
            seen = [
                c
                for a, b, c in zip(tokens, tokens[1:], tokens[2:], strict=False)
                if (a, b) == tokens[-2:]
            ]
            options = [option for option in options if seen.count(option[1]) < 2]
        if node.owed:
            return options + [(float(log_p[token]), token) for token in set(node.owed)]
        return [*options, (float(log_p[EOS]), EOS)] if tokens else options


def _extend(node: Hypothesis, token: int, log_p: float) -> Hypothesis:
    owed = node.owed
    if token in owed:
        index = owed.index(token)
        owed = owed[:index] + owed[index + 1 :]
    return Hypothesis((*node.tokens, token), log_p, owed, node)


@torch.inference_mode()
def search(
    decoder: Decoder, memory: Memory, constraints: Sequence[Constraints], width: int
) -> list[Beam]:
    """One finished beam for each sentence of `memory`."""
    beams = active = [Beam(each, width) for each in constraints]
    memory, state = decoder.prepare(memory)
    tokens = torch.full((len(beams), 1), BOS)
    for step in itertools.count():
        focus = [beam.constraints.focus.get(step) for beam in active]
        log_p, (state, _, attention) = decoder.predict(tokens, state, memory.focus(focus))
        top_log_p, top_ids = _likeliest(log_p, max(width, ALTERNATIVES))
        rows = [None] * len(active) if attention is None else attention.numpy()
        for beam, *results in zip(active, log_p.numpy(), top_log_p, top_ids, rows, strict=True):
            beam.advance(*results)

        going = [row for row, beam in enumerate(active) if beam.live]
        if not going:
            break
        if len(going) < len(active):
            memory, active = memory.select(torch.tensor(going)), [active[row] for row in going]
        parents, tokens = _next_inputs(active, going, tokens.size(1))
        state = tuple(part.flatten(0, 1)[parents] for part in state)
    return beams


def _likeliest(log_p: Tensor, count: int) -> tuple[list[list[list[float]]], list[list[list[int]]]]:
    pieces = log_p[..., _FIRST_PIECE:]
    values, indices = pieces.topk(min(count, pieces.size(-1)))
    return values.tolist(), (indices + _FIRST_PIECE).tolist()


def _next_inputs(beams: list[Beam], rows: list[int], slots: int) -> tuple[Tensor, Tensor]:
    """For each live hypothesis [B, K]: where its state lies, and its last token."""
    width = max(len(beam.live) for beam in beams)
    table = np.zeros((2, len(beams), width), np.int64)
    for index, (row, beam) in enumerate(zip(rows, beams, strict=True)):
        for slot, node in enumerate(beam.live):
            assert node.parent
            table[0, index, slot] = row * slots + node.parent.slot
            table[1, index, slot] = node.tokens[-1]
    return torch.from_numpy(table[0]), torch.from_numpy(table[1])
