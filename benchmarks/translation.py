"""Beam 5 on one thread. Ours is text in, text out; the peers get and give pieces."""

import statistics
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch

from benchmarks.harness import median_ms, peer, report, report_peak_share, seconds, sentences
from seq2seq import Translator
from seq2seq.files.pairs import read_pairs
from seq2seq.text.normalize import normalize
from seq2seq.text.tokenizer import Tokenizer

SINGLES, BATCH = 100, 1000


def run(data: Path) -> None:
    torch.set_num_threads(1)
    translator, texts = Translator.load(), sentences(data, "zh", BATCH)
    lengths = [
        [
            sum(len(x.source_tokens) for x in each.sentences),
            sum(len(x.target_tokens) for x in each.sentences),
        ]
        for each in translator.translate_many(texts, direction="zh-en")
    ]
    job = {"lengths": lengths, "singles": SINGLES}
    _beside(translator, "lexical", texts, "CTranslate2", peer("ctranslate2_peer.py", job))

    unpacked = Translator.load()  # the profiler cannot count the products of packed weights
    model = unpacked.model("zh-en")
    plain = SimpleNamespace(encode=model.network.encode, decoder=model.network.decoders.get)
    model.packed = plain  # type: ignore[assignment]
    report_peak_share(
        "Batched translation",
        lambda: unpacked.translate_many(texts[:300], direction="zh-en"),
        seconds(translator.translate_many, texts[:300], None, "zh-en"),
        torch.float32,
    )

    source = translator.model("zh-en").vocabulary.source
    job = joey_corpus(translator, data) | {
        "texts": [_pieces(source, x) for x in texts],
        "singles": SINGLES,
    }
    theirs = peer("joeynmt_peer.py", job)
    _beside(translator, "bahdanau", texts, "JoeyNMT", theirs)
    report(
        "Pieces in a translation",
        statistics.mean(x[1] - 1 for x in lengths),
        "",
        "JoeyNMT",
        theirs["length"],
    )

    together = median_ms(translator.compare, texts[:SINGLES])
    apart = median_ms(
        lambda x: [translator.translate(x, name) for name in translator.decoders()], texts[:SINGLES]
    )
    report("All five decoders compared", together, "ms", "five translations", apart)


def _beside(translator: Translator, decoder: str, texts: list[str], name: str, theirs: Any) -> None:
    single = median_ms(lambda text: translator.translate(text, decoder), texts[:SINGLES])
    batch = statistics.median(
        seconds(translator.translate_many, texts, decoder, "zh-en") for _ in range(3)
    )
    report(f"One sentence, {decoder}", single, "ms", name, theirs["single_ms"])
    report(
        f"{BATCH} sentences, {decoder}",
        BATCH / batch,
        "a second",
        name,
        BATCH / theirs["batch_seconds"],
    )


def joey_corpus(translator: Translator, data: Path) -> dict[str, Any]:
    """Tatoeba's pairs in our own pieces."""
    vocabulary = translator.model("zh-en").vocabulary
    pairs = read_pairs(data / "human" / "tatoeba.tsv.gz", ("zh", "en"))
    return {
        "pairs": [
            [_pieces(vocabulary.source, zh), _pieces(vocabulary.target, en)] for zh, en in pairs
        ]
    }


def _pieces(tokenizer: Tokenizer, text: str) -> str:
    return " ".join(map(str, tokenizer.encode(normalize(text, tokenizer.language))))
