"""Dictionary hints: for a source word, the target pieces of its commonest senses.

They are an input to the encoder, like a second embedding. Only a foreign name's spelling is
copied from here into a translation.
"""

from collections.abc import Container, Iterator, Sequence

import numpy as np
import regex
import safetensors.numpy
from numpy.typing import NDArray

from seq2seq.text.tokenizer import PLACEHOLDER_IDS

GLOSS_PIECES = 10
MAX_UNITS = 7  # the characters, or Latin words, of the longest entry
_UNIT = regex.compile(r"\p{Latin}+|\S")


def match_words(sentence: str, words: Container[str]) -> Iterator[tuple[int, int]]:
    """The spans of `words` in a case-folded sentence, longest first from left to right."""
    units = [unit.span() for unit in _UNIT.finditer(sentence)]
    covered = 0
    for index, (start, _) in enumerate(units):
        if start < covered:
            continue
        for _, end in reversed(units[index : index + MAX_UNITS]):
            if sentence[start:end] in words:
                yield start, end
                covered = end
                break


class Glossary:
    def __init__(self, words: Sequence[str], pieces: NDArray[np.uint16]) -> None:
        self.rows = dict(zip(words, range(len(words)), strict=True))
        self.pieces = pieces  # [words, GLOSS_PIECES], padded with 0

    @classmethod
    def empty(cls) -> "Glossary":
        return cls([], np.zeros((0, GLOSS_PIECES), np.uint16))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Glossary":
        arrays = safetensors.numpy.load(data)
        words, pieces = arrays["words"].tobytes().decode().splitlines(), arrays["pieces"]
        if pieces.shape != (len(words), GLOSS_PIECES) or pieces.dtype != np.uint16:
            raise ValueError("its glossary has the wrong shape.")
        return cls(words, pieces)

    def to_bytes(self) -> bytes:
        words = np.frombuffer("\n".join(self.rows).encode(), np.uint8)
        return safetensors.numpy.save({"words": words, "pieces": self.pieces})

    def __contains__(self, word: object) -> bool:
        return word in self.rows

    def look_up(self, pieces: Sequence[str], ids: Sequence[int]) -> NDArray[np.uint16]:
        """[S, GLOSS_PIECES]: for each piece, the gloss of the longest word that touches it."""
        sentence = "".join(pieces)
        owners = [index for index, piece in enumerate(pieces) for _ in piece]
        glosses = np.zeros((len(ids), GLOSS_PIECES), np.uint16)
        spans = match_words(sentence, self.rows)
        for start, end in sorted(spans, key=lambda span: span[1] - span[0]):
            row = self.rows[sentence[start:end]]
            glosses[owners[start] : owners[end - 1] + 1] = self.pieces[row]
        for index, piece_id in enumerate(ids):
            if piece_id in PLACEHOLDER_IDS:
                glosses[index, 0] = piece_id  # a placeholder means itself
        return glosses
