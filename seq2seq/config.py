"""What config.json holds. The checks keep a bad one from fetching or allocating much."""

from collections.abc import Container
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from seq2seq.errors import CheckpointError

FORMAT = "seq2seq-lab"
FORMAT_VERSION = 1
MAX_CONFIG_BYTES = 2**20
MAX_MODEL_BYTES = 2**30  # of one direction
PROBES_FILE = "probes.json"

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
    size: Annotated[int, Meta(ge=0)]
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

    def files_for(self, decoders: Container[str]) -> dict[str, FileRecord]:
        """The files that loading needs, when only these decoders' classes are at hand."""
        unusable = {decoder_file(name) for name in self.decoders if name not in decoders}
        return {name: record for name, record in self.files.items() if name not in unusable}


class _Header(Struct):
    format: object = None
    format_version: int = FORMAT_VERSION


def decoder_file(name: str) -> str:
    return f"decoders/{name}.safetensors"


def parse_config(data: bytes, where: str) -> Config:
    """`where` names the file in messages."""
    if len(data) > MAX_CONFIG_BYTES:
        raise CheckpointError(f"{where} is too large to be a Seq2Seq Lab config.")
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format != FORMAT:
            raise CheckpointError(f"{where} describes some other kind of model than Seq2Seq Lab's.")
        if header.format_version > FORMAT_VERSION:
            raise CheckpointError(
                f"{where} has format version {header.format_version}, newer than the "
                f"{FORMAT_VERSION} that this release reads. Upgrade Seq2Seq Lab."
            )
        config = msgspec.json.decode(data, type=Config)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise CheckpointError(f"{where} is damaged: {' '.join(str(error).split())}.") from error
    _check_files(config, where)
    return config


def _check_files(config: Config, where: str) -> None:
    least = _least_weights(config)
    required = {"source.model", "target.model", "glossary.safetensors", *least}
    for name in sorted(config.files.keys() - required - {PROBES_FILE}):
        raise CheckpointError(f"{where} lists {name!r}, which is no file of a checkpoint's folder.")
    for name in sorted(required - config.files.keys()):
        raise CheckpointError(f"{where} does not list {name}.")
    if sum(record.size for record in config.files.values()) > MAX_MODEL_BYTES:
        raise CheckpointError(f"{where} lists files past the size limit of 1 GiB a direction.")
    for name, weights in least.items():
        if config.files[name].size < 2 * weights:
            raise CheckpointError(f"{where} gives sizes that are too large for {name} to hold.")


def _least_weights(config: Config) -> dict[str, int]:
    """For each weight file, how many numbers these sizes put in it at the least."""
    sizes = config.architecture
    hidden, gru = sizes.hidden_size, sizes.encoder_size
    grus = sizes.encoder_layers * (1 + sizes.bidirectional) * 3 * gru * (hidden + gru)
    table = sizes.target_vocabulary * hidden
    return (
        {"encoder.safetensors": sizes.source_vocabulary * hidden + grus}
        | ({"shared.safetensors": table} if sizes.tied else {})
        | {decoder_file(name): hidden**2 if sizes.tied else 2 * table for name in config.decoders}
    )
