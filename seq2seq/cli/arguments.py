"""The commands and their options."""

import argparse
import os
from pathlib import Path
from typing import Any, NoReturn

import seq2seq
from seq2seq.limits import DEFAULT_BEAM

_OPTIONS: dict[str, dict[str, Any]] = {
    "--model": {"help": "a folder or a Hub repo (default: $SEQ2SEQ_MODEL, or the packaged one)"},
    "--revision": {"help": "a branch, tag or commit of the Hub repo"},
    "--decoder-file": {
        "action": "append",
        "default": [],
        "metavar": "FILE",
        "help": "run this Python file, and use the decoders that it defines",
    },
    "--direction": {"type": str.lower, "help": "such as zh-en (default: detected)"},
    "--beam": {"type": int, "default": DEFAULT_BEAM, "help": "beam width; 1 is greedy"},
    "--json": {"action": "store_true", "help": "print everything, as JSON"},
    "--plot": {"type": Path, "metavar": "FILE", "help": "save the figure: .png, .svg or .pdf"},
    "--private": {"action": "store_true", "help": "create a private repo"},
    "--dry-run": {"action": "store_true", "help": "list the files, and upload nothing"},
}
_MODEL = ["--model", "--revision", "--decoder-file"]
_DECODING = [*_MODEL, "--direction", "--beam", "--json", "--plot"]
_SEVERAL: dict[str, Any] = {
    "action": "extend",
    "type": lambda names: names.split(","),
    "help": "one or more, with commas between (default: all)",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="seq2seq", description="GRU translation, with the attention in plain view."
    )
    parser.add_argument("--version", action="version", version=seq2seq.__version__)
    commands = parser.add_subparsers(dest="command", required=True)

    serve = _add(commands, "serve", "serving.serve", "open the page", _MODEL)
    serve.add_argument("--host", help="0.0.0.0 lets other machines in (default: this one only)")
    serve.add_argument("--port", type=int, help="default: $GRADIO_SERVER_PORT, or 7860")

    translate = _add(
        commands,
        "translate",
        "translating.translate",
        "translate a text, a file or standard input",
        _DECODING,
    )
    source = translate.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?")
    source.add_argument("--input", type=Path, metavar="FILE", help=".txt, .srt, .csv or .tsv")
    translate.add_argument("--output", type=Path, metavar="FILE")
    translate.add_argument("--column", help="the name or number of a table's column")
    translate.add_argument("--decoder", help="default: lexical")

    compare = _add(
        commands, "compare", "translating.compare", "translate with every decoder", _DECODING
    )
    compare.add_argument("text")
    compare.add_argument("--decoder", **_SEVERAL)

    evaluate = _add(
        commands, "evaluate", "scoring.evaluate", "score decoders on a file of pairs", _DECODING
    )
    evaluate.add_argument("pairs", type=Path)
    evaluate.add_argument("--decoder", **_SEVERAL)
    evaluate.add_argument("--worst", type=int, default=3, metavar="N", help="sentences to show")
    evaluate.add_argument("--record", metavar="NAME", help="keep the scores in the model's folder")

    _add_training(commands)
    _add_publishing(commands)
    return parser


def _add_training(commands: Any) -> None:
    train = _add(
        commands, "train", "training.train", "train a model", ["--direction", "--decoder-file"]
    )
    train.add_argument("pairs", nargs="*", help="files of sentence pairs")
    train.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    train.add_argument(
        "--preset", default="default", help="default, tutorial, finetune, decoder or a TOML file"
    )
    train.add_argument("--minutes", type=float, help="the time budget")
    train.add_argument("--steps", type=int, help="a budget in updates, which repeats exactly")
    train.add_argument("--dev", metavar="FILE", help="pairs to validate on (default: split off)")
    train.add_argument("--from", dest="start", metavar="MODEL", help="a model to go on from")
    train.add_argument("--stage", help="which stage of a recipe file")
    train.add_argument("--data", default=".", metavar="FOLDER", help="a recipe file's {data}")

    download = _add(
        commands, "download", "training.download", "get sentence pairs from Tatoeba", []
    )
    download.add_argument("direction", type=str.lower, help="such as fr-en")
    download.add_argument("--out", type=Path, metavar="FILE", help="default: DIRECTION.tsv")
    download.add_argument("--mirror", metavar="URL", help="another copy of exports/per_language")


def _add_publishing(commands: Any) -> None:
    publish = commands.add_parser("publish", help="upload a model or a Space to the Hub")
    kinds = publish.add_subparsers(dest="kind", required=True)
    model = _add(
        kinds, "model", "publishing.publish", "upload checkpoints", ["--private", "--dry-run"]
    )
    model.add_argument("repo", help="owner/name")
    model.add_argument("--model", metavar="FOLDER", help="default: the packaged checkpoints")
    space = _add(
        kinds,
        "space",
        "publishing.publish",
        "create a Space",
        ["--private", "--dry-run", "--revision"],
    )
    space.add_argument("repo", help="owner/name")
    space.add_argument("--model", required=True, metavar="REPO", help="the model that it pulls")
    space.add_argument("--hardware", choices=["cpu", "zerogpu"], default="cpu")


def _add(
    commands: Any, name: str, handler: str, summary: str, options: list[str]
) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    for option in options:
        command.add_argument(option, **_OPTIONS[option])
    command.set_defaults(handler=handler)
    if "--model" in options:
        command.set_defaults(model=os.environ.get("SEQ2SEQ_MODEL"))
    return command
