"""Line charts as matplotlib figures: quality by length, and a training run's curves."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from seq2seq.config import Scores
from seq2seq.viz.lines import COLOURS, band_names

Points = Sequence[tuple[float, Mapping[str, float]]]  # minutes, and each decoder's value


def length_figure(scores: Mapping[str, Scores]) -> Figure:
    figure = Figure((7, 4), layout="constrained")
    axes = figure.subplots()
    axes.set_prop_cycle(color=COLOURS)
    for name, each in scores.items():
        axes.plot(band_names(each), [band.chrf for band in each.by_length], "o-", label=name)
    axes.set(xlabel="Source length (words, or Chinese characters)", ylabel="chrF", ylim=(0, None))
    axes.legend(frameon=False)
    return figure


def curves_figure(panels: Mapping[str, Points]) -> Figure:
    figure = Figure((3.6 * len(panels), 3.2), layout="constrained")
    for axes, (title, points) in zip(figure.subplots(1, len(panels)), panels.items(), strict=True):
        axes.set_prop_cycle(color=COLOURS)
        for name in points[-1][1]:
            known = [(minutes, values[name]) for minutes, values in points if name in values]
            axes.plot(*zip(*known, strict=True), ".-", label=name)
        axes.set(title=title, xlabel="Minutes")
    axes.legend(frameon=False)
    return figure
