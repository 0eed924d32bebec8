"""The encoded source, as a decoder reads it."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor


class Memory(NamedTuple):
    values: Tensor  # [B, S, H] the encoder's outputs, m
    keys: Tensor  # [B, S, ·] what the decoder made of them, once for the sentence
    words: Tensor  # [B, S, H] the encoder's inputs
    last: Tensor  # [B, H] the encoder's last state
    mask: Tensor  # [B, 1, S] true where attention may go

    @classmethod
    def of(
        cls, values: Tensor, last: Tensor, mask: Tensor, words: Tensor | None = None
    ) -> "Memory":
        """From what `EncoderRNN` returns and a mask [B, S] of the real positions."""
        return cls(values, values, values if words is None else words, last, mask[:, None])

    def attend(self, scores: Tensor) -> tuple[Tensor, Tensor]:
        """Scores [B, K, S] to weights a [B, K, S] and the context Σ a[i] m[i], [B, K, H]."""
        weights = torch.where(self.mask, scores, -torch.inf).softmax(-1)
        return weights, weights @ self.values

    def select(self, rows: Tensor) -> "Memory":
        return Memory(*(tensor.index_select(0, rows) for tensor in self))

    def focus(self, positions: Sequence[int | None]) -> "Memory":
        """The same memory, with all of a row's attention forced onto its position, if any."""
        if positions.count(None) == len(positions):
            return self
        mask = self.mask.clone()
        for row, position in enumerate(positions):
            if position is not None:
                mask[row] = torch.arange(mask.size(-1)) == position
        return self._replace(mask=mask)
