"""What training minimises."""

import math
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from seq2seq.model.network import Network, Source
from seq2seq.text.tokenizer import BOS, PAD, PLACEHOLDER_IDS, UNK
from seq2seq.training.batching import Batch
from seq2seq.training.recipe import Recipe

GUIDED_DECODER = "lexical"  # the classic decoders learn their attention unaided


class Loss(nn.Module):
    """A module, so that DistributedDataParallel can wrap it."""

    def __init__(self, network: Network, recipe: Recipe) -> None:
        super().__init__()
        self.network = network
        self.recipe = recipe

    def forward(
        self, batch: Batch, names: Sequence[str], candidates: tuple[Tensor, Tensor] | None = None
    ) -> Tensor:
        """Each named decoder's loss, summed over the batch's real tokens."""
        source = self._drop_words(batch.source) if self.training else batch.source
        memory = self.network.encode(source, batch.styles)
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
                logits = logits.add_(log_weights)
            loss = F.cross_entropy(logits, labels, reduction="sum", label_smoothing=smoothing)
            guided = self.training and name == GUIDED_DECODER and self.recipe.alignment_weight
            if guided and attention is not None:
                loss = loss + self.recipe.alignment_weight * _alignment_loss(attention, batch)
            losses.append(loss)
        return torch.stack(losses)

    def _drop_words(self, source: Source) -> Source:
        """Hide some pieces but keep their glosses, so that rare words can lean on them."""
        if not self.recipe.word_dropout:
            return source
        chance = torch.rand(source.ids.shape, device=source.ids.device)
        hidden = (chance < self.recipe.word_dropout) & (source.ids >= PLACEHOLDER_IDS.stop)
        return source._replace(ids=source.ids.masked_fill(hidden, UNK))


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


def _alignment_loss(attention: Tensor, batch: Batch) -> Tensor:
    """A target piece that occurs once should attend to the source words whose gloss has it."""
    target = batch.target
    links = (batch.source.glosses[:, None] == target[:, :, None, None]).any(-1)  # [B, T, S]
    once = (target[:, :, None] == target[:, None]).sum(-1) == 1
    linked = links.any(-1) & once & (target != PAD)
    return -((attention * links).sum(-1)[linked] + 1e-3).log().sum()
