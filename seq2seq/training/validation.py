"""Measuring a model as it trains: loss and scores on the dev set, and the probe's attention."""

import dataclasses
import logging

import numpy as np
import torch

from seq2seq.checkpoint import Model
from seq2seq.config import Probe
from seq2seq.evaluation import Evaluator
from seq2seq.text.tokenizer import PAD
from seq2seq.training.batching import Batch, bucket
from seq2seq.training.cleaning import Pair
from seq2seq.training.examples import ExampleMaker
from seq2seq.training.loss import Loss
from seq2seq.training.recipe import Recipe
from seq2seq.training.state import Progress, Validation
from seq2seq.translator import Translator

log = logging.getLogger(__name__)

_SCORED_PAIRS = 300
_PROBE_PIECES = 9  # about as long as a probe should be


class Validator:
    def __init__(self, model: Model, recipe: Recipe, dev: list[Pair], maker: ExampleMaker) -> None:
        self.model, self.recipe = model, recipe
        self.dev = dev[:_SCORED_PAIRS]
        examples = {pair: example for pair in dev if (example := maker.make(pair, 0, None))}
        self.batches = [
            Batch.of(each, torch.device("cpu")) for each in bucket([*examples.values()], 2000)
        ]
        self.probe = recipe.probe or min(
            examples, key=lambda pair: abs(len(examples[pair].source) - _PROBE_PIECES), default=None
        )

    def __call__(self, progress: Progress) -> None:
        network, names = self.model.network, self.recipe.decoders
        device = next(network.parameters()).device
        network.cpu().eval()  # translation runs on the CPU, here as for users
        record = Validation(
            progress.step,
            progress.seconds / 60,
            progress.target_tokens,
            {**progress.train_loss},
            self._losses(),
        )
        translator = Translator([dataclasses.replace(self.model)])  # packs the current weights
        evaluator = Evaluator(translator, self.dev, self.model.config.direction, beam=1)
        for name in names:
            scores = evaluator.run(name).scores
            record.bleu[name], record.chrf[name] = scores.bleu, scores.chrf
            if probe := self.take_probe(translator, name, progress.step):
                record.probes[name] = probe
        network.to(device)
        progress.validations.append(record)
        bleu = ", ".join(f"{name} {score:.1f}" for name, score in record.bleu.items())
        log.info("Update %d, dev BLEU: %s", progress.step, bleu)

    def take_probe(self, translator: Translator, decoder: str, step: int) -> Probe | None:
        """With the translation given, so that the map keeps its shape from first to last."""
        if not self.probe:
            return None
        forced = translator.score(*self.probe, decoder, self.model.config.direction)
        if forced.attention is None:
            return None
        attention = forced.attention.astype(np.float64).round(3).tolist()
        return Probe(step, forced.source_tokens, forced.target_tokens, attention)

    @torch.no_grad()
    def _losses(self) -> dict[str, float]:
        if not self.batches:
            return {}
        loss = Loss(self.model, self.recipe).eval()
        totals = torch.stack([loss(batch, self.recipe.decoders) for batch in self.batches]).sum(0)
        tokens = sum(int((batch.target != PAD).sum()) for batch in self.batches)
        return dict(zip(self.recipe.decoders, (totals / tokens).tolist(), strict=True))
