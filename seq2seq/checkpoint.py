"""The folder format of one direction (docs/checkpoints.md). Nothing in it is run or unpickled."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
import safetensors.torch
import torch
from torch import nn

from seq2seq import atomic
from seq2seq.config import Config, FileRecord
from seq2seq.errors import CheckpointError
from seq2seq.model.decoders import DECODERS
from seq2seq.model.decoders.base import Decoder
from seq2seq.model.network import Network
from seq2seq.text.glossary import Glossary
from seq2seq.text.tokenizer import Tokenizer
from seq2seq.text.vocabulary import Vocabulary


@dataclass
class Model:
    """One direction, in memory."""

    config: Config
    vocabulary: Vocabulary
    network: Network


def save(model: Model, folder: Path) -> None:
    """Write `model` to a folder that does not exist yet."""
    contents = {
        "source.model": model.vocabulary.source.model,
        "target.model": model.vocabulary.target.model,
        "glossary.safetensors": model.vocabulary.glossary.to_bytes(),
    }
    for name, weights in _weight_files(model.network).items():
        contents[name] = safetensors.torch.save(
            {key: weight.detach().cpu().half() for key, weight in weights.items()}
        )
    model.config.files = {
        name: FileRecord(len(data), hashlib.sha256(data).hexdigest())
        for name, data in contents.items()
    }
    contents["config.json"] = msgspec.json.format(msgspec.json.encode(model.config))
    folder.parent.mkdir(parents=True, exist_ok=True)
    with atomic.replacing(folder) as scratch:
        (scratch / "decoders").mkdir(parents=True)
        for name, data in contents.items():
            (scratch / name).write_bytes(data)


def load(folder: Path, classes: Mapping[str, type[Decoder]] = DECODERS) -> Model:
    config = msgspec.json.decode((folder / "config.json").read_bytes(), type=Config)
    vocabulary = Vocabulary(
        Tokenizer((folder / "source.model").read_bytes(), config.source),
        Tokenizer((folder / "target.model").read_bytes(), config.target),
        Glossary.from_bytes((folder / "glossary.safetensors").read_bytes()),
    )
    network = Network(config.architecture, {name: classes[name] for name in config.decoders})
    with torch.no_grad():
        for name, weights in _weight_files(network).items():
            stored = safetensors.torch.load((folder / name).read_bytes())
            for key, weight in weights.items():
                weight.copy_(stored[key])
    return Model(config, vocabulary, network.eval())


def _weight_files(network: Network) -> dict[str, dict[str, nn.Parameter]]:
    files = {"encoder.safetensors": dict(network.encoder.named_parameters())}
    if network.shared:
        files["shared.safetensors"] = dict(network.shared.named_parameters())
    for name in network.decoders:
        files[f"decoders/{name}.safetensors"] = network.own_parameters(name)
    return files
