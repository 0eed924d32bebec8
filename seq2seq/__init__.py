"""Seq2Seq Lab: GRU translation, with the attention in plain view."""

import importlib
from typing import TYPE_CHECKING

from seq2seq.errors import CheckpointError, InputError, Seq2SeqError, TrainingError

if TYPE_CHECKING:
    from seq2seq.model.decoders.base import Decoder, GRUCell, Step
    from seq2seq.model.decoders.plain import DecoderRNN
    from seq2seq.model.decoders.positional import AttnDecoderRNN
    from seq2seq.model.encoder import EncoderRNN
    from seq2seq.model.memory import Memory
    from seq2seq.translator import Translator

__version__ = "0.3.0"
__all__ = [
    "AttnDecoderRNN",
    "CheckpointError",
    "Decoder",
    "DecoderRNN",
    "EncoderRNN",
    "GRUCell",
    "InputError",
    "Memory",
    "Seq2SeqError",
    "Step",
    "TrainingError",
    "Translator",
]

# These need torch, so they load on first use and `seq2seq --help` answers at once.
_HOMES = {
    "AttnDecoderRNN": "model.decoders.positional",
    "Decoder": "model.decoders.base",
    "DecoderRNN": "model.decoders.plain",
    "EncoderRNN": "model.encoder",
    "GRUCell": "model.decoders.base",
    "Memory": "model.memory",
    "Step": "model.decoders.base",
    "Translator": "translator",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'seq2seq' has no attribute {name!r}")
    return getattr(importlib.import_module(f"seq2seq.{_HOMES[name]}"), name)
