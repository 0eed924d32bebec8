"""Target tokens a second on one thread, on Tatoeba's pairs."""

import tempfile
from pathlib import Path
from typing import Any

import torch

from benchmarks.harness import median_ms, peer, report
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
    for dtype in (torch.float32, torch.bfloat16):
        square = torch.randn(1024, 1024).to(dtype)
        report(
            f"Matrix product peak, {dtype}",
            2 * 1024**3 / median_ms(square.matmul, [square] * 9) / 1e6,
            "GFLOP/s",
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
        trainer.run(
            BatchStream(corpus.parts, maker, recipe.batch_tokens, 1, recipe.augment), lambda _: None
        )
    return trainer.progress.target_tokens / trainer.progress.seconds
