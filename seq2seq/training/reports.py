"""What a run leaves beside its weights: a log of its validations and a picture of them."""

from collections.abc import Sequence

import msgspec

from seq2seq.training.state import Validation

METRICS_FILE = "metrics.jsonl"
CURVES_FILE = "curves.png"


def metrics_log(validations: Sequence[Validation]) -> bytes:
    rows = [msgspec.structs.asdict(validation) for validation in validations]
    for row in rows:
        del row["probes"]
    return msgspec.json.Encoder().encode_lines(rows)


def curves(validations: Sequence[Validation]) -> bytes:
    from seq2seq.viz.charts import curves_figure
    from seq2seq.viz.style import figure_bytes

    panels = {"Training loss": "train_loss", "Dev loss": "dev_loss", "Dev BLEU, greedy": "bleu"}
    points = {
        title: [(validation.minutes, getattr(validation, field)) for validation in validations]
        for title, field in panels.items()
    }
    return figure_bytes(curves_figure(points), "png")
