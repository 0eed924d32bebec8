"""Segments through one direction's network, to sentences."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np
import torch
import torch.nn.functional as F

from seq2seq.checkpoint import Model
from seq2seq.model.memory import Memory
from seq2seq.model.network import Source, pad
from seq2seq.model.search import Constraints, Hypothesis
from seq2seq.results import Sentence
from seq2seq.text import targets
from seq2seq.text.segments import Segment
from seq2seq.text.tokenizer import BOS, EOS, PLACEHOLDER_IDS

_BATCH_ROWS = 320  # hypotheses that a batch may hold
_BATCH_TOKENS = 1400


def batches(segments: Sequence[Segment], beam: int) -> Iterator[list[int]]:
    """Indices of segments of similar length."""
    batch: list[int] = []
    for index in sorted(range(len(segments)), key=lambda index: len(segments[index].ids)):
        if (
            len(batch) * beam >= _BATCH_ROWS
            or len(batch) * len(segments[index].ids) > _BATCH_TOKENS
        ):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


@torch.inference_mode()
def encode(model: Model, segments: Sequence[Segment]) -> Memory:
    ids, glosses = pad([each.ids for each in segments]), pad([each.glosses for each in segments])
    return model.packed.encode(Source(ids, glosses))


def constraints(segment: Segment) -> Constraints:
    placeholders = tuple(piece for piece in segment.ids if piece in PLACEHOLDER_IDS)
    prefix = (*placeholders, EOS) if segment.is_literal else ()
    repeats = frozenset(i for i, piece in enumerate(segment.ids) if segment.ids.count(piece) > 1)
    return Constraints(2 * len(segment.ids) + 10, placeholders, prefix, repeats=repeats)


def to_sentence(model: Model, segment: Segment, hypothesis: Hypothesis) -> Sentence:
    path = hypothesis.path()
    tokens = targets.spell(hypothesis.tokens, segment, model.vocabulary)
    rows = [node.attention for node in path[:-1] if node.attention is not None]
    return Sentence(
        source=segment.before + segment.text + segment.after,
        text="".join(tokens[:-1]).strip(),
        source_tokens=segment.tokens,
        target_tokens=tokens,
        probabilities=[math.exp(b.log_p - a.log_p) for a, b in itertools.pairwise(path)],
        attention=np.array(rows)[:, : len(segment.ids)] if rows else None,
    )


@torch.inference_mode()
def force(model: Model, decoder: str, segment: Segment, translation: str) -> Sentence:
    """Teacher forcing: what the decoder makes of a translation that it is given."""
    ids, tokens = targets.encode(translation, segment, model.vocabulary)
    target = torch.tensor([ids])
    trg_input = F.pad(target[:, :-1], (1, 0), value=BOS)
    log_p, attention = model.packed.decoder(decoder)(trg_input, encode(model, [segment]))
    return Sentence(
        source=segment.text,
        text="".join(tokens[:-1]).strip(),
        source_tokens=segment.tokens,
        target_tokens=tokens,
        probabilities=log_p.gather(-1, target[..., None]).flatten().double().exp().tolist(),
        attention=None if attention is None else attention[0].numpy(),
    )
