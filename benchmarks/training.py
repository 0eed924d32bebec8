"""Target tokens a second on one thread, on Tatoeba's pairs."""

import tempfile
from pathlib import Path
from typing import Any

import torch

from benchmarks.harness import peer, report, report_peak_share
from benchmarks.translation import joey_corpus
from seq2seq import Translator, allocator
from seq2seq.model.decoders import DECODERS
from seq2seq.training.batching import BatchStream
from seq2seq.training.corpus import read_corpus
from seq2seq.training.examples import ExampleMaker
from seq2seq.training.loop import Trainer
from seq2seq.training.recipe import read_recipe
from seq2seq.training.start import new_model

MINUTES = 0.5
PROFILED_UPDATES = 20


def run(data: Path) -> None:
    torch.set_num_threads(1)
    allocator.keep_freed_memory()
    torch.set_flush_denormal(True)
    corpus = joey_corpus(Translator.load(), data)
    joey = peer("joeynmt_peer.py", corpus)
    sizes = {
        "source_vocabulary": joey["vocabularies"][0],
        "target_vocabulary": joey["vocabularies"][1],
    }
    ours = _rate(data, "default", decoders=["bahdanau"], architecture=sizes)
    report("Training bahdanau", ours, "tokens a second", "JoeyNMT", joey["tokens_a_second"])
    tutorial = peer("tutorial_peer.py", corpus)
    report(
        "Training the tutorial preset",
        _rate(data, "tutorial"),
        "tokens a second",
        "the tutorial's loop",
        tutorial,
    )


def _rate(data: Path, preset: str, **changes: Any) -> float:
    """With tokenising and batching, and without validation."""
    changes |= {
        "corpus": {"pairs": {"path": str(data / "human/tatoeba.tsv.gz")}},
        "minutes": MINUTES,
    }
    recipe = read_recipe(preset, changes=changes)
    corpus = read_corpus(recipe, ("zh", "en"))
    model = new_model(
        recipe, ("zh", "en"), corpus, {name: DECODERS[name] for name in recipe.decoders}
    )
    maker = ExampleMaker(model.vocabulary, {}, recipe.architecture.max_length)
    with tempfile.TemporaryDirectory() as folder:
        trainer = Trainer(model, recipe, Path(folder, "state"), torch.device("cpu"))
        stream = BatchStream(corpus.parts, maker, recipe.batch_tokens, 1, recipe.augment)
        trainer.run(stream, lambda _: None)
        progress = trainer.progress
        rate, update = progress.target_tokens / progress.seconds, progress.seconds / progress.step
        recipe.minutes, recipe.steps = None, progress.step + PROFILED_UPDATES
        report_peak_share(
            f"Training {' and '.join(recipe.decoders)}",
            lambda: trainer.run(stream, lambda _: None),
            PROFILED_UPDATES * update,
            trainer.precision,
        )
    return rate
