"""Each feature on short and long inputs, through Python, the page's renderers, HTTP and the CLI."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import httpx2
import torch

from benchmarks.harness import APP, CLI, WORK, call, median_ms, report, seconds, sentences, serving
from seq2seq import Translator
from seq2seq.files.pairs import read_pairs
from seq2seq.training.corpus import read_corpus
from seq2seq.training.recipe import CorpusPart, Recipe
from seq2seq.ui import compare_tab, inside_tab, translate_tab
from seq2seq.ui.query import Query
from seq2seq.ui.strings import Strings


def run(data: Path) -> None:
    torch.set_num_threads(1)
    translator, say, everyday = Translator.load(), Strings(), sentences(data, "zh", 1000)
    prose = [
        zh for zh, _ in read_pairs(data / "human/tico19.tsv.gz", ("zh", "en")) if 60 < len(zh) < 90
    ]
    inputs = {
        "short": everyday[:20],
        "long": prose[:6],
        "paragraph of 30": ["".join(everyday[start : start + 30]) for start in range(0, 120, 30)],
    }
    with serving(APP) as (url, _), httpx2.Client(timeout=60) as client:
        features: dict[str, Callable[[str], object]] = {
            "Python translate": translator.translate,
            "HTTP /translate": lambda text: call(client, url, "translate", text),
            "HTTP /compare": lambda text: call(client, url, "compare", text),
            "Translate view": lambda text: translate_tab.render(translator, Query(text=text), say),
            "Compare view": lambda text: compare_tab.render(translator, Query(text=text), say),
            "Inside view": lambda text: inside_tab.render(translator, Query(text=text), say),
            "What-if view": lambda text: inside_tab.render(
                translator, Query(text=text, focus=((1, 0),)), say
            ),
            "Figure in four formats": lambda text: translate_tab.render(
                translator, Query(text=text, figure=True), say
            ),
        }
        for name, feature in features.items():
            for size, texts in inputs.items():
                report(f"{name}, {size}", median_ms(feature, texts), "ms")

    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "lines.txt").write_text("\n".join(everyday), "utf-8")
    for what, arguments in {
        "CLI translate, 1,000 lines": ["translate", "--input", WORK / "lines.txt"],
        "CLI compare --plot": ["compare", everyday[0], "--plot", WORK / "compare.png"],
        "CLI evaluate, 1,000 pairs, five decoders": ["evaluate", data / "dev.tsv"],
    }.items():
        report(what, seconds(subprocess.check_output, [*CLI, *arguments]), "s")
    recipe = Recipe(corpus={"pairs": CorpusPart(str(data / "human/tatoeba.tsv.gz"))})
    report("Reading and cleaning 57,000 pairs", seconds(read_corpus, recipe, ("zh", "en")), "s")
