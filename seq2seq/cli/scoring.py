"""`evaluate`."""

from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from seq2seq import card, checkpoint
from seq2seq.cli.common import load, to_json
from seq2seq.errors import InputError
from seq2seq.evaluation import Evaluation, Evaluator


def evaluate(arguments: Namespace) -> None:
    if arguments.record and not (arguments.model and Path(arguments.model).is_dir()):
        raise InputError("--record needs a folder as --model.")
    translator = load(arguments)
    evaluator = Evaluator.of_file(translator, arguments.pairs, arguments.direction, arguments.beam)
    names = arguments.decoder or translator.decoders(evaluator.direction)
    results = {
        name: evaluator.run(name) for name in tqdm(names, unit=" decoders", delay=1, leave=False)
    }
    worst = max(arguments.worst, 0)
    if arguments.json:
        print(to_json({name: result.to_dict(worst) for name, result in results.items()}))
    else:
        print(f"{evaluator.direction}, {len(evaluator.pairs):,} pairs, beam {arguments.beam}\n")
        print("\n".join(_report(results, worst)))
    if arguments.record:
        _record(Path(arguments.model), evaluator.direction, arguments.record, results)
    if arguments.plot:
        from seq2seq.viz.charts import length_figure
        from seq2seq.viz.style import save_figure

        scores = {name: result.scores for name, result in results.items()}
        save_figure(length_figure(scores), arguments.plot)


def _report(results: dict[str, Evaluation], worst: int) -> list[str]:
    width = max(12, *map(len, results)) + 2
    first = next(iter(results.values())).scores
    lines = [f"{'':{width}}{'BLEU (95%)':22}chrF (95%)"]
    for name, each in results.items():
        bleu = "{:.1f} ({:.1f} to {:.1f})".format(each.scores.bleu, *each.bleu.interval())
        chrf = "{:.1f} ({:.1f} to {:.1f})".format(each.scores.chrf, *each.chrf.interval())
        lines.append(f"{name:{width}}{bleu:22}{chrf}")
    bands = "".join(f"{band.shortest}-{band.longest}".rjust(8) for band in first.by_length)
    lines += ["", "chrF by source length", " " * width + bands]
    for name, each in results.items():
        lines.append(
            f"{name:{width}}" + "".join(f"{band.chrf:8.1f}" for band in each.scores.by_length)
        )
    for name, each in results.items():
        lines += ["", f"Worst for {name}: chrF, source, translation, reference"] * bool(worst)
        lines += [
            f"{x.chrf:5.1f}  {x.source} | {x.translation} | {x.reference}"
            for x in each.worst(worst)
        ]
    return [*lines, "", *first.signatures]


def _record(root: Path, direction: str, name: str, results: dict[str, Evaluation]) -> None:
    for folder in checkpoint.find(root):
        config = checkpoint.read_config(folder)
        if config.direction == direction:
            for decoder, result in results.items():
                config.decoders[decoder].scores[name] = result.scores
            checkpoint.write_config(config, folder)
            if folder != root:
                card.write_card(root)
