"""Multiplicative attention, after the GRU (Luong et al. 2015, section 3.1, "general")."""

import torch
from torch import Tensor, nn

from seq2seq.model.decoders.base import Decoder, GRUCell, State, Step
from seq2seq.model.memory import Memory


class LuongDecoder(Decoder):
    equations = (
        "h = GRU(e, h)",
        "a = softmax(h · W m[i])",
        "c = Σ a[i] m[i]",
        "p = softmax(W_o tanh(W_c [h; c]))",
    )

    def __init__(
        self, hidden_size: int, output_size: int, *, embedding: nn.Embedding | None = None
    ) -> None:
        super().__init__(hidden_size, output_size, embedding=embedding)
        self.gru = GRUCell(hidden_size, hidden_size)
        self.key = nn.Linear(hidden_size, hidden_size, bias=False)
        self.combine = nn.Linear(2 * hidden_size, hidden_size)  # W_c

    def keys(self, memory: Memory) -> Tensor:
        # W is stored √H times too large, so that the softmax does not start out saturated.
        return self.key(memory.values) / self.key.in_features**0.5

    def step(self, e: Tensor, state: State, memory: Memory) -> Step:
        (h,) = state
        h = self.gru(e, h)
        a, c = memory.attend(h @ memory.keys.mT)
        return Step((h,), torch.cat([h, c], -1), a)

    def readout(self, features: Tensor, attention: Tensor | None, memory: Memory) -> Tensor:
        return torch.tanh(self.combine(features))
