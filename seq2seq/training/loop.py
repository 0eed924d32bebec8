"""The training loop: updates, validation and saves, on one process or several."""

import logging
import math
import time
from collections.abc import Callable
from pathlib import Path

import torch
import torch.distributed as dist
from torch import nn
from tqdm import tqdm

from seq2seq.checkpoint import Model
from seq2seq.config import DecoderRecord
from seq2seq.errors import TrainingError
from seq2seq.text.tokenizer import PAD
from seq2seq.training.batching import Batch, BatchStream
from seq2seq.training.loss import GUIDED_DECODER, Loss, sample_candidates
from seq2seq.training.optimizer import build_optimizers, set_rates
from seq2seq.training.recipe import Recipe
from seq2seq.training.state import Progress, load_state, save_state

log = logging.getLogger(__name__)

_BAR = "{percentage:3.0f}%|{bar}| {desc}"


class Trainer:
    def __init__(
        self, model: Model, recipe: Recipe, state_file: Path, device: torch.device
    ) -> None:
        self.recipe, self.state_file, self.device = recipe, state_file, device
        self.network = model.network.to(device)
        self.network.dropout.p = recipe.dropout
        self.network.requires_grad_(not recipe.freeze_encoder)
        for name in recipe.decoders:
            for weight in self.network.own_parameters(name).values():
                weight.requires_grad_()
        self.loss = Loss(model, recipe)
        self.optimizers = build_optimizers(self.network, recipe)
        self.progress = Progress(decoders={name: DecoderRecord() for name in recipe.decoders})
        if state_file.exists():
            self.progress = load_state(state_file, self.network, self.optimizers)
            log.info("Resuming at update %d.", self.progress.step)

        self.rank, self.ranks = 0, 1
        self.synced_loss: nn.Module = self.loss
        if dist.is_initialized():
            self.rank, self.ranks = dist.get_rank(), dist.get_world_size()
            self.synced_loss = nn.parallel.DistributedDataParallel(
                self.loss, find_unused_parameters=True
            )
        # bfloat16 needs no loss scaling; older GPUs have only float16, which does.
        cuda = device.type == "cuda"
        old_gpu = cuda and not torch.cuda.is_bf16_supported(including_emulation=False)
        mixed = recipe.mixed_precision and (cuda or torch.cpu.get_capabilities().get("avx512_bf16"))
        half = torch.float16 if old_gpu else torch.bfloat16
        self.precision = half if mixed else torch.float32
        self.autocast = torch.autocast(device.type, half, enabled=bool(mixed))
        self.scaler = torch.amp.GradScaler(device.type, enabled=old_gpu and bool(mixed))

    @property
    def done(self) -> float:
        """The share of the budget that is spent."""
        by_time = self.progress.seconds / 60 / (self.recipe.minutes or math.inf)
        return min(1.0, max(by_time, self.progress.step / (self.recipe.steps or math.inf)))

    def run(self, stream: BatchStream, validate: Callable[[Progress], None]) -> None:
        progress = self.progress
        batches = stream.read(progress.position)
        saved_at = time.monotonic()
        with tqdm(total=1.0, bar_format=_BAR, mininterval=1, disable=self.rank > 0) as bar:
            while self.done < 1:
                started = time.monotonic()
                # Validations come oftener at first, when the model changes fastest.
                due = self.done**0.5 * self.recipe.validations >= len(progress.validations)
                if due and self.rank == 0:
                    validate(progress)
                examples = next(batches)
                if len(examples) >= self.ranks:
                    self._update(Batch.of(examples, self.device))
                progress.seconds += self._agree(time.monotonic() - started)
                if time.monotonic() - saved_at >= self.recipe.save_seconds:
                    self.save()
                    saved_at = time.monotonic()
                bar.set_description_str(self._status(), refresh=False)
                bar.update(self.done - bar.n)
        self.save()
        if self.rank == 0:
            validate(progress)

    def save(self) -> None:
        if self.rank == 0:
            save_state(self.state_file, self.network, self.optimizers, self.progress)

    def _update(self, batch: Batch) -> None:
        recipe, progress = self.recipe, self.progress
        # All randomness follows from the step, so a resumed run repeats an unbroken one.
        seed = recipe.seed * 1_000_003 + progress.step
        torch.manual_seed(seed * self.ranks + self.rank)
        names = self._decoders_in_turn()
        tokens = int((batch.target != PAD).sum())
        vocabulary = self.network.sizes.target_vocabulary
        candidates = sample_candidates(batch.target, vocabulary, recipe.sampled_pieces, seed)

        self.loss.train()
        with self.autocast:
            losses = self.synced_loss(batch.shard(self.rank, self.ranks), names, candidates)
        losses = losses * self.ranks / tokens
        self.network.zero_grad()
        self.scaler.scale(losses.sum()).backward()
        for optimizer in self.optimizers:
            self.scaler.unscale_(optimizer)
        norm = nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        if not (losses.isfinite().all() and (norm.isfinite() or self.scaler.is_enabled())):
            raise TrainingError(
                f"The loss is not finite at update {progress.step + 1}, so training stopped. "
                "Lower learning_rate, or check your decoder's equations."
            )
        set_rates(self.optimizers, recipe, progress.step, self.done)
        with self.autocast:
            for optimizer in self.optimizers:
                self.scaler.step(optimizer)
        self.scaler.update()

        progress.step += 1
        progress.target_tokens += tokens
        for name, loss in zip(names, losses.tolist(), strict=True):
            record = progress.decoders[name]
            record.updates += 1
            record.target_tokens += tokens
            average = progress.train_loss.get(name, loss)
            progress.train_loss[name] = average + (loss - average) / min(record.updates, 20)

    def _decoders_in_turn(self) -> list[str]:
        """All of them or `lexical` alone, so the others always get the same batches."""
        step, share = self.progress.step, self.recipe.others_share
        all_due = int((step + 1) * share) > int(step * share)
        if all_due or GUIDED_DECODER not in self.recipe.decoders:
            return self.recipe.decoders
        return [GUIDED_DECODER]

    def _agree(self, seconds: float) -> float:
        """The first process's clock, so that all of them stop after the same update."""
        if self.ranks == 1:
            return seconds
        shared = torch.tensor(seconds, device=self.device)
        dist.broadcast(shared, 0)
        return shared.item()

    def _status(self) -> str:
        progress = self.progress
        left = tqdm.format_interval(progress.seconds * (1 - self.done) / max(self.done, 1e-9))
        return (
            f"{left} left, update {progress.step}, "
            f"loss {min(progress.train_loss.values(), default=math.nan):.2f}, "
            f"{progress.target_tokens / progress.seconds:.0f} tokens/s"
        )
