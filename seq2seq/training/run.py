"""A training run, from a recipe to a finished checkpoint. Running it again resumes it."""

import hashlib
import logging
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import torch
import torch.distributed as dist
from tqdm.contrib.logging import logging_redirect_tqdm

from seq2seq import atomic, card, checkpoint, sources
from seq2seq.checkpoint import Model
from seq2seq.config import TrainingRun
from seq2seq.errors import InputError, TrainingError
from seq2seq.model.decoders import DECODERS, decoder_classes
from seq2seq.model.decoders.base import Decoder
from seq2seq.training import reports
from seq2seq.training.batching import BatchStream
from seq2seq.training.corpus import Corpus, choose_languages, read_corpus, report_unfit
from seq2seq.training.examples import ExampleMaker
from seq2seq.training.loop import Trainer
from seq2seq.training.processes import join_processes
from seq2seq.training.recipe import Recipe
from seq2seq.training.start import continued_model, new_model
from seq2seq.training.state import Progress
from seq2seq.training.validation import Validator
from seq2seq.translator import Translator

log = logging.getLogger(__name__)


def train(recipe: Recipe, out: Path, decoder_files: Sequence[str] = ()) -> Path:
    """Returns the finished direction's folder, inside `out`."""
    classes = decoder_classes(decoder_files)
    start = sources.locate(recipe.start, None, classes)[0] if recipe.start else None
    base = Translator(checkpoint.load_all(start, classes)) if start else None
    languages = choose_languages(recipe, base.directions if base else [])
    parent = base.model("-".join(languages)) if base else None
    recipe = msgspec.structs.replace(recipe, decoders=_decoders(recipe, classes, parent))
    folder = out / "-".join(languages)
    if folder.exists() or (out / "config.json").exists():
        raise TrainingError(f"{out} already holds a finished model. Choose another --out.")
    if out.resolve().is_relative_to(sources.PACKAGED):
        raise TrainingError("The packaged weights are never written to. Choose another --out.")
    corpus = read_corpus(recipe, languages)
    work = folder.with_suffix(".unfinished")

    with (
        join_processes(work) as (leader, device),
        logging_redirect_tqdm([logging.getLogger("seq2seq")]),
    ):
        if leader:
            _check_same_run(work, recipe, corpus)
            if not (work / "start").exists():
                torch.manual_seed(recipe.seed)
                chosen = {name: classes[name] for name in recipe.decoders}
                first = (
                    continued_model(parent, recipe, corpus, chosen)
                    if parent
                    else new_model(recipe, languages, corpus, chosen)
                )
                checkpoint.save(first, work / "start")
        if dist.is_initialized():
            dist.barrier()
        model = checkpoint.load(work / "start", classes)
        progress = _fit(model, recipe, corpus, work, device)
        if leader:
            _record(model, recipe, corpus, progress, device)
            _finish(model, progress, folder)
    if leader:
        shutil.rmtree(work)
    return folder


def _decoders(
    recipe: Recipe, classes: Mapping[str, type[Decoder]], parent: Model | None
) -> list[str]:
    """The recipe's and the user's own. If neither names any: all that the start has."""
    inherited = list(parent.config.decoders) if parent else []
    own = [name for name in classes if name not in [*DECODERS, *inherited]]
    if recipe.freeze_encoder and not (parent and (own or recipe.decoders)):
        raise InputError("A frozen encoder needs a model to start from, and a --decoder-file.")
    for name in recipe.decoders:
        if name not in classes:
            raise InputError(f"No decoder {name!r}. Choose from {', '.join(classes)}.")
    usual = [] if recipe.freeze_encoder else inherited or list(DECODERS)
    return list(dict.fromkeys([*(recipe.decoders or usual), *own]))


def _check_same_run(work: Path, recipe: Recipe, corpus: Corpus) -> None:
    """Saved state fits only the same model and data. Budgets and rates may change."""
    pairs = hashlib.sha256(msgspec.json.encode(corpus.pairs)).hexdigest()
    identity = {"pairs": pairs} | {
        key: msgspec.to_builtins(getattr(recipe, key))
        for key in ("architecture", "decoders", "freeze_encoder", "optimizer", "seed", "start")
    }
    path = work / "run.json"
    if path.exists():
        saved = msgspec.json.decode(path.read_bytes())
        if changed := [key for key, value in saved.items() if identity.get(key) != value]:
            raise TrainingError(
                f"{work} is a run with other settings ({', '.join(changed)}). "
                "Repeat its command to resume it, or choose another --out."
            )
    atomic.write_bytes(path, msgspec.json.encode(identity))
    for leftover in work.glob(".*.partial"):
        shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()


def _fit(
    model: Model, recipe: Recipe, corpus: Corpus, work: Path, device: torch.device
) -> Progress:
    senses = corpus.dictionary.senses if corpus.dictionary else {}
    maker = ExampleMaker(model.vocabulary, senses, model.config.architecture.max_length)
    report_unfit(corpus, maker)
    trainer = Trainer(model, recipe, work / "state.safetensors", device)
    validator = Validator(model, recipe, corpus.dev, maker)

    def validate(progress: Progress) -> None:
        validator(progress)
        atomic.write_bytes(work / reports.METRICS_FILE, reports.metrics_log(progress.validations))

    names = corpus.dictionary.names if corpus.dictionary else []
    stream = BatchStream(
        corpus.parts, maker, recipe.batch_tokens, recipe.seed, recipe.augment, names
    )
    trainer.run(stream, validate)
    return trainer.progress


def _record(
    model: Model, recipe: Recipe, corpus: Corpus, progress: Progress, device: torch.device
) -> None:
    """Add this run to the model's account of itself."""
    config = model.config
    earlier_steps = sum(run.updates for run in config.training)
    for name, budget in progress.decoders.items():
        record = config.decoders[name]
        record.updates += budget.updates
        record.target_tokens += budget.target_tokens
        record.scores = {}
        probes = [each.probes[name] for each in progress.validations if name in each.probes]
        if probes:
            kept = [
                x for x in model.probes.get(name, []) if x.source_tokens == probes[0].source_tokens
            ]
            later = [msgspec.structs.replace(x, step=x.step + earlier_steps) for x in probes]
            model.probes[name] = kept + later[bool(kept) :]
    where = (
        torch.cuda.get_device_name(device)
        if device.type == "cuda"
        else f"CPU × {torch.get_num_threads()}"
    )
    minutes = round(progress.seconds / 60, 1)
    config.training.append(
        TrainingRun(recipe.name, minutes, where, progress.step, len(corpus.pairs))
    )
    used = [part.credit for name, part in recipe.corpus.items() if recipe.weights.get(name, 1)]
    config.credits = list(dict.fromkeys(filter(None, [*config.credits, *used, *recipe.credits])))
    config.notes = list(dict.fromkeys([*config.notes, *recipe.notes]))
    config.license = recipe.license or config.license


def _finish(model: Model, progress: Progress, folder: Path) -> None:
    validations = progress.validations
    extras = {
        reports.METRICS_FILE: reports.metrics_log(validations),
        reports.CURVES_FILE: reports.curves(validations),
    }
    checkpoint.save(model, folder, extras)
    card.write_card(folder.parent)
    before, after = validations[0], validations[-1]
    for name in before.bleu:
        log.info(
            "%s on the dev set, before and after: BLEU %.1f, %.1f; chrF %.1f, %.1f.",
            *(name, before.bleu[name], after.bleu[name], before.chrf[name], after.chrf[name]),
        )
