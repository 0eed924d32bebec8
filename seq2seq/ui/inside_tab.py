"""Inside: one translation, step by step. All steps are sent at once; page.js shows one."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from seq2seq.config import Probe
from seq2seq.inspection import Trace
from seq2seq.translator import Translator
from seq2seq.ui import parts
from seq2seq.ui.controls import Controls
from seq2seq.ui.query import Query
from seq2seq.ui.strings import Strings
from seq2seq.viz.flow import flow_diagram
from seq2seq.viz.heatmap import heatmap
from seq2seq.viz.markup import Child, tag
from seq2seq.viz.matrix import Matrix, label
from seq2seq.viz.states import state_strips
from seq2seq.viz.tree import beam_tree


def add_controls(controls: Controls) -> None:
    controls.add_decoder("inside")


def render(translator: Translator, query: Query, say: Strings) -> Markup:
    sources = translator.split(query.text, query.chosen_direction)
    if not sources:
        return parts.message(say("empty"))
    settings = (
        query.text,
        query.decoder,
        query.chosen_direction,
        query.beam,
        min(query.sentence, len(sources) - 1),
    )
    trace = translator.inspect(*settings, query.prefix, dict(query.focus))
    model = translator.model(trace.direction)
    equations = model.network.decoders[trace.decoder].equations
    current = min(query.step, len(trace.ids) - 1)
    tokens = trace.sentence.target_tokens

    what_if = None
    if query.prefix or query.focus:
        unforced = translator.inspect(*settings).sentence.text
        undo = parts.ask("button.pill", say("reset"), prefix=[], focus=[])
        what_if = tag("div.what-if", tag("span", say("what_if"), " ", tag("b", unforced)), undo)
    stepper = tag(
        "div.toolbar.stepper",
        tag("button.pill", say("back"), data_move=-1),
        tag("button.pill", say("forward"), data_move=1),
        (
            tag("button.token", label(x), data_go=i, aria_pressed=str(i == current).lower())
            for i, x in enumerate(tokens)
        ),
    )
    steps = (
        tag("div.step", _step(trace, index, equations, say), hidden=index != current)
        for index in range(len(tokens))
    )
    return parts.frame(
        query,
        parts.sentence_picker(sources, query),
        tag("div.heading", tag("p.translation", trace.sentence.text), parts.toolbar(query, say)),
        what_if,
        tag("div.steps", stepper, steps),
        _section(
            "tree",
            say,
            tag("div.scroll", beam_tree(trace.tree, say("tree")), tabindex=0),
            _n_best(trace, say),
        ),
        tag(
            "div.halves",
            _section(
                "states",
                say,
                state_strips(trace.sentence.source_tokens, trace.encoder_states, say("states")),
                size=trace.encoder_states.shape[1],
            ),
            _training(model.probes.get(trace.decoder, []), say),
        ),
    )


def _section(key: str, say: Strings, *children: Child, **values: object) -> Markup:
    return tag("section", tag("h3", say(key)), parts.hint(say(f"{key}_hint", **values)), children)


def _step(trace: Trace, step: int, equations: Sequence[str], say: Strings) -> list[Markup]:
    previous = label(trace.sentence.target_tokens[step - 1], 7) if step else "<s>"
    captions = {name: say(f"flow_{name}") for name in ("h", "m", "x", "seen")}
    captions["e"] = say("previous", token=previous)
    if trace.decoder == "positional":
        captions |= {name: say(f"role_{name}") for name in "ehm"}
    computes = tag(
        "section",
        tag("h3", say("step", number=step + 1, count=len(trace.ids)), " · ", say("flow")),
        tag("div.scroll", flow_diagram(equations, trace.shapes, captions, f"head-{step}"))
        if equations
        else None,
        tag("ol.equations", (tag("li", equation) for equation in equations)),
    )
    return [computes, _attention_row(trace, step, say), _alternatives(trace, step, say)]


def _bar(text: str, share: float, pressed: bool, **changes: object) -> Markup:
    meter = tag("span.meter", style=f"--w:{share:.3f}")
    return parts.ask(
        "button.bar",
        tag("span", label(text, 16)),
        meter,
        tag("span", f"{share:.2f}"),
        pressed=pressed,
        **changes,
    )


def _attention_row(trace: Trace, step: int, say: Strings) -> Markup:
    sentence = trace.sentence
    if sentence.attention is None:
        return tag("section", tag("h3", say("looks")), tag("p.no-attention", say("no_attention")))
    bars = (
        _bar(
            token,
            weight,
            trace.focus.get(step) == position,
            step=step,
            prefix=trace.ids[:step],
            focus=list((trace.focus_until(step) | {step: position}).items()),
        )
        for position, (token, weight) in enumerate(
            zip(sentence.source_tokens, sentence.attention[step], strict=True)
        )
    )
    return _section("looks", say, tag("div.bars.attention-row", bars))


def _alternatives(trace: Trace, step: int, say: Strings) -> Markup:
    focus = list(trace.focus_until(step).items())
    bars = (
        _bar(
            x.token,
            x.probability,
            x.id == trace.ids[step],
            step=step,
            prefix=[*trace.ids[:step], x.id],
            focus=focus,
        )
        for x in trace.alternatives[step]
    )
    return _section("next", say, tag("div.bars.alternatives", bars))


def _n_best(trace: Trace, say: Strings) -> list[Markup]:
    items = (
        tag(
            "li",
            each.text,
            tag("span.score", f"{each.log_probability / len(each.probabilities):.2f}"),
        )
        for each in trace.n_best
    )
    return [parts.hint(say("n_best")), tag("ol.n-best", items)]


def _training(probes: Sequence[Probe], say: Strings) -> Markup | None:
    if len(probes) < 2:
        return None
    frames = (
        tag(
            "div.frame.linked",
            tag("p.facts", say("update", step=f"{probe.step:,}")),
            heatmap(
                Matrix(
                    probe.source_tokens,
                    probe.target_tokens,
                    [],
                    np.array(probe.attention, np.float32),
                ),
                say("heatmap"),
                (360, 260),
            ),
            hidden=probe is not probes[-1],
        )
        for probe in probes
    )
    slider = tag(
        "input",
        type="range",
        min=0,
        max=len(probes) - 1,
        value=len(probes) - 1,
        aria_label=say("training"),
    )
    return _section("training", say, tag("div.frames", slider, frames))
