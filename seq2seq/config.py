"""What config.json holds. The bounds keep a bad file from allocating anything large."""

from typing import Annotated

from msgspec import Meta, Struct

FORMAT = "seq2seq-lab"
FORMAT_VERSION = 1

LanguageCode = Annotated[str, Meta(pattern=r"^[a-z]{2,8}\Z")]
DECODER_NAME = "[a-z][a-z0-9_]{0,31}"
DecoderName = Annotated[str, Meta(pattern=rf"^{DECODER_NAME}\Z")]
VocabularySize = Annotated[int, Meta(ge=48, le=65_535)]
Width = Annotated[int, Meta(ge=4, le=2048)]


class Architecture(Struct, frozen=True, forbid_unknown_fields=True):
    source_vocabulary: VocabularySize = 6000
    target_vocabulary: VocabularySize = 4000
    hidden_size: Width = 256
    encoder_size: Width = 256  # of each of the encoder's GRUs
    encoder_layers: Annotated[int, Meta(ge=1, le=8)] = 1
    bidirectional: bool = True
    tied: bool = True  # the decoders share one target embedding, which is also their output
    max_length: Annotated[int, Meta(ge=16, le=512)] = 96  # source pieces, with the end token
    styles: Annotated[int, Meta(ge=1, le=64)] = 1


class LengthScores(Struct):
    """Scores of the sentences whose source has `shortest` to `longest` words or characters."""

    shortest: int
    longest: int
    sentences: int
    bleu: float
    chrf: float


class Scores(Struct):
    sentences: int
    beam: int
    bleu: float
    chrf: float
    signatures: list[str]
    by_length: list[LengthScores]


class DecoderRecord(Struct):
    """What one decoder has been trained on, and how it scores, by the name of the set."""

    updates: int = 0
    target_tokens: int = 0
    scores: dict[str, Scores] = {}


class TrainingRun(Struct):
    name: str
    minutes: float
    device: str
    updates: int
    pairs: int


class Probe(Struct):
    """One decoder's translation of the probe sentence, part of the way through training."""

    step: int
    source_tokens: list[str]
    target_tokens: list[str]
    attention: list[list[float]]


class FileRecord(Struct):
    size: Annotated[int, Meta(ge=0, le=2**30)]
    sha256: str


class Config(Struct, kw_only=True):
    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    source: LanguageCode
    target: LanguageCode
    architecture: Architecture
    decoders: Annotated[dict[DecoderName, DecoderRecord], Meta(min_length=1, max_length=32)]
    training: list[TrainingRun] = []
    license: str = "other"
    credits: list[str] = []
    notes: list[str] = []
    files: dict[str, FileRecord] = {}

    @property
    def direction(self) -> str:
        return f"{self.source}-{self.target}"
