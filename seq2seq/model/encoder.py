"""The encoder that every decoder of a direction reads."""

import torch
from torch import Tensor, nn

from seq2seq.text.tokenizer import PAD


class EncoderRNN(nn.Module):
    """An embedding and a GRU. With the defaults, this is the tutorial's encoder.

    A deeper or two-way encoder adds each layer's output to its input and normalises the sum,
    and its last state reaches the decoders through a bridge.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        layers: int = 1,
        bidirectional: bool = False,
        gru_size: int | None = None,
    ) -> None:
        super().__init__()
        gru_size = gru_size or hidden_size
        state_size = gru_size * (2 if bidirectional else 1)
        plain = layers == 1 and not bidirectional and gru_size == hidden_size
        self.embedding = nn.Embedding(input_size, hidden_size)
        self.layers = nn.ModuleList(
            EncoderLayer(hidden_size, gru_size, bidirectional, residual=not plain)
            for _ in range(layers)
        )
        self.bridge = (
            nn.Identity() if plain else nn.Sequential(nn.Linear(state_size, hidden_size), nn.Tanh())
        )

    def forward(self, src: Tensor, embedded: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Ids [B, S], padded on the right, to outputs m [B, S, H] and the last state [B, H].

        `embedded` [B, S, H] replaces the embedding of `src`, for a caller that adds to it.
        """
        m = self.embedding(src) if embedded is None else embedded
        lengths = (src != PAD).sum(1)
        for layer in self.layers:
            m, last = layer(m, lengths)
        return m, self.bridge(last)


class EncoderLayer(nn.Module):
    # Two one-way GRUs over padded rows train faster on a CPU than one packed, two-way GRU.
    def __init__(self, size: int, gru_size: int, bidirectional: bool, residual: bool) -> None:
        super().__init__()
        self.rightward = nn.GRU(size, gru_size, batch_first=True)
        self.leftward = nn.GRU(size, gru_size, batch_first=True) if bidirectional else None
        self.merge = nn.Linear(gru_size * (1 + bidirectional), size) if residual else None
        self.norm = nn.LayerNorm(size) if residual else nn.Identity()

    def forward(self, x: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        rows = torch.arange(len(x), device=x.device)
        states, _ = self.rightward(x)  # [B, S, gru_size]
        last = states[rows, lengths - 1]
        if self.leftward is not None:
            leftward, _ = self.leftward(_reverse(x, lengths))
            leftward = _reverse(leftward, lengths)
            states = torch.cat([states, leftward], -1)
            last = torch.cat([last, leftward[:, 0]], -1)
        if self.merge is not None:
            states = x + self.merge(states)
        return self.norm(states), last


def _reverse(x: Tensor, lengths: Tensor) -> Tensor:
    """Reverse each row's real positions, so that its padding still comes last."""
    batch, width, _ = x.shape
    positions = (lengths[:, None] - 1 - torch.arange(width, device=x.device)) % width
    positions = positions + width * torch.arange(batch, device=x.device)[:, None]
    return x.flatten(0, 1).index_select(0, positions.flatten()).view(x.shape)
