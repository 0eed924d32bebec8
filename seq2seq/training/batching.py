"""An endless, repeatable stream of batches of similar length."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from seq2seq.errors import TrainingError
from seq2seq.model.network import Source, pad
from seq2seq.training.cleaning import Pair
from seq2seq.training.examples import Example, ExampleMaker
from seq2seq.training.variations import clauses, join, with_list, with_name

_POOL = 20_000  # pairs that are encoded and sorted together


class Part(NamedTuple):
    pairs: list[Pair]
    weight: float  # how many times a pass shows each pair
    style: int


class Batch(NamedTuple):
    source: Source
    target: Tensor  # [B, T]
    styles: Tensor  # [B]

    @classmethod
    def of(cls, examples: Sequence[Example], device: torch.device) -> "Batch":
        sources, glosses, targets, styles = zip(*examples, strict=True)
        return cls(
            Source(pad(sources).to(device), pad(glosses).to(device)),
            pad(targets).to(device),
            torch.tensor(styles, device=device),
        )

    def shard(self, rank: int, count: int) -> "Batch":
        rows = slice(rank, None, count)
        source = Source(self.source.ids[rows], self.source.glosses[rows])
        return Batch(source, self.target[rows], self.styles[rows])


@dataclass
class Position:
    """Where the stream stands. The same position always gives the same batches."""

    epoch: int = 0
    pool: int = 0
    batch: int = 0


@dataclass
class BatchStream:
    parts: list[Part]
    maker: ExampleMaker
    batch_tokens: int
    seed: int
    augment: bool
    names: Sequence[Pair] = ()

    def read(self, position: Position) -> Iterator[list[Example]]:
        """Batches from `position` on, which always points at the one that comes next."""
        while True:
            order = self._shuffled_pass(position.epoch)
            while position.pool * _POOL < len(order):
                rng = random.Random(f"{self.seed}/{position.epoch}/{position.pool}")
                examples = self._examples(order[position.pool * _POOL :][:_POOL], rng)
                if not examples and position.pool == 0:
                    raise TrainingError("No pair fits the model's length and vocabulary.")
                batches = bucket(examples, self.batch_tokens)
                rng.shuffle(batches)
                for batch in batches[position.batch :]:
                    position.batch += 1
                    yield batch
                position.pool, position.batch = position.pool + 1, 0
            position.epoch, position.pool = position.epoch + 1, 0

    def _shuffled_pass(self, epoch: int) -> list[tuple[Pair, int]]:
        rng = random.Random(f"{self.seed}/{epoch}")
        order = [
            (pair, part.style)
            for part in self.parts
            for pair in part.pairs
            for _ in range(int(part.weight + rng.random()))
        ]
        rng.shuffle(order)
        return order

    def _examples(self, pool: list[tuple[Pair, int]], rng: random.Random) -> list[Example]:
        if self.augment:
            examples = (self.maker.make(*each, rng) for each in self._varied(pool, rng))
        else:
            examples = (self.maker.make(*each, None) for each in pool)
        return list(filter(None, examples))

    def _varied(
        self, pool: list[tuple[Pair, int]], rng: random.Random
    ) -> Iterator[tuple[Pair, int]]:
        vocabulary, senses = self.maker.vocabulary, self.maker.senses
        languages = vocabulary.source.language, vocabulary.target.language
        words = [pair for pair, _ in pool if pair[0] in senses and len(pair[0]) > 1]
        waiting: dict[int, Pair] = {}
        for pair, style in pool:
            if words and rng.random() < 0.1:
                pair = with_list(pair, words, senses, languages, rng)
            if self.names and rng.random() < 0.15:
                pair = with_name(pair, self.names, senses, rng)
            if pair[1][-1] in ".。" and rng.random() < 0.18:
                first = waiting.pop(style, None)
                pair = join(first, pair, languages, rng) if first else pair
                if not first or rng.random() < 0.3:
                    waiting[style] = pair
                    continue
            for part in clauses(pair, senses) if rng.random() < 0.3 else [pair]:
                yield part, style


def bucket(examples: Sequence[Example], batch_tokens: int) -> list[list[Example]]:
    """Batches of about `batch_tokens` target tokens, with little padding on either side."""

    def key(example: Example) -> tuple[int, int]:
        # Bands of target length, with source length running up and down in turn.
        band = (
            len(example.target) // 2 if len(example.target) < 20 else 5 + len(example.target) // 4
        )
        return band, len(example.source) * (-1) ** band

    batches: list[list[Example]] = []
    tokens = batch_tokens
    for example in sorted(examples, key=key):
        if tokens >= batch_tokens:
            batches.append([])
            tokens = 0
        batches[-1].append(example)
        tokens += len(example.target)
    return batches
