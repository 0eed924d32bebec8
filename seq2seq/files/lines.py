"""A file's bytes to lines of text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

import chardet

from seq2seq.errors import InputError
from seq2seq.limits import MAX_TEXT

_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "big5hkscs",
    "cp1252",
]
_BLOCK = 2**16


def file_kind(path: Path) -> str:
    """The ending that says what is in the file: .tsv for both a.tsv and a.TSV.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_lines(path: Path) -> Iterator[str]:
    """One at a time, each ending in a plain newline, except perhaps the last."""
    if not path.is_file():
        raise InputError(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield from decode_lines(cast(IO[bytes], stream), path.name)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path.name} is not a whole gzip file.") from error


def decode_lines(stream: IO[bytes], name: str) -> Iterator[str]:
    """A pipe, which cannot be read twice, must be UTF-8."""
    encoding = _encoding(stream, name) if stream.seekable() else "utf-8"
    text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    number = 0
    try:
        while line := text.readline(MAX_TEXT + 2):
            number += 1
            if len(line.removesuffix("\n")) > MAX_TEXT:
                raise InputError(
                    f"{name}, line {number}: past the limit of {MAX_TEXT:,} characters."
                )
            line.encode()  # fails on a byte that was escaped, which tells us its line
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(
            f"{name}, line {max(number, 1)}: not {encoding} text like the rest. Save it as UTF-8."
        ) from error


def _encoding(stream: IO[bytes], name: str) -> str:
    start = stream.tell()
    blocks = iter(lambda: stream.read(_BLOCK), b"")
    # Plain ASCII at the start says nothing about what follows it.
    sample = next(
        (block for block in blocks if not block.isascii() or b"\0" in block), "é".encode()
    )
    sample += stream.read(_BLOCK)
    stream.seek(start)
    if b"\0" not in sample:  # a few Chinese words would be outvoted by the English around them
        sample = b" ".join(word for word in re.split(rb"[\s,;]+", sample) if not word.isascii())
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
    if not encoding:
        raise InputError(f"{name} is not a text file. Save it as .txt or .csv, in UTF-8.")
    return encoding
