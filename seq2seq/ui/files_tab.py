"""Files: translate a whole file, or score a file of pairs."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gradio as gr
from gradio.components import Component
from markupsafe import Markup

from seq2seq import bulk, limits
from seq2seq.errors import InputError, Seq2SeqError
from seq2seq.files.documents import read_blocks
from seq2seq.translator import Translator
from seq2seq.ui import parts
from seq2seq.ui.controls import Controls, view
from seq2seq.ui.query import Query
from seq2seq.ui.strings import Strings, label
from seq2seq.viz.markup import Child, join, tag

if TYPE_CHECKING:
    from seq2seq.evaluation import Evaluation

# A job stops, and lets other visitors in, only between batches.
_BATCH_CHARACTERS = 2500
_BATCH_PAIRS = 120
_WORST = 5

Update = tuple[Markup, str | None]  # the status, and the file to offer
Work = Callable[[Translator, Path, str, Query, Strings], Iterator[Update]]


def build(controls: Controls) -> None:
    controls.add_decoder("files")
    with gr.Row():
        upload = gr.File(
            label=label("file"),
            file_types=[".txt", ".srt", ".csv", ".tsv"],
            height=170,
            elem_id="upload",
        )
        with gr.Column():
            column = gr.Textbox(
                label=label("column"),
                placeholder=label("column_hint"),
                max_lines=1,
                elem_id="column",
            )
            with gr.Row():
                translate = gr.Button(
                    label("translate_file"), variant="primary", size="md", min_width=120
                )
                score = gr.Button(label("score_file"), size="md", min_width=110)
                stop = gr.Button(label("stop"), size="md", min_width=70, scale=0)
    status = view("files")
    download = gr.File(
        label=label("result_file"), interactive=False, visible=False, elem_id="download"
    )

    def on_click(button: gr.Button, work: Work) -> Any:
        def run(values: dict[Component, Any], request: gr.Request) -> Iterator[tuple[Markup, Any]]:
            say = Strings.of(request)
            try:
                if not values[upload]:
                    yield parts.message(say("no_file"), error=True), gr.File(None, visible=False)
                    return
                query = controls.read(values, tab="files", text="")
                limits.check_beam(query.beam)
                for html, path in work(
                    controls.translator, Path(values[upload]), values[column] or "", query, say
                ):
                    yield html, gr.File(path, visible=bool(path))
            except Seq2SeqError as error:
                yield (
                    parts.message(say("refused", message=error), error=True),
                    gr.File(None, visible=False),
                )

        return button.click(
            run,
            controls.components | {upload, column},
            [status, download],
            api_name=work.__name__,
            api_visibility="private",
            show_progress="hidden",
            concurrency_id="files",
            concurrency_limit=limits.MAX_FILE_JOBS,
        )

    def stopped(request: gr.Request) -> Markup:
        return parts.message(Strings.of(request)("stopped"))

    jobs = [on_click(translate, _translate), on_click(score, _score)]
    stop.click(
        stopped, None, status, cancels=jobs, api_visibility="private", show_progress="hidden"
    )


def _progress(done: int, total: int) -> Update:
    return tag("p.progress", tag("progress", value=done, max=total), f"{done:,} / {total:,}"), None


def _translate(
    translator: Translator, source: Path, column: str, query: Query, say: Strings
) -> Iterator[Update]:
    job = bulk.Job(translator, query.decoder, query.chosen_direction, query.beam, _BATCH_CHARACTERS)
    chosen = column if source.suffix.lower() in (".csv", ".tsv") else None
    done, total = 0, job.survey(source, chosen)
    yield _progress(done, total)
    with tempfile.TemporaryDirectory() as folder:  # Gradio copies the file before we go on
        target = Path(folder, f"{source.stem[:50]}.translated{source.suffix}")
        with bulk.open_output(target) as file:
            for batch in job.run(read_blocks(source, chosen)):
                file.write(bulk.render(batch))
                done += len(batch)
                yield _progress(done, total)
        left = f" {say('untranslated', count=job.untranslated)}" * bool(job.untranslated)
        yield parts.message(say("done") + left), str(target)


def _score(
    translator: Translator, source: Path, _: str, query: Query, say: Strings
) -> Iterator[Update]:
    from seq2seq.evaluation import Evaluator

    evaluator = Evaluator.of_file(
        translator, source, query.chosen_direction, query.beam, limits.MAX_PAGE_PAIRS
    )
    names, count = translator.decoders(evaluator.direction), len(evaluator.pairs)
    if any(len(side) > limits.MAX_PAGE_TEXT for pair in evaluator.pairs for side in pair):
        raise InputError(f"A sentence is past the limit of {limits.MAX_PAGE_TEXT:,} characters.")
    results = {}
    for index, name in enumerate(names):
        outputs: list[tuple[str, float]] = []
        for batch in evaluator.translate(name, _BATCH_PAIRS):
            outputs += batch
            yield _progress(index * count + len(outputs), len(names) * count)
        results[name] = evaluator.score(outputs)
    yield _report(results, evaluator.direction, count, say), None


def _report(results: dict[str, "Evaluation"], direction: str, count: int, say: Strings) -> Markup:
    def interval(score: float, bounds: tuple[float, float]) -> Markup:
        return join(tag("b", f"{score:.1f}"), " ({:.1f}–{:.1f})".format(*bounds))

    rows: list[list[Child]] = [
        [
            name,
            interval(x.scores.bleu, x.bleu.interval()),
            interval(x.scores.chrf, x.chrf.interval()),
        ]
        for name, x in results.items()
    ]
    header = ["chrF", say("source"), say("translation"), say("wanted")]
    worst = (
        tag(
            "details",
            tag("summary", say("worst", name=name)),
            _table(
                header,
                [
                    [f"{x.chrf:.0f}", x.source, x.translation, x.reference]
                    for x in each.worst(_WORST)
                ],
            ),
            open=name == list(results)[-1],
        )
        for name, each in results.items()
    )
    chart = parts.quality_chart({name: x.scores for name, x in results.items()}, direction, say)
    return join(
        tag("h3", say("scored", direction=direction, count=f"{count:,}")),
        tag("div.halves", _table([say("decoder"), "BLEU", "chrF"], rows), chart),
        worst,
    )


def _table(header: list[str], rows: list[list[Child]]) -> Markup:
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag("table.data", tag("tr", (tag("th", cell, scope="col") for cell in header)), body)
