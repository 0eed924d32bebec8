"""Local attention (Luong et al. 2015, section 3.2): look only near a position that we predict."""

import torch
from torch import Tensor, nn

from seq2seq import Decoder, GRUCell, Memory, Step


class LocalDecoder(Decoder):
    equations = (
        "h = GRU(e, h)",
        "t = S sigmoid(v · h)",
        "a = softmax(h · W m[i] − (i − t)² / 2σ²)",
        "p = softmax(W_o norm(W_c [h; c; e]))",
    )

    def __init__(
        self, hidden_size: int, output_size: int, *, embedding: nn.Embedding | None = None
    ) -> None:
        super().__init__(hidden_size, output_size, embedding=embedding)
        self.gru = GRUCell(hidden_size, hidden_size)
        self.key = nn.Linear(hidden_size, hidden_size, bias=False)  # W
        self.position = nn.Linear(hidden_size, 1)  # v
        self.combine = nn.Sequential(
            nn.Linear(3 * hidden_size, hidden_size), nn.LayerNorm(hidden_size)
        )

    def keys(self, memory: Memory) -> Tensor:
        return self.key(memory.values) / self.key.in_features**0.5

    def step(self, e: Tensor, state: tuple[Tensor, ...], memory: Memory) -> Step:
        h = self.gru(e, state[0])  # [B, K, H]
        length = memory.mask.sum(-1, keepdim=True)  # [B, 1, 1]
        centre = length * self.position(h).sigmoid()  # [B, K, 1]
        distance = torch.arange(memory.mask.size(-1), device=h.device) - centre  # [B, K, S]
        a, c = memory.attend(h @ memory.keys.mT - 2 * (distance / (2 + length / 2)) ** 2)
        return Step((h,), self.combine(torch.cat([h, c, e], -1)), a)
