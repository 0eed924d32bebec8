"""The decoders, by name. A new one takes one file and one line here."""

import os
import re
import runpy
from collections.abc import Iterable

from seq2seq.config import DECODER_NAME
from seq2seq.errors import InputError
from seq2seq.model.decoders.bahdanau import BahdanauDecoder
from seq2seq.model.decoders.base import Decoder
from seq2seq.model.decoders.lexical import LexicalDecoder
from seq2seq.model.decoders.luong import LuongDecoder
from seq2seq.model.decoders.plain import DecoderRNN
from seq2seq.model.decoders.positional import AttnDecoderRNN

DECODERS: dict[str, type[Decoder]] = {
    "plain": DecoderRNN,
    "positional": AttnDecoderRNN,
    "bahdanau": BahdanauDecoder,
    "luong": LuongDecoder,
    "lexical": LexicalDecoder,
}
DEFAULT_DECODER = "lexical"


def decoder_classes(files: Iterable[str | os.PathLike[str]] = ()) -> dict[str, type[Decoder]]:
    """The registry, and the decoders that the user's own files define.

    A class `LocalDecoder` gets the name `local`. Only a user can name such a file.
    """
    classes = dict(DECODERS)
    for file in files:
        try:
            defined = runpy.run_path(os.fspath(file), run_name="own_decoder").values()
        except (OSError, SyntaxError, ImportError) as error:
            raise InputError(f"Cannot load {file}: {error}") from error
        own = {
            re.sub(
                "(?<=[a-z0-9])(?=[A-Z])", "_", each.__name__.removesuffix("Decoder")
            ).lower(): each
            for each in defined
            if isinstance(each, type)
            and issubclass(each, Decoder)
            and each.__module__ == "own_decoder"
        }
        if not own:
            raise InputError(f"{file} defines no subclass of seq2seq.Decoder.")
        for name in own:
            if name in classes or not re.fullmatch(DECODER_NAME, name):
                raise InputError(
                    f"The name {name!r} is taken or unusable. Rename its class in {file}."
                )
        classes |= own
    return classes
