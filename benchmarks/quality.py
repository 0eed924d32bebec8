"""What `seq2seq evaluate` does not measure: where attention peaks, and what confidence is worth."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import report
from seq2seq import Translator
from seq2seq.evaluation import Evaluator
from seq2seq.files.lines import read_lines
from seq2seq.files.pairs import read_pairs
from seq2seq.results import DOUBTFUL_BELOW, Sentence


def run(data: Path) -> None:
    translator = Translator.load()
    senses: dict[str, set[str]] = defaultdict(set)
    for line in read_lines(data / "cc-cedict.tsv.gz"):
        _, word, _, definitions = line.rstrip("\n").split("\t")
        if 2 <= len(word) <= 4:
            senses[word] |= {x.lower().removeprefix("to ") for x in re.split(" / |; ", definitions)}
    pairs = read_pairs(data / "dev.tsv", ("zh", "en"))
    for name in translator.decoders()[1:]:
        hits = [
            hit for pair in pairs for hit in _peaks(translator.score(*pair, name, "zh-en"), senses)
        ]
        report(
            f"Attention peaks on the right word, {name}",
            100 * np.mean(hits).item(),
            f"% of {len(hits)}",
        )

    for direction, file in itertools.product(translator.directions, ["dev.tsv", "news-dev.tsv"]):
        result = Evaluator.of_file(translator, data / file, direction, 5).run("lexical")
        confidence, chrf = np.array([(x.confidence, x.chrf) for x in result.sentences]).T
        ranks = [values.argsort().argsort() for values in (confidence, chrf)]
        doubtful = confidence < DOUBTFUL_BELOW
        print(
            f"{direction} {file}: BLEU {result.scores.bleu:.1f}, chrF {result.scores.chrf:.1f}; "
            f"confidence against chrF: Spearman {np.corrcoef(ranks)[0, 1]:.2f}; "
            f"{doubtful.mean():.0%} doubtful, with chrF {chrf[doubtful].mean():.0f} "
            f"against {chrf[~doubtful].mean():.0f}"
        )


def _peaks(sentence: Sentence, senses: dict[str, set[str]]) -> Iterator[bool]:
    """For each long word, met once, that is a source word's sense: is its peak in that word?"""
    assert sentence.attention is not None
    source = "".join(sentence.source_tokens[:-1])
    owners = [index for index, token in enumerate(sentence.source_tokens) for _ in token]
    words = re.findall("[a-z]+", sentence.text.lower())
    for token, row in zip(sentence.target_tokens, sentence.attention, strict=True):
        word = token.strip().lower()
        right = {
            owner
            for start, size in itertools.product(range(len(source)), (2, 3, 4))
            if word in senses.get(source[start : start + size], ())
            for owner in owners[start : min(start + size, len(source))]
        }
        if len(word) >= 4 and words.count(word) == 1 and right:
            yield row.argmax() in right
