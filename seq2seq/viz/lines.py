"""Quality against source length, as SVG that follows the page's theme."""

import itertools
import math
from collections.abc import Mapping

from markupsafe import Markup

from seq2seq.config import Scores
from seq2seq.viz.markup import tag

COLOURS = ["#8c8c8c", "#E69F00", "#009E73", "#CC79A7", "#0072B2", "#D55E00", "#56B4E9"]  # Okabe-Ito
_WIDTH, _HEIGHT, _LEFT, _BOTTOM = 480, 250, 34, 44


def band_names(scores: Scores) -> list[str]:
    return [f"{band.shortest}–{band.longest}" for band in scores.by_length]


def length_chart(scores: Mapping[str, Scores], x_title: str) -> Markup:
    names = band_names(next(iter(scores.values())))
    top = 10 * math.ceil(max(band.chrf for x in scores.values() for band in x.by_length) / 10) or 10

    def x(index: int) -> int:
        return round(_LEFT + (index + 0.5) * (_WIDTH - _LEFT) / len(names))

    def y(chrf: float) -> int:
        return round(24 + (1 - chrf / top) * (_HEIGHT - _BOTTOM - 24))

    parts = [tag("text", "chrF", x=0, y=12)]
    for value in range(0, top + 1, 10):
        parts.append(tag("line.rule", x1=_LEFT, x2=_WIDTH, y1=y(value), y2=y(value)))
        parts.append(tag("text", str(value), x=_LEFT - 8, y=y(value) + 4, text_anchor="end"))
    parts += [
        tag("text", name, x=x(i), y=y(0) + 18, text_anchor="middle") for i, name in enumerate(names)
    ]
    parts.append(tag("text", x_title, x=(_WIDTH + _LEFT) // 2, y=_HEIGHT - 6, text_anchor="middle"))
    keys = []
    for (name, each), colour in zip(scores.items(), itertools.cycle(COLOURS)):
        points = [(x(i), y(band.chrf), band.chrf) for i, band in enumerate(each.by_length)]
        path = " ".join(f"{px},{py}" for px, py, _ in points)
        parts.append(tag("polyline", points=path, fill="none", stroke=colour, stroke_width=2))
        parts += [
            tag("circle", tag("title", f"{name}: {v:.1f}"), cx=px, cy=py, r=4, fill=colour)
            for px, py, v in points
        ]
        keys.append(tag("span", tag("i", style=f"background:{colour}"), name))
    chart = tag(
        "svg", parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=f"chrF, {x_title}"
    )
    return tag("figure.chart", chart, tag("figcaption", keys))
