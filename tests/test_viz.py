import csv
import io
import warnings

import numpy as np
import pytest

from seq2seq.results import Sentence
from seq2seq.viz.figures import comparison_figure
from seq2seq.viz.matrix import Matrix
from seq2seq.viz.style import figure_bytes

SENTENCE = Sentence(
    "图书馆=1",
    "libraries $5_$",
    ["图书", "馆", "=A1", "<b>🎉", "</s>"],
    [" libr", "aries", " $5_$", "</s>"],
    [0.5, 0.8, 1.0, 1.0],
    np.random.default_rng(0).dirichlet(np.ones(5), 4).astype(np.float32),
)


def test_merging_pieces_keeps_a_distribution():
    matrix = Matrix.of(SENTENCE, words=True, pinyin=True)
    assert (matrix.source[0], matrix.target[0], matrix.probabilities[0]) == (
        "图书馆",
        "libraries",
        0.4,
    )
    assert matrix.readings(matrix.source)[:2] == ["túshūguǎn", ""]
    assert matrix.weights[0, 0] == pytest.approx(SENTENCE.attention[:2, :2].sum() / 2)
    np.testing.assert_allclose(matrix.weights.sum(1), 1, atol=1e-6)


def test_csv_has_the_weights_and_no_formula():
    header, *rows = csv.reader(io.StringIO(Matrix.of(SENTENCE).to_csv().decode("utf-8-sig")))
    assert header[3] == "'=A1"
    np.testing.assert_allclose(
        np.array([row[1:] for row in rows], float), SENTENCE.attention, atol=1e-6
    )


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_a_figure_has_every_glyph_and_the_real_weights(kind, start):
    figure = SENTENCE.plot()
    with warnings.catch_warnings(action="error"):  # matplotlib warns of a missing glyph
        assert figure_bytes(figure, kind).startswith(start)
    (image,) = figure.axes[0].images
    np.testing.assert_array_equal(image.get_array(), SENTENCE.attention)
    assert image.get_clim() == (0, 1)
    assert {"图书", "$5_$"} <= {text.get_text().replace("\n", "") for text in figure.axes[0].texts}


def test_a_comparison_says_why_plain_has_no_map(translator):
    figure = comparison_figure(translator.compare("天黑了。", ["plain", "luong"]))
    assert "no attention" in figure.axes[0].texts[0].get_text()
    assert len(figure.axes[1].images) == 1


def test_a_notebook_shows_text_as_text():
    html = SENTENCE._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<b>" not in html
    assert html.count("<td style") == SENTENCE.attention.size
