"""Starting embeddings from a multilingual sentence encoder, so translations start out close."""

import torch
import torch.nn.functional as F
from torch import Tensor
from tqdm import tqdm

from seq2seq.checkpoint import Model
from seq2seq.errors import TrainingError
from seq2seq.text.placeholders import SLOTS
from seq2seq.text.tokenizer import PLACEHOLDER_IDS


@torch.no_grad()
def copy_pretrained(model: Model, repo: str) -> None:
    """Embed every piece with the Hub model `repo`; centre by language; reduce both together."""
    if model.network.shared is None:
        raise TrainingError("Pretrained embeddings need a tied architecture.")
    first = PLACEHOLDER_IDS.stop
    sides = [model.vocabulary.source.pieces[first:], model.vocabulary.target.pieces[first:]]
    vectors = _embed(sides[0] + sides[1], repo).split([len(side) for side in sides])
    centred = torch.cat([F.normalize(side - side.mean(0), dim=-1) for side in vectors])

    size = model.config.architecture.hidden_size
    directions, strengths, _ = torch.linalg.svd(centred, full_matrices=False)
    # Half-way whitening, then a rotation that spreads the variance over all coordinates.
    reduced = directions[:, :size] * strengths[:size].sqrt()
    reduced = reduced @ torch.nn.init.orthogonal_(torch.empty(reduced.size(1), size))
    reduced = F.normalize(reduced, dim=-1) * size**0.5

    kinds = torch.randn(len(PLACEHOLDER_IDS) // SLOTS, size).repeat_interleave(SLOTS, 0)
    slots = torch.randn(SLOTS, size).repeat(len(PLACEHOLDER_IDS) // SLOTS, 1)
    tables = model.network.encoder.embedding.weight, model.network.shared.target.weight
    for table, side in zip(tables, reduced.split([len(side) for side in sides]), strict=True):
        table[first:] = 0.9 * side + 0.25 * table[first:]  # the noise parts "The" from "the"
        table[PLACEHOLDER_IDS.start : first] = 0.7 * (kinds + slots)


def _embed(pieces: list[str], repo: str) -> Tensor:
    try:
        import transformers
    except ImportError as error:
        raise TrainingError('Pretrained embeddings need: pip install ".[recipe]"') from error
    tokenizer = transformers.AutoTokenizer.from_pretrained(repo)
    encoder = transformers.AutoModel.from_pretrained(repo, use_safetensors=True).eval()
    vectors = []
    for start in tqdm(range(0, len(pieces), 256), "Embedding pieces", leave=False):
        inputs = tokenizer(pieces[start : start + 256], padding=True, return_tensors="pt")
        mask = inputs["attention_mask"][..., None]
        vectors.append((encoder(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1))
    return torch.cat(vectors)
