"""The beam as a tree: a column for each step, likeliest hypothesis on top."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from seq2seq.viz.markup import tag
from seq2seq.viz.matrix import label

if TYPE_CHECKING:
    from seq2seq.inspection import Branch

_WIDTH, _HEIGHT, _COLUMN, _ROW = 96, 36, 128, 44


def beam_tree(branches: Sequence["Branch"], description: str) -> Markup:
    filled: Counter[int] = Counter()
    places, edges, nodes = [], [], []
    for branch in branches:
        x, y = 24 + branch.step * _COLUMN, 2 + filled[branch.step] * _ROW
        filled[branch.step] += 1
        places.append((x + _WIDTH, y + _HEIGHT // 2))
        x0, y0 = (0, 2 + _HEIGHT // 2) if branch.parent is None else places[branch.parent]
        middle, y1 = (x0 + x) // 2, places[-1][1]
        edges.append(
            tag(f"path.{branch.fate}", d=f"M{x0} {y0}C{middle} {y0} {middle} {y1} {x} {y1}")
        )
        nodes.append(
            tag(
                f"g.{branch.fate}",
                tag("title", branch.token),
                tag("rect", x=x, y=y, width=_WIDTH, height=_HEIGHT, rx=6),
                tag("text", label(branch.token, 11), x=x + _WIDTH // 2, y=y + 16),
                tag("text.caption", f"{branch.log_probability:.2f}", x=x + _WIDTH // 2, y=y + 30),
            )
        )
    size = {"width": len(filled) * _COLUMN, "height": max(filled.values()) * _ROW}
    return tag("svg.tree", edges, nodes, role="img", aria_label=description, **size)
