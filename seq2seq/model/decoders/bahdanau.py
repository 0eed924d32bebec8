"""Additive attention, before the GRU (Bahdanau et al. 2015, section 3.1 and appendix A)."""

import torch
from torch import Tensor, nn

from seq2seq.model.decoders.base import Decoder, GRUCell, State, Step
from seq2seq.model.memory import Memory


class BahdanauDecoder(Decoder):
    equations = (
        "a = softmax(v · tanh(W h + U m[i]))",
        "c = Σ a[i] m[i]",
        "h = GRU([e; c], h)",
        "p = softmax(W_o tanh(W_r [h; c; e]))",
    )

    def __init__(
        self, hidden_size: int, output_size: int, *, embedding: nn.Embedding | None = None
    ) -> None:
        super().__init__(hidden_size, output_size, embedding=embedding)
        attention_size = hidden_size // 2
        self.query = nn.Linear(hidden_size, attention_size, bias=False)  # W
        self.key = nn.Linear(hidden_size, attention_size)  # U
        self.energy = nn.Linear(attention_size, 1, bias=False)  # v
        self.gru = GRUCell(2 * hidden_size, hidden_size)
        self.combine = nn.Linear(3 * hidden_size, hidden_size)  # W_r

    def keys(self, memory: Memory) -> Tensor:
        return self.key(memory.values)

    def step(self, e: Tensor, state: State, memory: Memory) -> Step:
        (h,) = state
        hidden = torch.tanh(self.query(h)[:, :, None] + memory.keys[:, None])  # [B, K, S, H/2]
        a, c = memory.attend(self.energy(hidden).squeeze(-1))
        h = self.gru(torch.cat([e, c], -1), h)
        return Step((h,), torch.cat([h, c, e], -1), a)

    def readout(self, features: Tensor, attention: Tensor | None, memory: Memory) -> Tensor:
        return torch.tanh(self.combine(features))
