"""Compare: several decoders on one sentence, in aligned columns."""

import math
from collections import Counter

import gradio as gr
from markupsafe import Markup

from seq2seq.checkpoint import Model
from seq2seq.results import Result
from seq2seq.translator import Translator
from seq2seq.ui import parts
from seq2seq.ui.controls import Controls
from seq2seq.ui.query import Query
from seq2seq.ui.strings import Strings, label
from seq2seq.viz.heatmap import source_line, target_line
from seq2seq.viz.markup import Child, tag
from seq2seq.viz.matrix import Matrix, word_spans


def add_controls(controls: Controls) -> None:
    with gr.Row():
        controls.add_decoders("compare")
        controls.add_show("compare")
    reference = gr.Textbox(
        label=label("reference"),
        placeholder=label("reference_hint"),
        container=False,
        max_lines=3,
        elem_id="reference",
    )
    controls.add("reference", reference, "compare")


def render(translator: Translator, query: Query, say: Strings) -> Markup:
    if query.decoders == ():
        return parts.message(say("choose_decoders"))
    direction = query.chosen_direction or translator.detect(query.text)
    order = translator.decoders(direction)
    names = [name for name in order if name in (query.decoders or order)] or query.decoders
    sources = translator.split(query.text, direction)
    if not sources:
        return parts.message(say("empty"))
    chosen = min(query.sentence, len(sources) - 1)
    # One sentence is shown. The others matter only to a reference, which is of the whole text.
    only, index = (None, chosen) if query.reference.strip() else (chosen, 0)
    results = translator.compare(query.text, names, direction, query.beam, only)
    matrices = {name: parts.matrix_of(x.sentences[index], query) for name, x in results.items()}
    votes = Counter(word for matrix in matrices.values() for word in set(_words(matrix).values()))
    first = next(iter(matrices.values()))

    def column(name: str, matrix: Matrix) -> Markup:
        marked = {at for at, word in _words(matrix).items() if 2 * votes[word] <= len(matrices)}
        facts = _facts(translator, results[name], index, query, say)
        return tag(
            "section.decoder",
            tag("h3", name, title=parts.about(name, say)),
            tag("p.translation", target_line(matrix, marked), lang=direction.partition("-")[2]),
            parts.attention(matrix, say, (1150 // len(matrices) - 110, 260)),
            tag("dl", ([tag("dt", key), tag("dd", value)] for key, value in facts.items())),
            parts.hint(parts.about(name, say)),
        )

    return parts.frame(
        query,
        parts.sentence_picker(sources, query),
        tag(
            "div.linked",
            tag(
                "div.heading",
                tag("p.source", source_line(first)),
                parts.toolbar(query, say, figure=True),
            ),
            parts.downloads(list(matrices.items()), say) if query.figure else None,
            tag(
                "div.columns",
                (column(*item) for item in matrices.items()),
                style=f"--least:{max(205, 76 + 16 * len(first.source))}px",
            ),
        ),
        parts.hint(say("differences")),
        tag("h3", say("by_length")),
        _charts(translator.model(direction), say) or parts.hint(say("no_scores")),
    )


def _words(matrix: Matrix) -> dict[int, str]:
    """For each target token, the word that it is a part of."""
    return {
        index: "".join(matrix.target[span]).strip().casefold()
        for span in word_spans(matrix.target, chinese=False)
        for index in range(span.start, span.stop)
    }


def _facts(
    translator: Translator, result: Result, chosen: int, query: Query, say: Strings
) -> dict[str, Child]:
    model, name = translator.model(result.direction), result.decoder
    parameters = sum(weight.numel() for weight in model.network.own_parameters(name).values())
    facts: dict[str, Child] = {
        say("confidence"): parts.confidence(result.sentences[chosen], say),
        say("time"): f"{1000 * result.seconds:.0f} ms",
        say("parameters"): f"{parameters / 1e6:.2f} M",
    }
    for test_set, scores in list(model.config.decoders[name].scores.items())[:1]:
        facts[say("set_bleu", name=test_set)] = f"{scores.bleu:.1f}"
    if query.reference.strip():
        from seq2seq.evaluation import sentence_chrf

        forced = translator.score(query.text, query.reference, name, result.direction)
        exponent, fraction = divmod(forced.log_probability / math.log(10), 1)
        small = f"{10**fraction:.1f}e{exponent:.0f}"  # it may be too small for a float
        facts[say("reference_chrf")] = f"{sentence_chrf(result.text, query.reference):.1f}"
        facts[say("reference_probability")] = (
            small if exponent < -3 else f"{math.exp(forced.log_probability):.3f}"
        )
    return facts


def _charts(model: Model, say: Strings) -> Markup | None:
    records = model.config.decoders
    charts = []
    for test_set in dict.fromkeys(name for record in records.values() for name in record.scores):
        scores = {name: x.scores[test_set] for name, x in records.items() if test_set in x.scores}
        count = f"{next(iter(scores.values())).sentences:,}"
        caption = parts.hint(say("set_caption", name=test_set, count=count))
        charts.append(tag("div", caption, parts.quality_chart(scores, model.config.direction, say)))
    return tag("div.charts", charts) if charts else None
