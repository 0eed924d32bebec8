"""Translating whole files and streams, a batch at a time."""

import itertools
import logging
import queue
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from seq2seq import atomic
from seq2seq.errors import InputError
from seq2seq.files.documents import TABLE_KINDS, Block, read_blocks
from seq2seq.files.lines import file_kind
from seq2seq.limits import DEFAULT_BEAM
from seq2seq.results import Result
from seq2seq.translator import Translator

log = logging.getLogger(__name__)

_VOTES = 300  # texts that settle a file's direction
_MIXED = 0.25  # a file with this share of a second language is detected line by line

Done = list[tuple[Block, list[Result]]]


@dataclass
class Job:
    translator: Translator
    decoder: str | None = None
    direction: str | None = None
    beam: int = DEFAULT_BEAM
    batch_characters: int = 20_000
    untranslated: int = 0  # texts in no language of the model's, which were copied as they are

    def survey(self, source: Path, column: str | None = None) -> int:
        """Read the file once, so that a fault shows before any work. Returns its blocks."""
        count, votes = 0, Counter[str | None]()
        for block in read_blocks(source, column):
            count += 1
            if not self.direction and votes.total() < _VOTES:
                votes.update(self._detect(x) for x in block.texts if any(map(str.isalpha, x)))
        if votes:
            direction, share = votes.most_common(1)[0]
            if direction is None:
                raise InputError(f"{source.name}: {self.translator.unknown_language}")
            if share > (1 - _MIXED) * votes.total():
                self.direction = direction
        return count

    def run(self, blocks: Iterable[Block]) -> Iterator[Done]:
        batch: list[Block] = []
        size = 0
        for block in blocks:
            batch.append(block)
            size += 5 + sum(map(len, block.texts))
            if size >= self.batch_characters:
                yield self._translate(batch)
                batch, size = [], 0
        if batch:
            yield self._translate(batch)

    def _detect(self, text: str) -> str | None:
        return self.direction or self.translator.direction_of(text)

    def _translate(self, batch: list[Block]) -> Done:
        directions = {text: self._detect(text) for block in batch for text in block.texts}
        results: dict[str, Result] = {}
        for direction in filter(None, set(directions.values())):
            texts = [text for text, each in directions.items() if each == direction]
            translated = self.translator.translate_many(texts, self.decoder, direction, self.beam)
            results.update(zip(texts, translated, strict=True))
        for block in batch:
            for text in block.texts:
                if directions[text] is None:
                    log.warning(
                        "Line %d is left as it is. %s", block.line, self.translator.unknown_language
                    )
                    results[text] = Result(text, [], "", "")
                    self.untranslated += 1
        return [(block, [results[text] for text in block.texts]) for block in batch]


@contextmanager
def open_output(path: Path) -> Iterator[TextIO]:
    """`path` changes only if the block ends without an error."""
    # Excel reads UTF-8 only after a byte order mark.
    encoding = "utf-8-sig" if file_kind(path) in TABLE_KINDS else "utf-8"
    with (
        atomic.replacing(path) as scratch,
        scratch.open("w", encoding=encoding, newline="") as file,
    ):
        yield file


def render(batch: Done) -> str:
    return "".join(block.write([each.text for each in results]) for block, results in batch)


def as_they_come(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """Whatever has arrived, so that a person gets each answer at once and a pipe gets batches."""
    arrived: queue.Queue[Block | Exception | None] = queue.Queue(1000)

    def read() -> None:
        try:
            for block in itertools.chain(blocks, [None]):
                arrived.put(block)
        except Exception as error:
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        items = [arrived.get(), *(arrived.get() for _ in range(arrived.qsize()))]
        yield [item for item in items if isinstance(item, Block)]
        if isinstance(items[-1], Exception):
            raise items[-1]
        if items[-1] is None:
            return
