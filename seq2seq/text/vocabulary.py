"""Everything that turns one direction's text into ids."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seq2seq.text.glossary import Glossary
from seq2seq.text.normalize import fold_case
from seq2seq.text.tokenizer import EOS, Tokenizer


@dataclass(frozen=True)
class Vocabulary:
    source: Tokenizer
    target: Tokenizer
    glossary: Glossary

    def encode_source(self, sentence: str) -> tuple[list[str], list[int], NDArray[np.uint16]]:
        """Pieces, ids and glosses. The last two include the end token.

        The source is read in lower case, so its case cannot change a translation.
        """
        folded = fold_case(sentence)
        pieces, ids = self.source.split(folded), [*self.source.encode(folded), EOS]
        return pieces, ids, self.glossary.look_up(pieces, ids)

    def encode_target(self, sentence: str) -> list[int]:
        return [*self.target.encode(self.uncapitalize(sentence)), EOS]

    def uncapitalize(self, sentence: str) -> str:
        """A first word is " welcome", not " W", "el", "come". Output restores the capital."""
        word = sentence.partition(" ")[0]
        if word.istitle() and len(self.target.encode(fold_case(word))) < len(
            self.target.encode(word)
        ):
            return fold_case(word[0]) + sentence[1:]
        return sentence
