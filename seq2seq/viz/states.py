"""The encoder's outputs, as a strip of colour for each source token."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray
from PIL import Image

from seq2seq.viz.markup import tag
from seq2seq.viz.matrix import label

_NEGATIVE, _POSITIVE = (33, 102, 172), (230, 97, 1)


def state_strips(tokens: Sequence[str], states: NDArray[np.float32], description: str) -> Markup:
    strength = np.minimum(np.abs(states) / (3 * states.std() + 1e-9), 1)
    colours = np.where(states[..., None] < 0, _NEGATIVE, _POSITIVE)
    buffer = io.BytesIO()
    Image.fromarray(np.dstack([colours, 255 * strength]).astype(np.uint8)).save(buffer, "png")
    source = f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    labels = tag("div", (tag("div", label(token, 14)) for token in tokens))
    return tag(
        "div.states", labels, tag("img", src=source, alt=description, style=f"--rows:{len(tokens)}")
    )
