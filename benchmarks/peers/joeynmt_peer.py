"""JoeyNMT's Bahdanau GRU at our size. With texts it translates them; without, it times training."""

import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import yaml

SIDE = {"level": "word", "lowercase": False, "max_length": 50}
NETWORK = {
    "type": "recurrent",
    "rnn_type": "gru",
    "embeddings": {"embedding_dim": 256},
    "hidden_size": 256,
    "dropout": 0.1,
    "num_layers": 1,
}


def train(folder: str, corpus: list[list[str]], updates: int) -> None:
    for index, language in enumerate(["zh", "en"]):
        for name, pairs in {"train": corpus, "dev": corpus[:20]}.items():
            Path(f"{name}.{language}").write_text("".join(pair[index] + "\n" for pair in pairs))
    config = {
        "name": "peer",
        "joeynmt_version": "2.3.0",
        "model_dir": folder,
        "use_cuda": False,
        "data": {
            "train": "train",
            "dev": "dev",
            "dataset_type": "plain",
            "src": SIDE | {"lang": "zh"},
            "trg": SIDE | {"lang": "en"},
        },
        "testing": {
            "beam_size": 5,
            "beam_alpha": 1.0,
            "max_output_length": 60,
            "eval_metrics": ["bleu"],
        },
        "training": {
            "optimizer": "adam",
            "learning_rate": 0.002,
            "scheduling": "exponential",
            "clip_grad_norm": 1.0,
            "label_smoothing": 0.1,
            "batch_size": 64,
            "normalization": "tokens",
            "epochs": 30,
            "updates": updates,
            "validation_freq": updates,
            "logging_freq": 20,
            "early_stopping_metric": "loss",
            "overwrite": True,
        },
        "model": {
            "initializer": "xavier_uniform",
            "embed_initializer": "normal",
            "embed_init_weight": 0.1,
            "encoder": NETWORK | {"bidirectional": True},
            "decoder": NETWORK
            | {"hidden_dropout": 0.1, "init_hidden": "bridge", "attention": "bahdanau"},
        },
    }
    Path("joey.yaml").write_text(yaml.safe_dump(config))
    # Denormal numbers would slow it down several times. We flush them too.
    code = "import torch, joeynmt.__main__ as m; torch.set_flush_denormal(True); m.main()"
    subprocess.run([sys.executable, "-c", code, "train", "joey.yaml", "--skip-test"], check=True)


def time_training() -> dict[str, object]:
    train("joey-timed", job["pairs"], 60)
    rates = re.findall(r"Tokens per Sec: +(\d+)", Path("joey-timed/train.log").read_text())
    sizes = [
        len(Path(f"joey-timed/{x}_vocab.txt").read_text().splitlines()) for x in ("src", "trg")
    ]
    return {"tokens_a_second": statistics.median(map(int, rates)), "vocabularies": sizes}


def time_translation() -> dict[str, object]:
    from joeynmt.hub_interface import TranslatorHubInterface, _from_pretrained

    if not Path("joey/best.ckpt").exists():
        # Until its outputs end at normal lengths, which short pairs teach soonest.
        train("joey", [x for x in job["pairs"] if max(len(s.split()) for s in x) <= 16], 1200)
    data = yaml.safe_load(Path("joey/config.yaml").read_text())["data"]
    for side in ("src", "trg"):
        data[side]["voc_file"] = f"{side}_vocab.txt"
    model = TranslatorHubInterface(*_from_pretrained("joey", data=data))
    outputs = []

    def translate(texts: list[str]) -> float:
        started = time.perf_counter()
        outputs.extend(model.translate(texts))
        return time.perf_counter() - started

    singles = [translate([text]) for text in job["texts"][: job["singles"]]]
    texts = sorted(job["texts"], key=len)
    return {
        "single_ms": 1000 * statistics.median(singles[1:]),
        "batch_seconds": sum(translate(texts[i : i + 64]) for i in range(0, len(texts), 64)),
        "length": statistics.mean(len(output.split()) for output in outputs),
    }


job = json.load(sys.stdin)
print(json.dumps(time_translation() if "texts" in job else time_training()))
