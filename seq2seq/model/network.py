"""One direction's weights: an encoder, and the decoders that read it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

from seq2seq.config import Architecture
from seq2seq.model.decoders.base import Decoder
from seq2seq.model.encoder import EncoderRNN
from seq2seq.model.memory import Memory
from seq2seq.text.tokenizer import PAD


class Source(NamedTuple):
    ids: Tensor  # [B, S]
    glosses: Tensor  # [B, S, G] target pieces that the dictionary suggests


class Network(nn.Module):
    def __init__(
        self, sizes: Architecture, decoders: Mapping[str, type[Decoder]], dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.sizes = sizes
        size = sizes.hidden_size
        self.encoder = EncoderRNN(
            sizes.source_vocabulary,
            size,
            sizes.encoder_layers,
            sizes.bidirectional,
            sizes.encoder_size,
        )
        self.shared = SharedEmbeddings(sizes) if sizes.tied else None
        self.dropout = nn.Dropout(dropout)
        self.decoders: dict[str, Decoder] = {}
        for name, decoder_class in decoders.items():
            self.add_decoder(name, decoder_class)

    def add_decoder(self, name: str, decoder_class: type[Decoder]) -> None:
        self.decoders[name] = decoder_class.build(
            self.sizes.hidden_size,
            self.sizes.target_vocabulary,
            self.sizes.max_length,
            self.shared.target if self.shared else None,
        )
        self.add_module(f"decoder_{name}", self.decoders[name])

    def own_parameters(self, name: str) -> dict[str, nn.Parameter]:
        """A decoder's weights, less the embedding that it shares."""
        shared = self.shared.target.weight if self.shared else None
        return {key: p for key, p in self.decoders[name].named_parameters() if p is not shared}

    def encode(self, source: Source, styles: Tensor | None = None) -> Memory:
        words = self.encoder.embedding(source.ids)
        if self.shared:
            words = self.shared(words, source.glosses, styles)
        words = self.dropout(words)
        values, last = self.encoder(source.ids, words)
        return Memory.of(values, last, source.ids != PAD, words)


class SharedEmbeddings(nn.Module):
    """The target embedding, and what it and a corpus's style add to the encoder's input."""

    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.target = nn.Embedding(sizes.target_vocabulary, sizes.hidden_size)
        # Style 0 stays zero and is the one that translation uses. The others absorb the habits
        # of corpora that we learn from but do not want to sound like.
        self.style = nn.Embedding(sizes.styles, sizes.hidden_size, padding_idx=0)
        nn.init.zeros_(self.style.weight)

    def forward(self, words: Tensor, glosses: Tensor, styles: Tensor | None) -> Tensor:
        ranks = torch.arange(glosses.size(-1), device=glosses.device)
        weights = F.normalize((glosses != PAD) / (ranks + 3.0), dim=-1)  # first senses count most
        pooled = F.embedding_bag(
            glosses.flatten(0, 1),
            self.target.weight,
            per_sample_weights=weights.flatten(0, 1),
            mode="sum",
            padding_idx=PAD,
        )
        words = 0.7 * words + 0.5 * pooled.view(words.shape)  # about unit variance again
        return words if styles is None else words + self.style(styles)[:, None]


def pad(rows: Sequence[Sequence[int] | NDArray[np.uint16]]) -> Tensor:
    """Rows of unequal length as one tensor, padded on the right."""
    shape = (len(rows), max(map(len, rows)), *np.shape(rows[0])[1:])
    padded = np.full(shape, PAD, np.int64)
    for index, row in enumerate(rows):
        padded[index, : len(row)] = row
    return torch.from_numpy(padded)
