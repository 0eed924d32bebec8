"""One decoder step as a diagram, read from the decoder's own equations."""

import re
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from seq2seq.viz.markup import tag

_VARIABLE = re.compile(r"(?<![A-Za-z_])(?:seen|[a-z])(?![A-Za-z_])")
_OPERATION = re.compile(r"GRU[₁₂]?|softmax|sigmoid|Σ|W_\w")
_BOX_WIDTH, _BOX_HEIGHT, _PITCH, _LOWER = 104, 48, 132, 112


def flow_diagram(
    equations: Sequence[str],
    shapes: Mapping[str, tuple[int, ...]],
    captions: Mapping[str, str],
    key: str,
) -> Markup:
    """What a step reads is in the top row, and what it computes below, from left to right.

    `key` is an id that no other element of the page has.
    """
    steps = [equation.partition(";  ")[0].partition(" = ") for equation in equations]
    uses = [
        [x for x in dict.fromkeys(_VARIABLE.findall(right)) if x in shapes] for *_, right in steps
    ]
    made: dict[str, int] = {}
    links: list[tuple[str | int, int]] = []  # from an input's name or a step's index, to a step
    for index, ((name, _, _), variables) in enumerate(zip(steps, uses, strict=True)):
        links += [(made.get(variable, variable), index) for variable in variables]
        made[name] = index
    inputs = list(dict.fromkeys(origin for origin, _ in links if isinstance(origin, str)))
    width = _PITCH * max(len(steps), len(inputs))

    def centre(index: int, count: int) -> int:
        return round((index + 0.5) * width / count)

    arrows = []
    for origin, index in links:
        end = centre(index, len(steps))
        if isinstance(origin, str):
            start = centre(inputs.index(origin), len(inputs))
            end += max(-36, min(36, (start - end) // 8))
            path = f"M{start} {_BOX_HEIGHT + 1}C{start} 84 {end} 72 {end} {_LOWER - 2}"
        elif origin == index - 1:
            start = centre(origin, len(steps)) + _BOX_WIDTH // 2
            path = f"M{start} {_LOWER + 24}H{end - _BOX_WIDTH // 2 - 2}"
        else:
            start, low = centre(origin, len(steps)), _LOWER + _BOX_HEIGHT
            end -= 8 * (index - origin) - 24
            path = f"M{start} {low}C{start} {low + 36} {end} {low + 44} {end} {low + 2}"
        arrows.append(tag("path.arrow", d=path, marker_end=f"url(#{key})"))

    def box(kind: str, x: int, y: int, name: str, caption: str) -> Markup:
        shape = f" [{'×'.join(map(str, shapes[name]))}]" if name in shapes else ""
        return tag(
            f"g.{kind}",
            tag("rect", x=x - _BOX_WIDTH // 2, y=y, width=_BOX_WIDTH, height=_BOX_HEIGHT, rx=8),
            tag("text.caption", caption, x=x, y=y + 18),
            tag("text", tag("tspan.variable", name), shape, x=x, y=y + 38),
        )

    boxes = [
        box("given", centre(i, len(inputs)), 1, x, captions.get(x, ""))
        for i, x in enumerate(inputs)
    ]
    for index, (name, _, right) in enumerate(steps):
        operation = next(iter(_OPERATION.findall(right)), "")
        boxes.append(box("computed", centre(index, len(steps)), _LOWER, name, operation))
    head = tag(
        "marker",
        tag("path", d="M0 0L6 3L0 6z"),
        id=key,
        refX=5,
        refY=3,
        markerWidth=6,
        markerHeight=6,
        orient="auto",
    )
    size = {
        "viewBox": f"0 0 {width} 200",
        "style": f"max-width:{width}px;min-width:{width * 2 // 3}px",
    }
    return tag("svg.flow", head, arrows, boxes, role="img", aria_label="; ".join(equations), **size)
