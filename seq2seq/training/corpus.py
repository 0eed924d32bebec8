"""A recipe's files, read, cleaned and kept apart from the dev set."""

import logging
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from seq2seq.errors import InputError
from seq2seq.files.pairs import file_languages, read_pairs
from seq2seq.training.batching import Part
from seq2seq.training.cleaning import Pair, clean, fingerprint
from seq2seq.training.dictionary import Dictionary
from seq2seq.training.examples import ExampleMaker
from seq2seq.training.recipe import Recipe

log = logging.getLogger(__name__)

MIN_PAIRS = 10
MAX_DEV_PAIRS = 500


@dataclass
class Corpus:
    parts: list[Part]
    dev: list[Pair]
    dictionary: Dictionary | None

    @property
    def pairs(self) -> list[Pair]:
        return [pair for part in self.parts for pair in part.pairs]


def choose_languages(recipe: Recipe, directions: list[str]) -> Pair:
    """The recipe's; else those of the first file, into English if that is one of them."""
    if not recipe.corpus:
        raise InputError("Name a file of sentence pairs to train on.")
    if recipe.source and recipe.target:
        return recipe.source, recipe.target
    path = Path(next(iter(recipe.corpus.values())).path)
    found = list(dict.fromkeys(filter(None, file_languages(path))))
    options = [*directions, "-".join(sorted(found, key=lambda code: code == "en"))]
    for codes in (option.split("-") for option in options):
        if len(codes) == 2 and found and set(found) <= set(codes):
            return codes[0], codes[1]
    raise InputError(
        f"Cannot tell the languages of {path.name}. Give a --direction, such as fr-en."
    )


def report_unfit(corpus: Corpus, maker: ExampleMaker) -> None:
    """Report the pairs that the batches will skip, which only a tokenizer can tell."""
    characters = maker.vocabulary.target.characters
    reasons = Counter(
        "past the model's length" if known else "a character that the target vocabulary lacks"
        for pair in corpus.pairs
        if not (known := characters.issuperset(pair[1]))
        or max(map(len, pair)) >= maker.max_length - 1
        if not maker.make(pair, 0, None)
    )
    _report(reasons)


def _report(dropped: Counter[str]) -> None:
    for reason, count in (+dropped).most_common():
        log.info("Dropped %d: %s.", count, reason)


def read_corpus(recipe: Recipe, languages: Pair) -> Corpus:
    dropped: Counter[str] = Counter()
    parts = []
    for name, file in recipe.corpus.items():
        if weight := recipe.weights.get(name, 1.0):
            pairs = clean(read_pairs(Path(file.path), languages), languages, dropped, file.skip)
            parts.append(Part(list(pairs), weight, file.style))
    corpus = Corpus(parts, [], None)

    if recipe.dev:
        corpus.dev = list(clean(read_pairs(Path(recipe.dev), languages), languages, Counter()))
    else:
        pairs_read = corpus.pairs
        size = min(MAX_DEV_PAIRS, -(-len(pairs_read) // 10))
        corpus.dev = random.Random(recipe.seed).sample(pairs_read, size)
    held_out = {fingerprint(side) for pair in corpus.dev for side in pair}

    def unseen(pair: Pair) -> bool:
        return held_out.isdisjoint(map(fingerprint, pair))

    before = len(corpus.pairs)
    corpus.parts = [part._replace(pairs=list(filter(unseen, part.pairs))) for part in parts]
    kept = corpus.pairs
    dropped["shares a sentence with the dev set"] = (
        before - len(kept) - (0 if recipe.dev else len(corpus.dev))
    )
    log.info("Training on %d pairs, validating on %d.", len(kept), len(corpus.dev))
    _report(dropped)
    if len(kept) < MIN_PAIRS or not corpus.dev:
        raise InputError(
            f"Training needs {MIN_PAIRS} usable pairs and a dev set; "
            f"there are {len(kept)} and {len(corpus.dev)}."
        )

    if recipe.dictionary:
        corpus.dictionary = Dictionary(Path(recipe.dictionary), languages, kept)
        words = list(filter(unseen, corpus.dictionary.pairs()))
        corpus.parts.append(Part(words, recipe.weights.get("dictionary", 1.0), 0))
    return corpus
