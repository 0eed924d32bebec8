"""The model that a new run starts from."""

import dataclasses
import random
from collections.abc import Mapping

import msgspec
import torch

from seq2seq.checkpoint import Model
from seq2seq.config import Config, DecoderRecord
from seq2seq.model.decoders.base import Decoder
from seq2seq.model.network import Network
from seq2seq.text.glossary import Glossary
from seq2seq.text.normalize import fold_case
from seq2seq.text.tokenizer import PLACEHOLDER_IDS, Tokenizer
from seq2seq.text.vocabulary import Vocabulary
from seq2seq.training.cleaning import Pair
from seq2seq.training.corpus import Corpus
from seq2seq.training.embeddings import copy_pretrained
from seq2seq.training.recipe import Recipe

_SAMPLE = 200_000  # pairs that are enough to learn pieces from


def new_model(
    recipe: Recipe, languages: Pair, corpus: Corpus, decoders: Mapping[str, type[Decoder]]
) -> Model:
    pairs = corpus.pairs
    pairs = random.Random(recipe.seed).sample(pairs, min(len(pairs), _SAMPLE))
    sizes = recipe.architecture
    source, target = (
        _train_tokenizer(sentences, language, size, recipe.character_coverage)
        for sentences, language, size in [
            ([fold_case(pair[0]) for pair in pairs], languages[0], sizes.source_vocabulary),
            ([pair[1] for pair in pairs], languages[1], sizes.target_vocabulary),
        ]
    )
    sizes = msgspec.structs.replace(
        sizes, source_vocabulary=len(source), target_vocabulary=len(target)
    )
    config = Config(
        source=languages[0],
        target=languages[1],
        architecture=sizes,
        decoders={name: DecoderRecord() for name in decoders},
    )
    model = Model(config, Vocabulary(source, target, Glossary.empty()), Network(sizes, decoders))
    _add_glosses(model, corpus)
    if recipe.pretrained_embeddings:
        copy_pretrained(model, recipe.pretrained_embeddings)
    for name in decoders:
        start_at_frequencies(model, name, corpus)
    return model


def continued_model(
    parent: Model, recipe: Recipe, corpus: Corpus, decoders: Mapping[str, type[Decoder]]
) -> Model:
    """`parent`, with any of `decoders` that it lacks."""
    config, network = parent.config, parent.network
    if not recipe.freeze_encoder:  # a decoder that is left behind could not read the new encoder
        for name in config.decoders.keys() - decoders.keys():
            del config.decoders[name], network.decoders[name]
            parent.probes.pop(name, None)
        _add_glosses(parent, corpus)
    for name, decoder_class in decoders.items():
        if name not in config.decoders:
            config.decoders[name] = DecoderRecord()
            network.add_decoder(name, decoder_class)
            start_at_frequencies(parent, name, corpus)
    return parent


def start_at_frequencies(model: Model, decoder: str, corpus: Corpus) -> None:
    """Set a new decoder's output bias, so that its first updates need not learn it."""
    pairs = corpus.pairs
    sample = pairs[:: 1 + len(pairs) // 30_000]
    ids = [piece for _, target in sample for piece in model.vocabulary.encode_target(target)]
    counts = torch.bincount(torch.tensor(ids), minlength=len(model.vocabulary.target)) + 1.0
    counts[PLACEHOLDER_IDS.start : PLACEHOLDER_IDS.stop] += len(sample) / 1000
    model.network.decoders[decoder].output.bias.data = counts.log() - counts.log().mean()


def _add_glosses(model: Model, corpus: Corpus) -> None:
    if corpus.dictionary:
        glossary = corpus.dictionary.extend(model.vocabulary.glossary, model.vocabulary.target)
        model.vocabulary = dataclasses.replace(model.vocabulary, glossary=glossary)


def _train_tokenizer(sentences: list[str], language: str, size: int, coverage: float) -> Tokenizer:
    characters = len(set().union(*sentences))
    if characters < 500:
        coverage = 1.0  # an alphabet keeps even its rarest letters
    size = max(size, PLACEHOLDER_IDS.stop + characters + 1)
    return Tokenizer.train(sentences, language, size, coverage)
