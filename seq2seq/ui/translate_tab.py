"""Translate: one decoder's translation beside its attention."""

import gradio as gr
from markupsafe import Markup

from seq2seq.text.languages import language_name
from seq2seq.translator import Translator
from seq2seq.ui import parts
from seq2seq.ui.controls import Controls
from seq2seq.ui.query import Query
from seq2seq.ui.strings import Strings
from seq2seq.viz.heatmap import source_line, target_line
from seq2seq.viz.markup import tag


def add_controls(controls: Controls) -> None:
    with gr.Row():
        controls.add_decoder("translate")
        controls.add_show("translate")


def render(translator: Translator, query: Query, say: Strings) -> Markup:
    result = translator.translate(query.text, query.decoder, query.chosen_direction, query.beam)
    if not result.sentences:
        return parts.message(say("empty"))
    matrices = [parts.matrix_of(sentence, query) for sentence in result.sentences]
    chosen = min(query.sentence, len(matrices) - 1)
    matrix, several = matrices[chosen], len(matrices) > 1

    # Whatever the result has between its sentences, such as line breaks, is shown as it is.
    translation, rest = [], result.text
    for index, (sentence, each) in enumerate(zip(result.sentences, matrices, strict=True)):
        gap, _, rest = rest.partition(sentence.text)
        words = target_line(each, linked=index == chosen)
        kind = "span" + ".chosen" * (several and index == chosen) + ".unsure" * sentence.doubtful
        translation += [gap, tag(kind, words)]

    source, target = result.direction.split("-")
    names = " → ".join(language_name(code, say.language) for code in (source, target))
    text = tag(
        "div.reading",
        tag("p.source", source_line(matrix), lang=source),
        tag("p.translation", translation, lang=target, aria_live="polite"),
        tag(
            "p.facts",
            f"{names} · {say('confidence')} ",
            parts.confidence(result.sentences[chosen], say),
        ),
        parts.toolbar(query, say, result.text, figure=matrix.weights is not None),
        parts.sentence_picker([sentence.source for sentence in result.sentences], query),
        tag("p.about", tag("b", result.decoder), " ", parts.about(result.decoder, say)),
        parts.hint(say("shading")),
    )
    wide = ".wide" * (len(matrix.source) > 32 and matrix.weights is not None)
    return parts.frame(
        query,
        tag(f"div.linked.beside{wide}", text, parts.attention(matrix, say, (560, 320))),
        parts.downloads([(result.decoder, matrix)], say) if query.figure else None,
    )
