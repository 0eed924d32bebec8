"""Scoring decoders on pairs: BLEU and chrF with intervals, by length, and the worst sentences."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.metrics.base import Metric

from seq2seq.config import LengthScores, Scores
from seq2seq.errors import InputError
from seq2seq.files.pairs import Pair, file_languages, read_pairs
from seq2seq.limits import DEFAULT_BEAM
from seq2seq.text.normalize import is_spaced
from seq2seq.translator import Translator

_RESAMPLES = 1000
_LENGTH_EDGES = [5, 8, 11, 15, 20, 30, 45, 70]  # the longest source of each band
_SMALLEST_BAND = 20  # sentences; a band with fewer joins its neighbour


class Scored(NamedTuple):
    source: str
    reference: str
    translation: str
    chrf: float
    confidence: float


@dataclass(frozen=True)
class Evaluation:
    scores: Scores
    bleu: "Statistics"
    chrf: "Statistics"
    sentences: list[Scored]

    def worst(self, count: int) -> list[Scored]:
        return sorted(self.sentences, key=lambda sentence: sentence.chrf)[:count]

    def to_dict(self, worst: int) -> dict[str, Any]:
        return {
            **msgspec.to_builtins(self.scores),
            "bleu_interval": self.bleu.interval(),
            "chrf_interval": self.chrf.interval(),
            "worst": [sentence._asdict() for sentence in self.worst(worst)],
        }


@dataclass
class Evaluator:
    translator: Translator
    pairs: Sequence[Pair]
    direction: str
    beam: int = DEFAULT_BEAM

    @classmethod
    def of_file(
        cls,
        translator: Translator,
        path: Path,
        direction: str | None,
        beam: int,
        limit: int | None = None,
    ) -> "Evaluator":
        """With no `direction`, the model's first that the file has, whatever its column order."""
        found = [] if direction else file_languages(path)
        fitting = (each for each in translator.directions if set(each.split("-")) <= set(found))
        config = translator.model(direction or next(fitting, translator.directions[0])).config
        pairs = read_pairs(path, (config.source, config.target), whole=True, limit=limit)
        if not pairs:
            raise InputError(f"{path.name} has no pairs in it.")
        return cls(translator, pairs, config.direction, beam)

    def translate(self, decoder: str, batch_size: int = 1000) -> Iterator[list[tuple[str, float]]]:
        """Batches of translations, each with its least confident sentence's confidence."""
        for start in range(0, len(self.pairs), batch_size):
            sources = [source for source, _ in self.pairs[start : start + batch_size]]
            yield [
                (result.text, min((each.confidence for each in result.sentences), default=0.0))
                for result in self.translator.translate_many(
                    sources, decoder, self.direction, self.beam
                )
            ]

    def run(self, decoder: str) -> Evaluation:
        return self.score([output for batch in self.translate(decoder) for output in batch])

    def score(self, outputs: Sequence[tuple[str, float]]) -> Evaluation:
        source, target = self.direction.split("-")
        texts, references = [text for text, _ in outputs], [pair[1] for pair in self.pairs]
        tokenize = {"zh": "zh", "ja": "char"}.get(target, "13a")
        bleu = Statistics(BLEU(tokenize=tokenize, force=True), texts, references)
        chrf = Statistics(CHRF(), texts, references)
        lengths = [len(pair[0].split() if is_spaced(source) else pair[0]) for pair in self.pairs]
        by_length = [
            LengthScores(
                min(lengths[row] for row in rows),
                max(lengths[row] for row in rows),
                len(rows),
                bleu.score(rows),
                chrf.score(rows),
            )
            for rows in _bands(lengths)
        ]
        signatures = [str(each.metric.get_signature()) for each in (bleu, chrf)]
        rows = range(len(texts))
        scores = Scores(
            len(texts), self.beam, bleu.score(rows), chrf.score(rows), signatures, by_length
        )
        sentences = [
            Scored(*pair, text, chrf.score([row]), confidence)
            for row, (pair, (text, confidence)) in enumerate(zip(self.pairs, outputs, strict=True))
        ]
        return Evaluation(scores, bleu, chrf, sentences)


def sentence_chrf(translation: str, reference: str) -> float:
    return float(CHRF().sentence_score(translation, [reference]).score)


class Statistics:
    """A metric's counts for each sentence, taken once. Any subset's score is a sum away.

    sacreBLEU's own bootstrap holds every resample at once: gigabytes, for a large file.
    """

    def __init__(self, metric: Metric, texts: list[str], references: list[str]) -> None:
        self.metric = metric
        self.counts = np.array(metric._extract_corpus_statistics(texts, [references]), np.float64)

    def score(self, rows: Sequence[int]) -> float:
        return self._from_sums(self.counts[list(rows)].sum(0))

    def interval(self) -> tuple[float, float]:
        """95%, by bootstrap."""
        rng, size = np.random.default_rng(0), len(self.counts)
        scores = [
            self._from_sums(
                np.bincount(rng.integers(size, size=size), minlength=size) @ self.counts
            )
            for _ in range(_RESAMPLES)
        ]
        low, high = np.percentile(scores, [2.5, 97.5])
        return round(float(low), 2), round(float(high), 2)

    def _from_sums(self, sums: Any) -> float:
        return round(
            float(self.metric._compute_score_from_stats(sums.astype(int).tolist()).score), 2
        )


def _bands(lengths: Sequence[int]) -> list[list[int]]:
    by_edge: list[list[int]] = [[] for _ in range(len(_LENGTH_EDGES) + 1)]
    for row, length in enumerate(lengths):
        by_edge[bisect.bisect_left(_LENGTH_EDGES, length)].append(row)
    bands: list[list[int]] = []
    for rows in filter(None, by_edge):
        if bands and min(len(rows), len(bands[-1])) < _SMALLEST_BAND:
            bands[-1] += rows
        else:
            bands.append(rows)
    return bands
