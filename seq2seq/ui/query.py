"""Everything that decides what a tab shows. The browser sends it whole; the server keeps none."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

import msgspec
from msgspec import Meta, Struct

from seq2seq.errors import InputError
from seq2seq.limits import DEFAULT_BEAM, MAX_PAGE_TEXT, check_text

AUTO = "auto"
Index = Annotated[int, Meta(ge=0)]


def unless_auto(direction: str | None) -> str | None:
    return None if direction == AUTO else direction


class Query(Struct, frozen=True, omit_defaults=True):
    tab: Literal["translate", "compare", "inside", "files"] = "translate"
    text: str = ""
    direction: str = AUTO
    decoder: str | None = None
    decoders: tuple[str, ...] | None = None
    beam: int = DEFAULT_BEAM
    reference: str = ""
    show: tuple[Literal["words", "pinyin"], ...] = ()
    sentence: Index = 0
    figure: bool = False
    step: Index = 0
    prefix: tuple[Index, ...] = ()  # forced tokens
    focus: tuple[tuple[Index, Index], ...] = ()  # steps, and where their attention is forced

    @classmethod
    def of(cls, values: object) -> "Query":
        try:
            query = msgspec.convert(values, cls, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"That setting is not valid: {error}.") from error
        check_text(query.text, MAX_PAGE_TEXT)
        check_text(query.reference, MAX_PAGE_TEXT)
        return query

    @classmethod
    def of_link(cls, parameters: Mapping[str, str], text: str) -> "Query":
        values: dict[str, Any] = {"text": text} | {
            k: v for k, v in parameters.items() if k in _LINKED
        }
        lists = {
            key: [*filter(None, values[key].split(","))]
            for key in ("decoders", "show")
            if key in values
        }
        return cls.of(values | lists)

    @property
    def link(self) -> str:
        values = {key: value for key, value in msgspec.to_builtins(self).items() if key in _LINKED}
        return "?" + urlencode(
            {k: ",".join(v) if isinstance(v, tuple | list) else v for k, v in values.items()}
        )

    @property
    def chosen_direction(self) -> str | None:
        return unless_auto(self.direction)


_LINKED = {
    "tab",
    "text",
    "direction",
    "decoder",
    "decoders",
    "beam",
    "reference",
    "show",
    "sentence",
}
