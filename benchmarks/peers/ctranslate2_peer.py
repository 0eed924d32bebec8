"""CTranslate2 in int8, on random weights of opus-mt's shape, with lengths forced to ours."""

import itertools
import json
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

WIDTH, INNER, WORDS = 512, 2048, 65_001
FOLDER = Path("opus-shape")
rng = np.random.default_rng(0)


def fill(linear: Any, rows: int, columns: int) -> None:
    linear.weight = rng.normal(0, 0.02, (rows, columns)).astype(np.float32)
    linear.bias = np.zeros(rows, np.float32)


def build() -> None:
    spec = ctranslate2.specs.TransformerSpec.from_config(6, 8, pre_norm=False)
    fill(spec.decoder.projection, WORDS, WIDTH)
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = (
        spec.decoder.projection.weight
    )
    for layer in [*spec.encoder.layer, *spec.decoder.layer]:
        blocks = [(layer.self_attention, [3, 1])]
        blocks += [(layer.attention, [1, 2, 1])] if hasattr(layer, "attention") else []
        for block, multiples in [*blocks, (layer.ffn, [])]:
            block.layer_norm.gamma = np.ones(WIDTH, np.float32)
            block.layer_norm.beta = np.zeros(WIDTH, np.float32)
            for index, multiple in enumerate(multiples):
                fill(block.linear[index], multiple * WIDTH, WIDTH)
        fill(layer.ffn.linear_0, INNER, WIDTH)
        fill(layer.ffn.linear_1, WIDTH, INNER)
    words = ["<unk>", "<s>", "</s>", *map(str, range(3, WORDS))]
    spec.register_source_vocabulary(words)
    spec.register_target_vocabulary(words)
    spec.validate()
    spec.optimize(quantization="int8")
    FOLDER.mkdir()
    spec.save(str(FOLDER))


def translate(source_lengths: list[int], steps: int) -> float:
    batch = [[str(word) for word in rng.integers(3, WORDS, size)] for size in source_lengths]
    started = time.perf_counter()
    translator.translate_batch(
        batch, beam_size=5, max_batch_size=64, min_decoding_length=steps, max_decoding_length=steps
    )
    return time.perf_counter() - started


job = json.load(sys.stdin)
if not FOLDER.exists():
    build()
translator = ctranslate2.Translator(str(FOLDER), compute_type="int8", intra_threads=1)
singles = [translate([source], steps) for source, steps in job["lengths"][: job["singles"]]]
groups = itertools.groupby(sorted(job["lengths"], key=lambda x: x[1]), key=lambda x: x[1])
batch_seconds = sum(translate([x[0] for x in group], steps) for steps, group in groups)
print(
    json.dumps({"single_ms": 1000 * statistics.median(singles[1:]), "batch_seconds": batch_seconds})
)
