"""Building HTML in which text stays text."""

from collections.abc import Iterable

from markupsafe import Markup, escape

Child = str | Iterable["Child"] | None


def tag(name: str, *children: Child, **attributes: object) -> Markup:
    """`tag("td.cell", "<b>", data_row=1)`. Strings are escaped unless `tag` made them."""
    name, *classes = name.split(".")
    attributes = {"class": " ".join(classes) or None} | attributes
    written = "".join(
        f' {key.replace("_", "-")}="{escape("" if value is True else value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Markup(
        f"<{name}{written}>{join(*children)}" + ("" if name in ("img", "input") else f"</{name}>")
    )


def join(*children: Child) -> Markup:
    parts = (
        escape(child) if isinstance(child, str) else join(*child) for child in children if child
    )
    # Gradio puts a value through two template engines, so their marks must not survive either.
    return Markup("".join(parts).replace("{", "&#123;").replace("@", "&#64;"))
