"""What a run needs to go on exactly where it stopped, in one safetensors file."""

from pathlib import Path

import msgspec
import safetensors
import safetensors.torch
import torch
from msgspec import Struct, field
from torch import nn

from seq2seq import atomic
from seq2seq.config import DecoderRecord, Probe
from seq2seq.errors import TrainingError
from seq2seq.training.batching import Position

STATE_VERSION = "1"


class Validation(Struct):
    step: int
    minutes: float
    target_tokens: int
    train_loss: dict[str, float]
    dev_loss: dict[str, float]
    bleu: dict[str, float] = {}
    chrf: dict[str, float] = {}
    probes: dict[str, Probe] = {}


class Progress(Struct):
    step: int = 0
    seconds: float = 0.0
    target_tokens: int = 0
    position: Position = field(default_factory=Position)
    decoders: dict[str, DecoderRecord] = {}
    train_loss: dict[str, float] = {}
    validations: list[Validation] = []


def save_state(
    path: Path, network: nn.Module, optimizers: list[torch.optim.Optimizer], progress: Progress
) -> None:
    tensors = {f"weight/{name}": weight.detach() for name, weight in network.named_parameters()}
    for number, optimizer in enumerate(optimizers):
        for index, slots in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{index}/{key}": slot for key, slot in slots.items()}
    metadata = {"version": STATE_VERSION, "progress": msgspec.json.encode(progress).decode()}
    tensors = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    atomic.write_bytes(path, safetensors.torch.save(tensors, metadata))


def load_state(path: Path, network: nn.Module, optimizers: list[torch.optim.Optimizer]) -> Progress:
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata()
        if metadata["version"] != STATE_VERSION:
            raise TrainingError(f"{path} was written by a newer Seq2Seq Lab. Upgrade to resume it.")
        tensors = safetensors.torch.load(path.read_bytes())
        for name, weight in network.named_parameters():
            weight.data.copy_(tensors.pop(f"weight/{name}"))
    except (safetensors.SafetensorError, KeyError) as error:
        raise TrainingError(f"{path} is damaged, so this run cannot resume: {error}") from error
    saved = [optimizer.state_dict() for optimizer in optimizers]
    for name, tensor in tensors.items():
        _, number, index, key = name.split("/")
        saved[int(number)]["state"].setdefault(int(index), {})[key] = tensor
    for optimizer, state in zip(optimizers, saved, strict=True):
        optimizer.load_state_dict(state)
    return msgspec.json.decode(metadata["progress"], type=Progress)
