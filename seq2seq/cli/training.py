"""`train` and `download`."""

import errno
import logging
import re
from argparse import Namespace
from pathlib import Path

from seq2seq import allocator
from seq2seq.errors import InputError, TrainingError
from seq2seq.text.languages import language_code
from seq2seq.training import tatoeba
from seq2seq.training.recipe import read_recipe

log = logging.getLogger(__name__)


def train(arguments: Namespace) -> None:
    from seq2seq.training import run

    changes = {key: getattr(arguments, key) for key in ("dev", "start") if getattr(arguments, key)}
    if arguments.minutes is not None or arguments.steps is not None:
        changes |= {"minutes": arguments.minutes, "steps": arguments.steps}
    if arguments.pairs:
        changes["corpus"] = {path: {"path": path} for path in arguments.pairs}
    if arguments.direction:
        changes["source"], changes["target"] = _languages(arguments.direction)
    recipe = read_recipe(arguments.preset, arguments.stage, arguments.data, changes)
    allocator.keep_freed_memory()
    try:
        print(run.train(recipe, arguments.out, arguments.decoder_file))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise TrainingError(
            "There is no space on the disk. The last save is whole: make room, and the same "
            "command resumes from it."
        ) from error


def download(arguments: Namespace) -> None:
    languages = _languages(arguments.direction)
    out = arguments.out or Path(f"{'-'.join(languages)}.tsv")
    count = tatoeba.download_pairs(languages, out, arguments.mirror or tatoeba.HOME)
    log.info("%d pairs. %s", count, tatoeba.ATTRIBUTION)
    if set(languages) == {"zh", "en"}:
        log.info("They hold our test sentences, so do not compare a model's scores with ours.")
    print(out)


def _languages(direction: str) -> tuple[str, str]:
    codes = [language_code(code) or code for code in direction.split("-")]
    if not re.fullmatch("[a-z]{2,8}-[a-z]{2,8}", "-".join(codes)) or codes[0] == codes[1]:
        raise InputError(f"A direction is two language codes, such as fr-en, not {direction!r}.")
    return codes[0], codes[1]
