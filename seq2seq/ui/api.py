"""The public HTTP API: /translate and /compare."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gradio as gr

from seq2seq.errors import Seq2SeqError
from seq2seq.limits import DEFAULT_BEAM, MAX_PAGE_TEXT, check_text
from seq2seq.translator import Translator
from seq2seq.ui.query import unless_auto


def add_api(translator: Translator) -> None:
    def translate(
        text: str,
        decoder: str | None = None,
        direction: str | None = None,
        beam: int = DEFAULT_BEAM,
    ) -> dict[str, Any]:
        """Translate a text, and give each sentence's tokens, probabilities and attention."""
        with _refusals():
            check_text(text, MAX_PAGE_TEXT)
            return translator.translate(text, decoder, unless_auto(direction), beam).to_dict()

    def compare(
        text: str,
        decoders: list[str] | None = None,
        direction: str | None = None,
        beam: int = DEFAULT_BEAM,
    ) -> dict[str, Any]:
        """Translate a text with several decoders. The result is keyed by their names."""
        with _refusals():
            check_text(text, MAX_PAGE_TEXT)
            results = translator.compare(text, decoders, unless_auto(direction), beam)
            return {name: result.to_dict() for name, result in results.items()}

    for endpoint in (translate, compare):
        gr.api(endpoint, api_name=endpoint.__name__, concurrency_id="sentences")


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Seq2SeqError as error:
        raise gr.Error(str(error), print_exception=False) from None
