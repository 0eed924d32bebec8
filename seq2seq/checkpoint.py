"""The folder format of one direction (docs/checkpoints.md). Nothing in it is run or unpickled."""

import functools
import hashlib
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import safetensors
import safetensors.torch
import torch
from torch import nn
from torch.overrides import TorchFunctionMode

from seq2seq import atomic
from seq2seq.config import (
    MAX_CONFIG_BYTES,
    PROBES_FILE,
    Config,
    FileRecord,
    Probe,
    decoder_file,
    parse_config,
)
from seq2seq.errors import CheckpointError
from seq2seq.model.decoders import DECODERS
from seq2seq.model.decoders.base import Decoder
from seq2seq.model.network import Network
from seq2seq.model.packed import PackedNetwork
from seq2seq.text.glossary import Glossary
from seq2seq.text.tokenizer import Tokenizer
from seq2seq.text.vocabulary import Vocabulary

log = logging.getLogger(__name__)


@dataclass
class Model:
    """One direction, in memory."""

    config: Config
    vocabulary: Vocabulary
    network: Network
    probes: dict[str, list[Probe]] = field(default_factory=dict)  # by decoder

    @functools.cached_property
    def packed(self) -> PackedNetwork:
        """What translation runs: the weights as they are at its first use."""
        return PackedNetwork(self.network)


def save(model: Model, folder: Path, extras: Mapping[str, bytes] | None = None) -> None:
    """Write `model` to a folder that does not exist yet, with `extras` that loading ignores."""
    contents = {
        "source.model": model.vocabulary.source.model,
        "target.model": model.vocabulary.target.model,
        "glossary.safetensors": model.vocabulary.glossary.to_bytes(),
    }
    if model.probes:
        contents[PROBES_FILE] = msgspec.json.encode(model.probes)
    for name, weights in _weight_files(model.network).items():
        contents[name] = safetensors.torch.save(
            {key: weight.detach().cpu().half().contiguous() for key, weight in weights.items()}
        )
    model.config.files = {
        name: FileRecord(len(data), hashlib.sha256(data).hexdigest())
        for name, data in contents.items()
    }
    folder.parent.mkdir(parents=True, exist_ok=True)
    with atomic.replacing(folder) as scratch:
        (scratch / "decoders").mkdir(parents=True)
        for name, data in {**contents, **(extras or {})}.items():
            (scratch / name).write_bytes(data)
        write_config(model.config, scratch)


def write_config(config: Config, folder: Path) -> None:
    data = msgspec.json.format(msgspec.json.encode(config)) + b"\n"
    atomic.write_bytes(folder / "config.json", data)


def read_config(folder: Path) -> Config:
    path = folder / "config.json"
    with path.open("rb") as file:
        return parse_config(file.read(MAX_CONFIG_BYTES + 1), str(path))


def find(folder: Path) -> list[Path]:
    """The direction folders in a model's folder, which may itself be one. Into English first."""
    if (folder / "config.json").is_file():
        return [folder]
    found = sorted(path.parent for path in folder.glob("[!.]*/config.json") if path.is_file())
    if not found:
        for unfinished in folder.glob("*.unfinished"):
            raise CheckpointError(f"{unfinished} is still in training. Run it again to finish it.")
        raise CheckpointError(f"{folder} holds no checkpoint: there is no config.json in it.")
    return sorted(found, key=lambda path: not path.name.endswith("-en"))


def read_files(folder: Path, records: Mapping[str, FileRecord]) -> dict[str, bytes]:
    """The contents of these files, each checked against its record."""
    contents = {}
    for name, record in records.items():
        path = folder / name
        if not path.is_file():
            raise CheckpointError(f"{path} is missing, so the checkpoint is incomplete.")
        contents[name] = path.read_bytes() if path.stat().st_size == record.size else b""
        if hashlib.sha256(contents[name]).hexdigest() != record.sha256:
            raise CheckpointError(describe_mismatch(str(path), path.stat().st_size, record))
    return contents


def describe_mismatch(name: str, size: int, record: FileRecord) -> str:
    if name.endswith(".model"):
        return f"{name} is damaged, or is not the tokenizer that these weights were trained with."
    if size < record.size:
        return f"{name} is truncated or mismatched: it has {size:,} of {record.size:,} bytes."
    return f"{name} is damaged, or belongs to another checkpoint: it does not match config.json."


def load_all(root: Path, classes: Mapping[str, type[Decoder]]) -> list[Model]:
    """Each direction of a model's folder."""
    models = [load(folder, classes) for folder in find(root)]
    if len({model.config.direction for model in models}) < len(models):
        raise CheckpointError(f"{root} holds one direction twice. Name one of its folders.")
    return models


def load(folder: Path, classes: Mapping[str, type[Decoder]] = DECODERS) -> Model:
    config = read_config(folder)
    contents = read_files(folder, config.files_for(classes))
    for name in [name for name in config.decoders if name not in classes]:
        advice = f"The decoder {name!r} needs its class: name its file with --decoder-file."
        if len(config.decoders) == 1:
            raise CheckpointError(advice)
        log.warning("%s It is left out.", advice)
        del config.decoders[name]
    try:
        vocabulary = _vocabulary(config, contents)
        with _Uninitialized():
            network = Network(
                config.architecture, {name: classes[name] for name in config.decoders}
            )
        for name, weights in _weight_files(network).items():
            _fill(weights, safetensors.torch.load(contents.pop(name)), name)
        probes = msgspec.json.decode(contents.get(PROBES_FILE, b"{}"), type=dict[str, list[Probe]])
    except (ValueError, KeyError, RuntimeError, safetensors.SafetensorError) as error:
        raise CheckpointError(f"{folder} is damaged: {' '.join(str(error).split())}") from error
    return Model(config, vocabulary, network.eval(), probes)


class _Uninitialized(TorchFunctionMode):
    """Draws no random weights that a file will replace. The meta device takes seconds to load."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if getattr(func, "__module__", "") == nn.init.__name__ and isinstance(
            kwargs.get("tensor"), nn.Parameter
        ):
            return kwargs["tensor"]
        return func(*args, **kwargs)


def _vocabulary(config: Config, contents: Mapping[str, bytes]) -> Vocabulary:
    source = Tokenizer(contents["source.model"], config.source)
    target = Tokenizer(contents["target.model"], config.target)
    sizes = config.architecture
    if (len(source), len(target)) != (sizes.source_vocabulary, sizes.target_vocabulary):
        raise ValueError("its tokenizers do not have the sizes that its weights were trained with.")
    glossary = Glossary.from_bytes(contents["glossary.safetensors"])
    if glossary.pieces.max(initial=0) >= len(target):
        raise ValueError("its glossary belongs to another tokenizer.")
    return Vocabulary(source, target, glossary)


def _fill(weights: dict[str, nn.Parameter], stored: dict[str, torch.Tensor], name: str) -> None:
    if {key: x.shape for key, x in weights.items()} != {key: x.shape for key, x in stored.items()}:
        raise ValueError(f"the weights in {name} do not match the sizes and classes given.")
    for key, weight in weights.items():
        if not weight.data.copy_(stored[key]).sum().isfinite():
            raise ValueError(f"the weights in {name} are not finite.")


def _weight_files(network: Network) -> dict[str, dict[str, nn.Parameter]]:
    files = {"encoder.safetensors": dict(network.encoder.named_parameters())}
    if network.shared:
        files["shared.safetensors"] = dict(network.shared.named_parameters())
    return files | {decoder_file(name): network.own_parameters(name) for name in network.decoders}
