"""The Gradio inputs that a query is read from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import gradio as gr
from gradio.components import Component

from seq2seq.translator import Translator
from seq2seq.ui.query import Query
from seq2seq.ui.strings import label

# Buttons inside a view send page.js's event, which reaches Python as `select`.
_FORWARD = "element.addEventListener('ask', (event) => trigger('select', event.detail));"


class Control(NamedTuple):
    field: str  # of the query
    component: Any
    tab: str | None  # None for a control that all tabs share


@dataclass
class Controls:
    translator: Translator
    items: list[Control] = field(default_factory=list)

    def add(self, name: str, component: Component, tab: str | None = None) -> None:
        self.items.append(Control(name, component, tab))

    def add_decoder(self, tab: str) -> None:
        names, default = self.translator.decoders(), self.translator.choose_decoder(None)
        self.add("decoder", gr.Radio(names, value=default, label=label("decoder"), **_bare(3)), tab)

    def add_show(self, tab: str) -> None:
        choices = [(label(name), name) for name in ("words", "pinyin")]
        self.add("show", gr.CheckboxGroup(choices, value=[], label=label("show"), **_bare(1)), tab)

    def add_decoders(self, tab: str) -> None:
        names = self.translator.decoders()
        self.add(
            "decoders",
            gr.CheckboxGroup(names, value=names, label=label("decoders"), **_bare(3)),
            tab,
        )

    def __getitem__(self, name: str) -> Any:
        return next(item.component for item in self.items if item.field == name)

    @property
    def components(self) -> set[Component]:
        return {item.component for item in self.items}

    @property
    def triggers(self) -> list[Any]:
        """The events that call for a new view: Enter in a text box, and any other change."""
        shown = [x.component for x in self.items if x.field != "tab" and x.tab != "files"]
        return [each.submit if isinstance(each, gr.Textbox) else each.input for each in shown]

    def read(self, values: Mapping[Component, Any], **changes: object) -> Query:
        tab = changes.get("tab", values[self["tab"]])
        chosen = {x.field: values[x.component] for x in self.items if x.tab in (None, tab)}
        return Query.of(
            {key: value for key, value in chosen.items() if value is not None} | changes
        )

    def write(self, query: Query) -> dict[Any, Any]:
        values = {item.component: getattr(query, item.field) for item in self.items}
        return {
            k: list(v) if isinstance(v, tuple) else v for k, v in values.items() if v is not None
        }

    def keep_in_step(self) -> None:
        """A choice made on one tab holds on the others. This runs in the browser."""
        for item in self.items:
            for twin in self.items:
                if twin.field == item.field and twin is not item:
                    source = item.component
                    source.input(
                        None, source, twin.component, js="(x) => [x]", api_visibility="private"
                    )


def view(name: str) -> gr.HTML:
    return gr.HTML(
        elem_id=f"{name}-view", elem_classes="view", js_on_load=_FORWARD, apply_default_css=False
    )


def _bare(scale: int) -> dict[str, Any]:
    return {
        "show_label": False,
        "container": False,
        "scale": scale,
        "min_width": 260,
        "elem_classes": "choices",
    }
