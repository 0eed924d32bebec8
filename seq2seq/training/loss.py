"""What training minimises."""

import math
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from seq2seq.checkpoint import Model
from seq2seq.model.network import Source
from seq2seq.text.tokenizer import BOS, PAD, PLACEHOLDER_IDS, UNK
from seq2seq.training.batching import Batch
from seq2seq.training.recipe import Recipe

GUIDED_DECODER = "lexical"  # the classic decoders learn their attention unaided


class Loss(nn.Module):
    """A module, so that DistributedDataParallel can wrap it."""

    def __init__(self, model: Model, recipe: Recipe) -> None:
        super().__init__()
        self.network = model.network
        self.recipe = recipe
        # "He", "to" and 的 are in many glosses by chance, and would draw attention off the words
        # that carry the meaning. Five bytes are a space and four letters, or two Han characters.
        long = [len(piece.encode()) >= 5 for piece in model.vocabulary.target.pieces]
        self.link_weights = torch.where(torch.tensor(long), 1.0, 0.1) * recipe.alignment_weight

    def forward(
        self, batch: Batch, names: Sequence[str], candidates: tuple[Tensor, Tensor] | None = None
    ) -> Tensor:
        """Each named decoder's loss, summed over the batch's real tokens."""
        source = self._drop_words(batch.source) if self.training else batch.source
        memory = self.network.encode(source, batch.styles)
        # Under autocast, cast these once, not at every step of every decoder.
        dtype = memory.last.dtype
        memory = memory._replace(values=memory.values.to(dtype), words=memory.words.to(dtype))
        trg_input = F.pad(batch.target[:, :-1], (1, 0), value=BOS)
        real = batch.target != PAD
        ids, log_weights = candidates or (None, None)
        labels = batch.target[real] if ids is None else torch.searchsorted(ids, batch.target[real])
        smoothing = self.recipe.label_smoothing if self.training else 0.0

        losses = []
        for name in names:
            decoder = self.network.decoders[name]
            readouts, attention = decoder.unroll(trg_input, memory)
            logits = decoder.output(self.network.dropout(readouts[real]), ids)
            if log_weights is not None:
                logits = logits.add_(log_weights.to(logits.dtype))
            loss = _CrossEntropy.apply(logits, labels, smoothing)
            guided = self.training and name == GUIDED_DECODER and self.recipe.alignment_weight
            if guided and attention is not None:
                loss = loss + _alignment_loss(attention, batch, self.link_weights)
            losses.append(loss)
        return torch.stack(losses)

    def _drop_words(self, source: Source) -> Source:
        """Hide some pieces but keep their glosses, so that rare words can lean on them."""
        if not self.recipe.word_dropout:
            return source
        chance = torch.rand(source.ids.shape, device=source.ids.device)
        hidden = (chance < self.recipe.word_dropout) & (source.ids >= PLACEHOLDER_IDS.stop)
        return source._replace(ids=source.ids.masked_fill(hidden, UNK))


class _CrossEntropy(torch.autograd.Function):
    """F.cross_entropy, summed and with label smoothing, in half the passes over [N, V]."""

    @staticmethod
    def forward(ctx: Any, logits: Tensor, labels: Tensor, smoothing: float) -> Tensor:
        rows = torch.arange(len(labels), device=labels.device)
        log_p = logits.log_softmax(-1, dtype=logits.dtype)
        wanted = (1 - smoothing) * log_p[rows, labels].float() + smoothing * log_p.mean(-1)
        gradient = log_p.exp_().sub_(smoothing / log_p.size(-1))  # softmax less the labels
        gradient[rows, labels] -= 1 - smoothing
        ctx.save_for_backward(gradient)
        return -wanted.sum()

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor, None, None]:
        return ctx.saved_tensors[0] * outer, None, None


def sample_candidates(
    target: Tensor, vocabulary: int, count: int, seed: int
) -> tuple[Tensor, Tensor] | None:
    """The pieces to score, sorted, and the log of how many pieces each stands for.

    They are the batch's own and a sample of the rest (Jean et al. 2015), which estimates the
    softmax's denominator without bias at a fraction of the output layer's cost.
    """
    chosen = torch.bincount(target.flatten().cpu(), minlength=vocabulary) > 0
    rest = (~chosen).nonzero().flatten()
    if not 0 < count < len(rest):
        return None
    sample = rest[torch.randperm(len(rest), generator=torch.Generator().manual_seed(seed))[:count]]
    log_weights = torch.zeros(vocabulary).index_fill_(0, sample, math.log(len(rest) / count))
    ids = chosen.index_fill_(0, sample, True).nonzero().flatten()
    return ids.to(target.device), log_weights[ids].to(target.device)


def _alignment_loss(attention: Tensor, batch: Batch, weights: Tensor) -> Tensor:
    """A target piece that occurs once should attend to the source words whose gloss has it."""
    target = batch.target
    links = (batch.source.glosses[:, None] == target[:, :, None, None]).any(-1)  # [B, T, S]
    once = (target[:, :, None] == target[:, None]).sum(-1) == 1
    linked = links.any(-1) & once & (target != PAD)
    surprise = -((attention * links).sum(-1)[linked] + 1e-3).log()
    return (surprise * weights.to(target.device)[target[linked]]).sum()
