"""Pieces of HTML that several tabs show."""

import base64
from collections.abc import Mapping, Sequence

import msgspec
from markupsafe import Markup

from seq2seq.config import Scores
from seq2seq.limits import FIGURE_FORMATS
from seq2seq.results import Sentence
from seq2seq.text.normalize import is_spaced
from seq2seq.ui.query import Query
from seq2seq.ui.strings import Strings
from seq2seq.viz.heatmap import heatmap
from seq2seq.viz.lines import length_chart
from seq2seq.viz.markup import Child, join, tag
from seq2seq.viz.matrix import Matrix, label

_MEDIA = {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf", "csv": "text/csv"}


def frame(query: Query, *children: Child) -> Markup:
    """A view carries its own query, which its buttons change and send back."""
    return join(tag("div", children, data_query=msgspec.json.encode(query).decode()))


def ask(name: str, *children: Child, pressed: bool | None = None, **changes: object) -> Markup:
    """A button that shows the view again, with these changes to its query."""
    state = None if pressed is None else str(pressed).lower()
    return tag(name, children, data_ask=msgspec.json.encode(changes).decode(), aria_pressed=state)


def message(text: str, error: bool = False) -> Markup:
    return join(
        tag("p.message.error" if error else "p.message", text, role="alert" if error else None)
    )


def hint(text: str) -> Markup:
    return tag("p.hint", text)


def matrix_of(sentence: Sentence, query: Query) -> Matrix:
    return Matrix.of(sentence, "words" in query.show, "pinyin" in query.show)


def attention(matrix: Matrix, say: Strings, room: tuple[int, int]) -> Markup:
    if matrix.weights is None:
        return tag("p.no-attention", say("no_attention"))
    return heatmap(matrix, say("heatmap"), room)


def about(decoder: str, say: Strings) -> str:
    return say(f"about_{decoder}" if f"about_{decoder}" in say else "about_own")


def confidence(sentence: Sentence, say: Strings) -> Markup:
    return join(f"{sentence.confidence:.0%}", doubt(sentence, say))


def doubt(sentence: Sentence, say: Strings) -> Markup | None:
    return tag("span.doubtful", say("doubtful")) if sentence.doubtful else None


def sentence_picker(sources: Sequence[str], query: Query) -> Markup | None:
    buttons = [
        ask(
            "button.pill",
            f"{i + 1}. {label(source, 14)}",
            pressed=i == query.sentence,
            sentence=i,
            step=0,
            prefix=[],
            focus=[],
        )
        for i, source in enumerate(sources)
    ]
    return tag("div.toolbar.picker", buttons) if len(buttons) > 1 else None


def toolbar(query: Query, say: Strings, copy: str | None = None, figure: bool = False) -> Markup:
    return tag(
        "div.toolbar",
        copy and tag("button.pill", say("copy"), data_copy=copy, data_done=say("copied")),
        tag("button.pill", say("copy_link"), data_link=query.link, data_done=say("copied")),
        ask("button.pill", say("figure"), pressed=query.figure, figure=not query.figure)
        if figure
        else None,
    )


def downloads(panels: list[tuple[str, Matrix]], say: Strings) -> Markup:
    """The files travel inside the page, so the server stores nothing."""
    from seq2seq.viz.figures import attention_figure
    from seq2seq.viz.style import figure_bytes

    figure = attention_figure([panels])
    files = {kind: figure_bytes(figure, kind) for kind in FIGURE_FORMATS}
    if len(panels) == 1:
        files["csv"] = panels[0][1].to_csv()
    urls = {
        kind: f"data:{_MEDIA[kind]};base64,{base64.b64encode(data).decode()}"
        for kind, data in files.items()
    }
    links = (
        tag("a.pill", kind.upper(), href=url, download=f"attention.{kind}")
        for kind, url in urls.items()
    )
    picture = tag(
        "img", src=urls["png"], alt=say("figure_alt"), width=round(90 * figure.get_figwidth())
    )
    return tag("section.downloads", tag("div.toolbar", say("download"), links), picture)


def quality_chart(scores: Mapping[str, Scores], direction: str, say: Strings) -> Markup:
    spaced = is_spaced(direction.partition("-")[0])
    return length_chart(scores, say("length_words" if spaced else "length_characters"))
