"""SentencePiece for one language."""

import io
from collections.abc import Iterable

import sentencepiece

from seq2seq.text.normalize import is_spaced
from seq2seq.text.placeholders import PLACEHOLDERS

PAD, UNK, BOS, EOS = range(4)
PLACEHOLDER_IDS = range(EOS + 1, EOS + 1 + len(PLACEHOLDERS))  # the same in every vocabulary
END_TOKEN = "</s>"


class Tokenizer:
    """Pieces are plain text: joined, they give the sentence back, with a leading space."""

    def __init__(self, model: bytes, language: str) -> None:
        self.model = model
        self.language = language
        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        pieces = self._processor.id_to_piece(list(range(len(self._processor))))
        self.pieces: list[str] = [piece.replace("▁", " ") for piece in pieces]
        ordinary = self.pieces[PLACEHOLDER_IDS.stop :]
        self.characters = {piece for piece in ordinary if len(piece) == 1}

    @classmethod
    def train(
        cls, sentences: Iterable[str], language: str, size: int, coverage: float
    ) -> "Tokenizer":
        """Learn at most `size` pieces, or as many as the characters alone need."""
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(_with_leading_space(line, language) for line in sentences),
            model_writer=model,
            model_type="bpe",
            vocab_size=size,
            hard_vocab_limit=False,
            character_coverage=coverage,
            normalization_rule_name="identity",
            add_dummy_prefix=False,
            remove_extra_whitespaces=False,
            split_digits=True,
            max_sentencepiece_length=16 if is_spaced(language) else 4,
            user_defined_symbols=list(PLACEHOLDERS),
            pad_id=PAD,
            unk_id=UNK,
            bos_id=BOS,
            eos_id=EOS,
            num_threads=1,
            minloglevel=2,
        )
        return cls(model.getvalue(), language)

    def __len__(self) -> int:
        return len(self.pieces)

    def encode(self, sentence: str) -> list[int]:
        return list(self._processor.encode(_with_leading_space(sentence, self.language)))

    def split(self, sentence: str) -> list[str]:
        """The text of each piece that `encode` gives, unknown ones included."""
        pieces = self._processor.encode(_with_leading_space(sentence, self.language), out_type=str)
        return [piece.replace("▁", " ") for piece in pieces]


def _with_leading_space(sentence: str, language: str) -> str:
    # A first word is spelt like any other. A placeholder never has a space before it.
    return " " + sentence if is_spaced(language) and sentence[:1] not in PLACEHOLDERS else sentence
