"""A recipe: every setting of a training run, read from TOML."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from seq2seq.config import Architecture, DecoderName, LanguageCode
from seq2seq.errors import InputError

PRESETS = Path(__file__).parent / "presets"

Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[float, Meta(gt=0)]


class CorpusPart(Struct, forbid_unknown_fields=True):
    path: str
    style: Count = 0
    skip: str = ""  # rows that this regular expression finds are dropped
    credit: str = ""


class Recipe(Struct, forbid_unknown_fields=True):
    """docs/training.md describes each setting."""

    name: str = ""
    source: LanguageCode | None = None
    target: LanguageCode | None = None
    start: str | None = None  # a model to go on from
    seed: Count = 1

    corpus: dict[str, CorpusPart] = {}
    weights: dict[str, Annotated[float, Meta(ge=0)]] = {}
    dev: str | None = None
    dictionary: str | None = None
    pretrained_embeddings: str | None = None
    character_coverage: Annotated[float, Meta(ge=0.98, le=1)] = 0.9995
    augment: bool = True

    architecture: Architecture = Architecture()
    decoders: list[DecoderName] = []
    others_share: Share = 1.0  # of the updates that also train the decoders other than `lexical`
    freeze_encoder: bool = False

    minutes: Positive | None = 10.0
    steps: Annotated[int, Meta(ge=1)] | None = None
    batch_tokens: Annotated[int, Meta(ge=16)] = 1500
    mixed_precision: bool = True  # on a GPU, and on a CPU that has bfloat16 instructions
    optimizer: Literal["muon", "adamw"] = "muon"
    learning_rate: Positive = 3e-3
    embedding_rate: Positive = 2e-2
    warmup_steps: Count = 40
    decay_share: Share = 0.7
    final_rate: Share = 0.0
    weight_decay: Share = 0.05
    dropout: Share = 0.1
    word_dropout: Share = 0.05
    label_smoothing: Share = 0.1
    sampled_pieces: Count = 768  # 0 scores the whole vocabulary at every step
    alignment_weight: Annotated[float, Meta(ge=0)] = 0.0

    validations: Annotated[int, Meta(ge=1)] = 10
    save_seconds: Annotated[float, Meta(ge=0)] = 60.0
    probe: tuple[str, str] | None = None

    license: str = ""
    credits: list[str] = []
    notes: list[str] = []


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def read_recipe(
    preset: str,
    stage: str | None = None,
    data: str = ".",
    changes: Mapping[str, object] | None = None,
) -> Recipe:
    """A preset by name, or a TOML file. A table `[stages.NAME]` overrides the top level."""
    path = PRESETS / f"{preset}.toml" if preset in preset_names() else Path(preset)
    if not path.is_file():
        raise InputError(f"No preset {preset!r}. Give a TOML file or {', '.join(preset_names())}.")
    try:
        text = path.read_text("utf-8-sig").replace("{data}", Path(data).as_posix())
        settings = tomllib.loads(text)
        stages = msgspec.convert(settings.pop("stages", {}), dict[str, dict[str, object]])
        if (stages or stage) and stage not in stages:
            raise InputError(f"Choose a --stage of {path}: {', '.join(stages) or 'it has none'}.")
        overrides = stages[stage] if stage else {}
        return msgspec.convert(
            {"name": stage or path.stem} | settings | overrides | {**(changes or {})}, Recipe
        )
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, UnicodeDecodeError) as error:
        raise InputError(f"The settings of {preset} are not valid: {error}.") from error
