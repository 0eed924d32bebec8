"""The `seq2seq` command. Results go to standard output, everything else to standard error."""

import gc
import importlib
import io
import logging
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from seq2seq.cli.arguments import build_parser
from seq2seq.errors import Seq2SeqError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    log, handler = logging.getLogger("seq2seq"), logging.StreamHandler()
    log.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.WARNING)
    log.addHandler(handler)
    try:
        return _handler(arguments.handler)(arguments) or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would try again
        return 1
    except (Seq2SeqError, OSError) as error:
        log.error("seq2seq: %s", " ".join(str(error).splitlines()))
        return 1
    except KeyboardInterrupt:
        log.error("Stopped.%s", " The same command resumes it." * (arguments.command == "train"))
        return 130
    finally:
        log.removeHandler(handler)


def _handler(name: str) -> Callable[[Namespace], int | None]:
    """A command's module is imported only to run it, so --help needs no torch."""
    module, function = name.split(".")
    gc.disable()  # torch and Gradio make many objects and no garbage, so looking for it is waste
    try:
        return getattr(importlib.import_module(f"seq2seq.cli.{module}"), function)
    finally:
        gc.freeze()
        gc.enable()
