"""The model card, written from the configs of a model's directions."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from seq2seq import atomic, checkpoint
from seq2seq.config import Config
from seq2seq.text.languages import language_name

_MARK = "library_name: seq2seq-lab"


def write_card(root: Path) -> None:
    """Bring a model folder's README.md up to date, unless it is somebody's own."""
    path = root / "README.md"
    if not path.exists() or _MARK in path.read_text("utf-8", "replace"):
        configs = [checkpoint.read_config(each) for each in checkpoint.find(root)]
        atomic.write_bytes(path, model_card(configs, root.resolve().name).encode())


def model_card(configs: Sequence[Config], location: str) -> str:
    """`location` is what a reader passes to `Translator.load`."""
    licenses = _unique(config.license for config in configs)
    codes = _unique(code for config in configs for code in (config.source, config.target))
    credits = _unique(credit for config in configs for credit in config.credits)
    notes = _unique(note for config in configs for note in config.notes)
    blocks = [
        f"---\n{_MARK}\npipeline_tag: translation\n"
        f"license: {licenses[0] if len(licenses) == 1 else 'other'}\nlanguage: {codes}\n"
        "tags: [gru, seq2seq, attention, education]\n---",
        f"# Seq2Seq Lab: {', '.join(config.direction for config in configs)}",
        "One GRU encoder for each direction, and decoders that all read it.",
        "```python\nfrom seq2seq import Translator\n\n"
        f"translator = Translator.load({json.dumps(location, ensure_ascii=False)})\n```",
        *(block for config in configs for block in _direction(config)),
        "## Limits",
        _bullets(
            ["A small model makes mistakes. Check a translation before you rely on it.", *notes]
        ),
        "## Data and licence",
        f"Licence of the weights: {', '.join(licenses)}.",
        _bullets(credits) or "The recipe names no source for the data.",
    ]
    return "\n\n".join(blocks) + "\n"


def _direction(config: Config) -> list[str]:
    sizes = config.architecture
    records = config.decoders
    sets = {name: scores for record in records.values() for name, scores in record.scores.items()}
    decoders = [
        [name, f"{record.updates:,}", f"{record.target_tokens:,}"]
        + [f"{s.bleu:.1f} / {s.chrf:.1f}" if (s := record.scores.get(x)) else "" for x in sets]
        for name, record in records.items()
    ]
    runs = [
        [run.name, f"{run.pairs:,}", f"{run.updates:,}", f"{run.minutes:.0f}", run.device]
        for run in config.training
    ]
    signatures = _unique(f"`{line}`" for scores in sets.values() for line in scores.signatures)
    return [
        f"## {language_name(config.source)} to {language_name(config.target)}",
        f"A {sizes.encoder_layers}-layer {'two' if sizes.bidirectional else 'one'}-way encoder; "
        f"hidden size {sizes.hidden_size}; {sizes.source_vocabulary:,} source and "
        f"{sizes.target_vocabulary:,} target pieces.",
        _table(
            ["Decoder", "Updates", "Target tokens", *(f"{x} BLEU / chrF" for x in sets)], decoders
        ),
        _bullets(
            [
                f"{x}: {scores.sentences:,} sentences, beam {scores.beam}."
                for x, scores in sets.items()
            ]
            + [f"sacreBLEU: {signature}" for signature in signatures]
        )
        or "It has not been scored.",
        _table(["Training run", "Pairs", "Updates", "Minutes", "Device"], runs),
    ]


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _unique(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))
