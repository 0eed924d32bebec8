"""The interface of a decoder, and the parts that all of them share."""

from typing import ClassVar, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from seq2seq.model.memory import Memory

State = tuple[Tensor, ...]  # each [B, K, ·]; the first is h


class Step(NamedTuple):
    state: State
    features: Tensor  # [B, K, ·] what `readout` needs
    attention: Tensor | None  # [B, K, S]


class Decoder(nn.Module):
    """A decoder writes `step`, and `keys`, `start` and `readout` where the defaults won't do.

    Training, search and inspection all run these same methods. `readout` is apart from `step`
    because nothing feeds back from it, so training runs it once over all steps.
    """

    equations: ClassVar[tuple[str, ...]] = ()  # one step, for the page

    def __init__(
        self, hidden_size: int, output_size: int, *, embedding: nn.Embedding | None = None
    ) -> None:
        """With a shared `embedding`, the output layer W_o is factored through it."""
        super().__init__()
        self.embedding = embedding or nn.Embedding(output_size, hidden_size)
        self.output = OutputLayer(hidden_size, output_size, embedding)

    @classmethod
    def build(
        cls, hidden_size: int, output_size: int, max_length: int, embedding: nn.Embedding | None
    ) -> "Decoder":
        """How a checkpoint makes this decoder."""
        return cls(hidden_size, output_size, embedding=embedding)

    def keys(self, memory: Memory) -> Tensor:
        """Whatever attention needs of the source that is the same at every step."""
        return memory.values

    def start(self, memory: Memory) -> State:
        return (memory.last[:, None],)

    def step(self, e: Tensor, state: State, memory: Memory) -> Step:
        """Advance by one token, whose embedding is e [B, K, H]."""
        raise NotImplementedError

    def readout(self, features: Tensor, attention: Tensor | None, memory: Memory) -> Tensor:
        """The vector [B, K, H] that the output layer turns into the next token's scores."""
        return features

    def prepare(self, memory: Memory) -> tuple[Memory, State]:
        return memory._replace(keys=self.keys(memory)), self.start(memory)

    def predict(self, tokens: Tensor, state: State, memory: Memory) -> tuple[Tensor, Step]:
        """Previous tokens [B, K] to the next one's log-probabilities [B, K, V]."""
        step = self.step(self.embedding(tokens), state, memory)
        logits = self.output(self.readout(step.features, step.attention, memory))
        return logits.log_softmax(-1), step

    def unroll(self, trg_input: Tensor, memory: Memory) -> tuple[Tensor, Tensor | None]:
        """Teacher forcing: tokens [B, T] to readouts [B, T, H] and attention [B, T, S]."""
        memory, state = self.prepare(memory)
        features, rows = [], []
        for e in self.embedding(trg_input).split(1, dim=1):
            state, feature, row = self.step(e, state, memory)
            features.append(feature)
            if row is not None:
                rows.append(row)
        attention = torch.cat(rows, 1) if rows else None
        return self.readout(torch.cat(features, 1), attention, memory), attention

    def forward(self, trg_input: Tensor, memory: Memory) -> tuple[Tensor, Tensor | None]:
        """Teacher forcing: tokens [B, T] to log-probabilities [B, T, V] and attention."""
        readouts, attention = self.unroll(trg_input, memory)
        return self.output(readouts).log_softmax(-1), attention


class GRUCell(nn.GRUCell):
    """torch's GRU cell, over [B, K, ·]."""

    def forward(self, x: Tensor, h: Tensor) -> Tensor:  # type: ignore[override]
        return super().forward(x.flatten(0, 1), h.flatten(0, 1)).view(h.shape)


class OutputLayer(nn.Module):
    """W_o: a matrix of its own or, tied to an embedding E, the product E P."""

    def __init__(self, hidden_size: int, output_size: int, tied: nn.Embedding | None) -> None:
        super().__init__()
        self.table = tied or nn.Linear(hidden_size, output_size, bias=False)
        self.project = nn.Linear(hidden_size, hidden_size, bias=False) if tied else nn.Identity()
        self.scale = 2 / hidden_size**0.5 if tied else 1.0  # embeddings have unit variance
        self.bias = nn.Parameter(torch.zeros(output_size))

    def forward(self, x: Tensor, ids: Tensor | None = None) -> Tensor:
        """Logits of every piece, or only of `ids`."""
        weight: Tensor = self.table.weight
        bias: Tensor = self.bias
        if ids is not None:
            weight, bias = weight.index_select(0, ids), bias[ids]
        return F.linear(self.hidden(x), weight, bias)

    def hidden(self, x: Tensor) -> Tensor:
        return self.project(x) * self.scale
