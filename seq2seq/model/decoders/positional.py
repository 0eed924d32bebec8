"""Attention over positions: the tutorial's second decoder."""

import torch
from torch import Tensor, nn

from seq2seq.model.decoders.base import Decoder, GRUCell, State, Step
from seq2seq.model.memory import Memory


class AttnDecoderRNN(Decoder):
    """Scores each source position from the query e and the key h, without looking at m."""

    equations = (
        "a = softmax(W_a [e; h])",
        "c = Σ a[i] m[i]",
        "h = GRU(relu(W_c [e; c]), h)",
        "p = softmax(W_o h)",
    )

    def __init__(
        self,
        hidden_size: int,
        output_size: int,
        dropout_p: float = 0.1,
        max_length: int = 96,
        *,
        embedding: nn.Embedding | None = None,
    ) -> None:
        super().__init__(hidden_size, output_size, embedding=embedding)
        self.max_length = max_length
        self.dropout = nn.Dropout(dropout_p)
        self.attn = nn.Linear(2 * hidden_size, max_length)  # W_a
        self.attn_combine = nn.Linear(2 * hidden_size, hidden_size)  # W_c
        self.gru = GRUCell(hidden_size, hidden_size)

    @classmethod
    def build(
        cls, hidden_size: int, output_size: int, max_length: int, embedding: nn.Embedding | None
    ) -> Decoder:
        return cls(hidden_size, output_size, max_length=max_length, embedding=embedding)

    def step(self, e: Tensor, state: State, memory: Memory) -> Step:
        (h,) = state
        length = memory.values.size(1)
        if length > self.max_length:
            raise ValueError(f"The source has {length} tokens; max_length is {self.max_length}.")
        e = self.dropout(e)
        a, c = memory.attend(self.attn(torch.cat([e, h], -1))[..., :length])
        h = self.gru(self.attn_combine(torch.cat([e, c], -1)).relu(), h)
        return Step((h,), h, a)
