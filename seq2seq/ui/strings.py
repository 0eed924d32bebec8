"""The page's words, in the language that the browser asks for."""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path

import gradio as gr

LANGUAGES = ("en", "zh")


@functools.cache
def _table() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@dataclass(frozen=True)
class Strings:
    """For what the server writes: `say("step", number=1, count=4)`."""

    language: str = "en"

    @classmethod
    def of(cls, request: gr.Request) -> "Strings":
        return cls("zh" if request.headers.get("accept-language", "").startswith("zh") else "en")

    def __call__(self, key: str, **values: object) -> str:
        return _table()[key][LANGUAGES.index(self.language)].format(**values)

    def __contains__(self, key: str) -> bool:
        return key in _table()


@functools.cache
def i18n() -> gr.I18n:
    """For Gradio's own components, which the browser translates."""
    return gr.I18n(
        **{
            language: {
                f"lab_{key}": texts[index] for key, texts in _table().items() if "{" not in texts[0]
            }
            for index, language in enumerate(LANGUAGES)
        }
    )


def label(key: str) -> str:
    """Gradio takes this wherever it takes a string, though not all of its annotations say so."""
    return i18n()(f"lab_{key}")  # type: ignore[return-value]
