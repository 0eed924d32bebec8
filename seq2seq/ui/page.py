"""The page's layout, and the events that turn its controls into a view."""

from collections.abc import Callable
from typing import Any

import gradio as gr
import msgspec
from gradio.blocks import BlockFunction
from gradio.components import Component
from markupsafe import Markup

from seq2seq import limits
from seq2seq.errors import InputError, Seq2SeqError, UnknownLanguageError
from seq2seq.translator import Translator
from seq2seq.ui import compare_tab, examples, files_tab, inside_tab, parts, translate_tab
from seq2seq.ui.api import add_api
from seq2seq.ui.controls import Controls, view
from seq2seq.ui.query import AUTO, Query
from seq2seq.ui.strings import Strings, label
from seq2seq.viz.markup import tag

_TABS = {"translate": translate_tab, "compare": compare_tab, "inside": inside_tab}
_UPLOADS_LAST = 3600  # seconds
# The first input is the tab. Only the browser knows which one is open at the moment of an event.
_WITH_OPEN_TAB = """(opened, ...values) => [
  opened && (document.querySelector("button.selected[data-tab-id]")?.dataset.tabId ?? opened),
  ...values,
].slice(0, {inputs})"""

Values = dict[Component, Any]
Updates = dict[Any, Any]


class Page(gr.Blocks):
    def __init__(self, translator: Translator) -> None:
        super().__init__(
            title="Seq2Seq Lab",
            analytics_enabled=False,
            fill_width=True,
            delete_cache=(60, _UPLOADS_LAST),
        )
        self.translator = translator
        self.controls = Controls(translator)
        with self:
            self._lay_out()
            self._wire()
            add_api(translator)
        self.queue(
            max_size=limits.MAX_QUEUE,
            api_open=False,
            default_concurrency_limit=limits.MAX_SENTENCE_JOBS,
        )

    def validate_inputs(self, block_fn: BlockFunction, inputs: list[Any]) -> None:
        # gradio_client fills in default arguments; for curl, the server has to.
        if block_fn.api_visibility == "public":
            inputs += [getattr(block, "value", None) for block in block_fn.inputs[len(inputs) :]]
        super().validate_inputs(block_fn, inputs)

    def _lay_out(self) -> None:
        controls = self.controls
        controls.add("tab", gr.Textbox("", visible=False))  # empty until the page has opened
        with gr.Row(elem_id="masthead"):
            self.masthead = gr.HTML(tag("h1", "Seq2Seq Lab"), apply_default_css=False, scale=3)
            with gr.Column(scale=0, min_width=356), gr.Accordion(label("advanced"), open=False):
                beam = gr.Slider(
                    1,
                    limits.MAX_BEAM,
                    limits.DEFAULT_BEAM,
                    step=1,
                    label=label("beam"),
                    container=False,
                )
                controls.add("beam", beam)
        with gr.Row(elem_id="entry"):
            text = gr.Textbox(
                label=label("text"),
                placeholder=label("placeholder"),
                container=False,
                max_lines=6,
                scale=9,
                elem_id="text",
                min_width=300,
            )
            controls.add("text", text)
            choices = [
                (label("auto"), AUTO),
                *((x.replace("-", " → "), x) for x in self.translator.directions),
            ]
            direction = gr.Dropdown(
                choices,
                value=AUTO,
                label=label("direction"),
                container=False,
                filterable=False,
                scale=1,
                min_width=165,
                elem_id="direction",
            )
            controls.add("direction", direction)
            self.swap = gr.Button(
                label("swap"),
                scale=0,
                min_width=85,
                size="md",
                elem_id="swap",
                visible=len(choices) > 2,
            )
            self.go = gr.Button(
                label("go"), variant="primary", scale=0, min_width=90, size="md", elem_id="go"
            )
        self.views: dict[str, gr.HTML] = {}
        self.tab_pages: dict[str, gr.Tab] = {}
        with gr.Tabs() as self.tabs:
            for name, module in _TABS.items():
                with gr.Tab(label(f"tab_{name}"), id=name) as self.tab_pages[name]:
                    module.add_controls(controls)
                    self.views[name] = view(name)
            with gr.Tab(label("tab_files"), id="files") as self.tab_pages["files"]:
                files_tab.build(controls)
        self.examples = view("examples")

    def _wire(self) -> None:
        controls = self.controls
        views = list(self.views.values())
        everything = [*views, *controls.components, self.tabs]

        def on(
            triggers: list[Any],
            handler: Callable[..., Updates],
            outputs: list[Any],
            reads: bool = True,
        ) -> None:
            gr.on(
                triggers,
                handler,
                controls.components if reads else None,
                outputs,
                js=_WITH_OPEN_TAB.format(inputs=len(controls.items)) if reads else None,
                api_visibility="private",
                show_progress="hidden",
                trigger_mode="always_last",
                concurrency_id="sentences",
            )

        on([self.go.click, *controls.triggers], self._refresh, views)
        on([self.swap.click], self._swap, everything)
        on([self.examples.select], self._try_example, everything)
        on([each.select for each in views], self._ask, views, reads=False)
        on([self.load], self._open, [*everything, self.examples, self.masthead], reads=False)
        for name, page in self.tab_pages.items():
            on([page.select], self._tab_opener(name), views)
        controls.keep_in_step()

    def _show(
        self, tab: str, request: gr.Request, make_query: Callable[[], Query], write: bool = False
    ) -> Updates:
        """The tab's view, or the reason why not. With `write`, the controls follow the query."""
        say, updates = Strings.of(request), {}
        try:
            query = make_query()
            tab = query.tab
            updates = (
                self.controls.write(query) | {self.tabs: gr.Tabs(selected=tab)} if write else {}
            )
            html: Markup = (
                _TABS[tab].render(self.translator, query, say) if tab in _TABS else Markup()
            )
        except Seq2SeqError as error:
            key = "unknown_language" if isinstance(error, UnknownLanguageError) else "refused"
            html = parts.message(say(key, message=error), error=True)
        return updates | {self.views.get(tab, self.views["translate"]): str(html)}

    def _refresh(self, values: Values, request: gr.Request) -> Updates:
        return self._show(values[self.controls["tab"]], request, lambda: self.controls.read(values))

    def _tab_opener(self, tab: str) -> Callable[..., Updates]:
        def open_tab(values: Values, request: gr.Request) -> Updates:
            if not values[self.controls["tab"]]:  # Gradio selects the first tab as it mounts
                return gr.skip()
            return self._show(tab, request, lambda: self.controls.read(values, tab=tab))

        return open_tab

    def _ask(self, event: gr.EventData, request: gr.Request) -> Updates:
        tab = event._data.get("tab", "translate")
        return self._show(tab, request, lambda: Query.of(event._data))

    def _try_example(self, values: Values, event: gr.EventData, request: gr.Request) -> Updates:
        tab = values[self.controls["tab"]]
        changes = {
            "text": event.text,
            "direction": AUTO,
            "reference": "",
            "tab": tab if tab in _TABS else "translate",
        }
        return self._show(tab, request, lambda: self.controls.read(values, **changes), write=True)

    def _swap(self, values: Values, request: gr.Request) -> Updates:
        def swapped() -> Query:
            query = self.controls.read(values)
            result = self.translator.translate(
                query.text, query.decoder, query.chosen_direction, query.beam
            )
            back = "-".join(reversed(result.direction.split("-")))
            if back not in self.translator.directions:
                raise InputError(f"This model has no {back} direction.")
            # Detection stays on if it would choose the same, so the next text may be in either.
            detects = query.direction == AUTO and self.translator.direction_of(result.text) == back
            return msgspec.structs.replace(
                query, text=result.text, direction=AUTO if detects else back, reference=""
            )

        return self._show(values[self.controls["tab"]], request, swapped, write=True)

    def _open(self, request: gr.Request) -> Updates:
        say = Strings.of(request)
        _, first = next(iter(examples.examples(self.translator)), ("", ""))

        def linked() -> Query:
            query = Query.of_link(dict(request.query_params), first)
            limits.check_beam(query.beam)
            for name in [query.decoder, *(query.decoders or ())]:
                self.translator.choose_decoder(name, query.chosen_direction)
            return query

        return {
            self.controls["tab"]: "translate",
            **self._show("translate", request, linked, write=True),
            self.examples: str(examples.render(self.translator, say)),
            self.masthead: str(tag("h1", "Seq2Seq Lab", tag("small", say("tagline")))),
        }
