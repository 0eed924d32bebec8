"""What every matplotlib figure shares: its font, its text and how it is saved."""

import functools
import io
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pylopdf_fonts_zh_cn
from matplotlib import font_manager
from matplotlib.figure import Figure

from seq2seq import atomic

# matplotlib is not safe across threads, and loads its fonts again for each one.
_DRAWING = ThreadPoolExecutor(1)


@functools.cache
def _fonts() -> tuple[list[str], set[int]]:
    """Font families, and the characters that they have between them."""
    path = pylopdf_fonts_zh_cn.sans_path()
    font_manager.fontManager.addfont(path)
    fonts = [font_manager.get_font(each) for each in (font_manager.findfont("DejaVu Sans"), path)]
    return [font.family_name for font in fonts], {
        code for font in fonts for code in font.get_charmap()
    }


def text_style(size: float = 10) -> dict[str, Any]:
    """Chinese needs no font on the machine, and a dollar sign starts no formula."""
    return {"fontfamily": _fonts()[0], "fontsize": size, "parse_math": False}


def drawable(text: str) -> str:
    """A character that the fonts lack is named by its code point, not drawn as a box."""
    characters = _fonts()[1]
    return "".join(char if ord(char) in characters else f"[U+{ord(char):X}]" for char in text)


def figure_bytes(figure: Figure, kind: str) -> bytes:
    buffer = io.BytesIO()
    dpi = min(150, 4000 / max(figure.get_size_inches()))
    _DRAWING.submit(figure.savefig, buffer, format=kind, dpi=dpi).result()
    return buffer.getvalue()


def save_figure(figure: Figure, path: Path) -> None:
    atomic.write_bytes(path, figure_bytes(figure, path.suffix.lower()[1:]))
