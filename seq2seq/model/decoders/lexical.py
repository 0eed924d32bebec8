"""The default decoder: attention between two GRUs, with coverage and a short cut for words.

The two GRUs are the conditional GRU of Sennrich et al. 2017, coverage follows Tu et al. 2016,
and the short cut is the lexical module of Nguyen and Chiang 2018.
"""

import torch
from torch import Tensor, nn

from seq2seq.model.decoders.base import Decoder, GRUCell, State, Step
from seq2seq.model.memory import Memory


class LexicalDecoder(Decoder):
    equations = (
        "q = GRU₁(e, h)",
        "a = softmax(q · W m[i] / √H − (u · m[i]) seen[i])",
        "c = Σ a[i] m[i];  seen = seen + a",
        "h = GRU₂(c, q)",
        "r = W_r [h; c; e] + Σ a[i] x[i]",
        "p = softmax(W_o norm(r + FFN(r)))",
    )

    def __init__(
        self, hidden_size: int, output_size: int, *, embedding: nn.Embedding | None = None
    ) -> None:
        super().__init__(hidden_size, output_size, embedding=embedding)
        self.first_gru = GRUCell(hidden_size, hidden_size)
        self.key = nn.Linear(hidden_size, hidden_size, bias=False)  # W
        self.fatigue = nn.Linear(hidden_size, 1)  # u: how soon a source word is used up
        self.second_gru = GRUCell(hidden_size, hidden_size)
        self.combine = nn.Linear(3 * hidden_size, hidden_size)  # W_r
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(hidden_size),
            nn.Linear(hidden_size, 4 * hidden_size),
            nn.ReLU(),
            nn.Linear(4 * hidden_size, hidden_size),
        )
        self.norm = nn.LayerNorm(hidden_size)

    def keys(self, memory: Memory) -> Tensor:
        return self.key(memory.values) / self.key.in_features**0.5

    def start(self, memory: Memory) -> State:
        fatigue = self.fatigue(memory.values).mT  # [B, 1, S]
        return memory.last[:, None], torch.zeros_like(fatigue), fatigue

    def step(self, e: Tensor, state: State, memory: Memory) -> Step:
        h, seen, fatigue = state
        q = self.first_gru(e, h)
        a, c = memory.attend(q @ memory.keys.mT - fatigue * seen)
        h = self.second_gru(c, q)
        return Step((h, seen + a, fatigue), torch.cat([h, c, e], -1), a)

    def readout(self, features: Tensor, attention: Tensor | None, memory: Memory) -> Tensor:
        assert attention is not None
        r = self.combine(features) + attention @ memory.words
        return self.norm(r + self.feed_forward(r))
