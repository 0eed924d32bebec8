"""What the commands that load a model share."""

import json
from argparse import Namespace
from pathlib import Path

from seq2seq.errors import InputError
from seq2seq.limits import FIGURE_FORMATS, check_beam
from seq2seq.translator import Translator


def load(arguments: Namespace) -> Translator:
    """Checks the options too, so that a slip costs no work."""
    check_beam(arguments.beam)
    if arguments.plot:
        check_writable(arguments.plot)
        if arguments.plot.suffix.lower()[1:] not in FIGURE_FORMATS:
            raise InputError(
                f"--plot takes a file that ends in one of {', '.join(FIGURE_FORMATS)}."
            )
    translator = Translator.load(arguments.model, arguments.revision, arguments.decoder_file)
    chosen = arguments.decoder if isinstance(arguments.decoder, list) else [arguments.decoder]
    for name in chosen:
        translator.choose_decoder(name, arguments.direction)
    return translator


def check_writable(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        cause = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise InputError(f"Cannot write {path}: {cause}.")


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
