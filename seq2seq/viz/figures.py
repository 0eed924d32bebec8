"""Attention matrices as matplotlib figures."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from seq2seq.errors import InputError
from seq2seq.limits import MAX_PANELS
from seq2seq.results import Result
from seq2seq.viz.matrix import NO_ATTENTION, Matrix, label
from seq2seq.viz.style import drawable, text_style

Panel = tuple[str, Matrix]  # with its title

_COLOURS = LinearSegmentedColormap.from_list("attention", ["#f3f6fb", "#12358f"])
_CHARACTER = 0.085  # inches, of a Latin one


def comparison_figure(results: Mapping[str, Result]) -> Figure:
    """A column for each decoder and a row for each sentence."""
    columns = [
        [(name, Matrix.of(each)) for each in result.sentences] for name, result in results.items()
    ]
    return attention_figure(list(zip(*columns, strict=True)))


def attention_figure(rows: Sequence[Sequence[Panel]]) -> Figure:
    """Laid out by arithmetic: a layout engine would draw every label twice more."""
    matrices = [matrix for row in rows for _, matrix in row]
    if not 0 < len(matrices) <= MAX_PANELS:
        raise InputError(f"A figure shows 1 to {MAX_PANELS} heat maps, not {len(matrices)}.")
    sources = [text for each in matrices for text in _labels(each, each.source)]
    targets = [text for each in matrices for text in _labels(each, each.target)]
    columns, lines = max(len(x.source) for x in matrices), max(len(x.target) for x in matrices)
    cell = max(0.19, min(0.5, 4 / max(columns, lines)))
    turned = _inches(sources) > cell
    left, top = _inches(targets) + 0.3, (_inches(sources) if turned else 0.2) + 0.65
    panel_width, panel_height = left + max(columns * cell, 2.2), top + lines * cell + 0.25
    width, height = panel_width * len(rows[0]) + 0.9, panel_height * len(rows)
    figure = Figure((width, height))

    def place(x: float, y: float, wide: float, high: float) -> Axes:
        return figure.add_axes((x / width, 1 - (y + high) / height, wide / width, high / height))

    for row, panels in enumerate(rows):
        for column, (title, matrix) in enumerate(panels):
            x, y = column * panel_width + left, row * panel_height
            figure.text(x / width, 1 - (y + 0.35) / height, title, **text_style(12))
            axes = place(x, y + top, len(matrix.source) * cell, len(matrix.target) * cell)
            _draw(axes, matrix, turned)
    scale = place(width - 0.7, top, 0.14, min(lines * cell, 2.5))
    figure.colorbar(ScalarMappable(Normalize(0, 1), _COLOURS), cax=scale)
    return figure


def _draw(axes: Axes, matrix: Matrix, turned: bool) -> None:
    if matrix.weights is None:
        translation = textwrap.fill(drawable("".join(matrix.target[:-1]).strip()), 24)
        axes.text(0, 1, f"{translation}\n\n{NO_ATTENTION}", va="top", **text_style())
        axes.set_axis_off()
        return
    axes.imshow(matrix.weights, _COLOURS, vmin=0, vmax=1, interpolation="none")
    axes.set(xticks=[], yticks=[])
    # Plain texts, since a tick costs ten times as much to build.
    for index, text in enumerate(_labels(matrix, matrix.source)):
        stacked = turned and all(char >= "\u3000" for char in text)  # Chinese stays upright
        layout: dict[str, Any] = {"rotation": 90 * (turned and not stacked), "linespacing": 1}
        shown = "\n".join(text) if stacked else text
        axes.text(index, -0.65, shown, ha="center", va="bottom", **layout, **text_style())
    for index, text in enumerate(_labels(matrix, matrix.target)):
        axes.text(-0.7, index, text, ha="right", va="center", **text_style())
    axes.spines[:].set_color("#c5ccd8")


def _labels(matrix: Matrix, tokens: list[str]) -> list[str]:
    readings = matrix.readings(tokens)
    return [drawable(f"{label(x)} {y}".strip()) for x, y in zip(tokens, readings, strict=True)]


def _inches(labels: list[str]) -> float:
    return _CHARACTER * max(sum(1 if char.isascii() else 1.7 for char in text) for text in labels)
