"""The encoded source, as a decoder reads it."""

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
    def of(cls, values: Tensor, last: Tensor, mask: Tensor, words: Tensor | None = None) -> "Memory":
        """From what `EncoderRNN` returns and a mask [B, S] of the real positions."""
        return cls(values, values, values if words is None else words, last, mask[:, None])

    def attend(self, scores: Tensor) -> tuple[Tensor, Tensor]:
        """Scores [B, K, S] to weights a [B, K, S] and the context Σ a[i] m[i], [B, K, H]."""
        weights = torch.where(self.mask, scores, -torch.inf).softmax(-1)
        return weights, weights @ self.values

    def select(self, rows: Tensor) -> "Memory":
        return Memory(*(tensor[rows] for tensor in self))

    def focus(self, position: int) -> "Memory":
        """The same memory, with all attention forced onto one source position."""
        mask = torch.zeros_like(self.mask)
        mask[..., position] = True
        return self._replace(mask=mask)
