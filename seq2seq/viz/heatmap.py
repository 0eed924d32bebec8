"""The interactive heat map. heatmap.js lights up whatever shares a data-s or data-t index."""

from collections.abc import Container, Sequence
from pathlib import Path

from markupsafe import Markup

from seq2seq.results import Sentence
from seq2seq.text.tokenizer import END_TOKEN
from seq2seq.viz.markup import tag
from seq2seq.viz.matrix import NO_ATTENTION, Matrix, label

STYLE = Path(__file__).with_suffix(".css")
SCRIPT = Path(__file__).with_suffix(".js")


def heatmap(matrix: Matrix, description: str, room: tuple[int, int] = (620, 290)) -> Markup:
    """`room` is the width and height, in pixels, that the cells should fill."""
    assert matrix.weights is not None
    height, width = matrix.weights.shape
    cell = max(15, min(64, room[0] // width, room[1] // height))
    widths = [sum(8 if char.isascii() else 15 for char in label(x)) for x in matrix.source]
    readings = matrix.readings(matrix.source)
    upright = max(*widths, *(6 * len(each) for each in readings)) <= cell
    header = tag("tr", tag("td"), _headers(matrix.source, readings, "col"))
    # Thousands of cells that hold only numbers: too many to build with `tag`.
    cells = (
        Markup("".join(f'<td style="--w:{weight:.3f}"></td>' for weight in weights))
        for weights in matrix.weights.tolist()
    )
    headers = _headers(matrix.target, matrix.readings(matrix.target), "row")
    table = tag(
        "table" if upright else "table.turned",
        tag("thead", header),
        tag("tbody", (tag("tr", *row) for row in zip(headers, cells, strict=True))),
        style=f"--cell:{cell}px",
    )
    legend = tag("div.legend", "0", tag("span.ramp"), "1", tag("output", aria_live="polite"))
    return tag(
        "figure.heatmap",
        tag("div.grid", table, tabindex=0, role="group", aria_label=description),
        legend,
    )


def _headers(tokens: list[str], readings: list[str], scope: str) -> list[Markup]:
    key = "data_s" if scope == "col" else "data_t"
    return [
        tag(
            "th",
            tag("span", label(token), reading and tag("small", reading)),
            scope=scope,
            **{key: i},
        )
        for i, (token, reading) in enumerate(zip(tokens, readings, strict=True))
    ]


def source_line(matrix: Matrix) -> Markup:
    return tag(
        "span.source-line", (_word(token, data_s=i) for i, token in enumerate(matrix.source))
    )


def target_line(matrix: Matrix, marked: Container[int] = (), linked: bool = True) -> Markup:
    """The translation, with each word shaded by how unsure the decoder was of it."""
    words = (
        _word(
            token,
            "mark" if i in marked else "span",
            data_t=i if linked else None,
            style=f"--p:{probability:.2f}",
            title=f"p = {probability:.2f}",
        )
        for i, (token, probability) in enumerate(
            zip(matrix.target, matrix.probabilities, strict=True)
        )
    )
    return tag("span.target-line", words)


def _word(token: str, name: str = "span", **attributes: object) -> list[str]:
    if token == END_TOKEN:
        return []
    return [" " * token.startswith(" "), tag(f"{name}.word", token.removeprefix(" "), **attributes)]


def notebook_html(sentences: Sequence[Sentence]) -> str:
    views = (
        tag(
            "div.linked",
            tag("p", source_line(matrix)),
            tag("p", target_line(matrix)),
            NO_ATTENTION if matrix.weights is None else heatmap(matrix, "Attention"),
        )
        for matrix in map(Matrix.of, sentences)
    )
    style, script = STYLE.read_text("utf-8"), SCRIPT.read_text("utf-8")
    body = tag("div.tex2jax_ignore.mathjax_ignore", views)
    return f"<style>{style}</style><script>{script}</script>{body}"
