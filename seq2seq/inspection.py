"""The inside of one translation: each step's choices, the beam's tree and the encoder's states."""

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from seq2seq import decoding
from seq2seq.checkpoint import Model
from seq2seq.errors import InputError
from seq2seq.model.memory import Memory
from seq2seq.model.search import ALTERNATIVES, Beam, Hypothesis, search
from seq2seq.results import Sentence
from seq2seq.text import targets
from seq2seq.text.segments import Segment
from seq2seq.text.tokenizer import EOS, PLACEHOLDER_IDS


class Alternative(NamedTuple):
    token: str
    probability: float
    id: int


class Branch(NamedTuple):
    """A hypothesis that was in the beam."""

    parent: int | None  # its index in the tree
    step: int
    token: str
    log_probability: float  # of the whole hypothesis
    fate: str  # "won", "finished", "extended" or "pruned"


@dataclass(frozen=True, eq=False)
class Trace:
    sentence: Sentence
    ids: tuple[int, ...]  # of the target tokens
    alternatives: list[list[Alternative]]  # the likeliest tokens that each step could take
    tree: list[Branch]
    n_best: list[Sentence]
    encoder_states: NDArray[np.float32]  # [S, H]
    shapes: dict[str, tuple[int, ...]]  # of one step's tensors, by their names in the equations
    direction: str
    decoder: str
    beam: int
    segment: Segment
    prefix: tuple[int, ...]  # the ids that were forced
    focus: Mapping[int, int]  # for a step, the source position that its attention was forced onto

    def focus_until(self, step: int) -> dict[int, int]:
        """The forced attention that still holds when decoding starts again at `step`."""
        return {at: where for at, where in self.focus.items() if at <= step}


def trace(
    model: Model,
    decoder: str,
    segment: Segment,
    width: int,
    prefix: tuple[int, ...] = (),
    focus: Mapping[int, int] | None = None,
) -> Trace:
    focus = dict(focus or {})
    rules = decoding.constraints(segment)
    _check_forcing(model, segment, prefix, focus)
    rules = dataclasses.replace(
        rules, max_length=rules.max_length + len(prefix), prefix=prefix or rules.prefix, focus=focus
    )
    memory = decoding.encode(model, [segment])
    (beam,) = search(model.packed.decoder(decoder), memory, [rules], width)
    n_best = [decoding.to_sentence(model, segment, node) for node in beam.finished[:width]]
    if focus and n_best[0].attention is None:
        raise InputError(f"The {decoder} decoder has no attention to force.")

    def spell(*ids: int) -> str:
        return targets.spell(ids, segment, model.vocabulary)[-1]

    def alternatives(node: Hypothesis) -> list[Alternative]:
        options = sorted(node.options, reverse=True)[:ALTERNATIVES]
        shown = [spell(*node.tokens, token) for _, token in options]
        pieces = model.vocabulary.target.pieces
        return [
            # As a first word, "put" is spelt like "Put".
            Alternative(
                pieces[token] if shown.count(text) > 1 and token not in PLACEHOLDER_IDS else text,
                math.exp(log_p),
                token,
            )
            for text, (log_p, token) in zip(shown, options, strict=True)
        ]

    winner = beam.finished[0]
    return Trace(
        sentence=n_best[0],
        ids=winner.tokens,
        alternatives=[alternatives(node) for node in winner.path()[:-1]],
        tree=_branches(beam, [spell(*node.tokens) for node in beam.tree]),
        n_best=n_best,
        encoder_states=memory.values[0].to(torch.float32).numpy(),
        shapes=_shapes(memory, len(model.vocabulary.target)),
        direction=model.config.direction,
        decoder=decoder,
        beam=width,
        segment=segment,
        prefix=prefix,
        focus=focus,
    )


def _shapes(memory: Memory, vocabulary: int) -> dict[str, tuple[int, ...]]:
    _, length, hidden = memory.values.shape
    return {
        **dict.fromkeys("ehcqr", (hidden,)),
        **dict.fromkeys("mx", (length, hidden)),
        **dict.fromkeys(["a", "seen"], (length,)),
        "t": (1,),
        "p": (vocabulary,),
    }


def _check_forcing(
    model: Model, segment: Segment, prefix: tuple[int, ...], focus: Mapping[int, int]
) -> None:
    if len(prefix) > 4 * model.config.architecture.max_length:
        raise InputError("Too many tokens are forced.")
    pieces = range(PLACEHOLDER_IDS.stop, len(model.vocabulary.target))
    for token in prefix:
        spare = token in PLACEHOLDER_IDS and prefix.count(token) <= segment.ids.count(token)
        if not (token in pieces or token == EOS or spare):
            raise InputError(f"Token {token} cannot be forced: the model does not write it here.")
    if any(position not in range(len(segment.ids)) for position in focus.values()):
        raise InputError(f"The source has positions 0 to {len(segment.ids) - 1}.")


def _branches(beam: Beam, tokens: list[str]) -> list[Branch]:
    index: dict[Hypothesis | None, int] = {node: number for number, node in enumerate(beam.tree)}
    fates = (
        dict.fromkeys((node.parent for node in beam.tree), "extended")
        | dict.fromkeys(beam.finished, "finished")
        | dict.fromkeys(beam.finished[0].path(), "won")
    )
    return [
        Branch(
            index.get(node.parent),
            len(node.tokens) - 1,
            token,
            node.log_p,
            fates.get(node, "pruned"),
        )
        for node, token in zip(beam.tree, tokens, strict=True)
    ]
