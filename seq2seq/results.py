"""What a translation returns."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DOUBTFUL_BELOW = 0.4


@dataclass(frozen=True, eq=False)
class Sentence:
    """One sentence, or one part of a sentence that is too long to read at one go."""

    source: str
    text: str
    source_tokens: list[str]
    target_tokens: list[str]
    probabilities: list[float]  # of each target token
    attention: NDArray[np.float32] | None  # [T, S]; each row sums to 1

    @property
    def log_probability(self) -> float:
        return sum(math.log(max(probability, 1e-300)) for probability in self.probabilities)

    @property
    def confidence(self) -> float:
        """The geometric mean of the tokens' probabilities."""
        return math.exp(self.log_probability / len(self.probabilities))

    @property
    def doubtful(self) -> bool:
        return self.confidence < DOUBTFUL_BELOW

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "text": self.text,
            "source_tokens": self.source_tokens,
            "target_tokens": self.target_tokens,
            "probabilities": self.probabilities,
            "confidence": self.confidence,
            "attention": None if self.attention is None else self.attention.tolist(),
        }

    def plot(self) -> "Figure":
        """The attention matrix as a matplotlib figure."""
        from seq2seq.viz.figures import attention_figure
        from seq2seq.viz.matrix import Matrix

        return attention_figure([[("", Matrix.of(self))]])

    def _repr_html_(self) -> str:
        from seq2seq.viz.heatmap import notebook_html

        return notebook_html([self])


@dataclass(frozen=True, eq=False)
class Result:
    text: str
    sentences: list[Sentence]
    direction: str
    decoder: str
    seconds: float = 0.0  # that the decoder took; in a batch, this text's share

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints and the HTTP API returns."""
        return {
            "text": self.text,
            "direction": self.direction,
            "decoder": self.decoder,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
        }

    def plot(self) -> "Figure":
        """Every sentence's attention matrix, as one matplotlib figure."""
        from seq2seq.viz.figures import comparison_figure

        return comparison_figure({self.decoder: self})

    def _repr_html_(self) -> str:
        from seq2seq.viz.heatmap import notebook_html

        return notebook_html(self.sentences)
