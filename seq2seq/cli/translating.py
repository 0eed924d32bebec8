"""`translate` and `compare`."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from tqdm import tqdm

from seq2seq import atomic, bulk
from seq2seq.cli.common import check_writable, load, to_json
from seq2seq.errors import InputError
from seq2seq.files.documents import line_blocks, read_blocks
from seq2seq.files.lines import decode_lines


def translate(arguments: Namespace) -> int:
    source, target = arguments.input, arguments.output
    if target:
        check_writable(target)
        if source and source.exists() and target.exists() and target.samefile(source):
            raise InputError(f"{target} is the input. Choose another --output.")
    if arguments.text is not None:
        _translate_text(arguments)
        return 0
    if arguments.plot:
        raise InputError("--plot needs the text as an argument.")
    job = bulk.Job(load(arguments), arguments.decoder, arguments.direction, arguments.beam)
    if source:
        total = job.survey(source, arguments.column)
        batches = _with_progress(job.run(read_blocks(source, arguments.column)), total)
    else:
        # A stream of its own, so that the thread that reads it holds no lock at exit.
        stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        arrivals = bulk.as_they_come(line_blocks(decode_lines(stream, "standard input")))
        batches = (batch for blocks in arrivals for batch in job.run(blocks))
    chunks = map(_json_lines if arguments.json else bulk.render, batches)
    if target:
        with bulk.open_output(target) as file:
            file.writelines(chunks)
    else:
        for chunk in chunks:
            print(chunk, end="", flush=True)
    return 1 if job.untranslated else 0


def _translate_text(arguments: Namespace) -> None:
    result = load(arguments).translate(
        arguments.text, arguments.decoder, arguments.direction, arguments.beam
    )
    text = to_json(result.to_dict()) if arguments.json else result.text
    if arguments.output:
        atomic.write_bytes(arguments.output, f"{text}\n".encode())
    else:
        print(text)
    if arguments.plot:
        from seq2seq.viz.style import save_figure

        save_figure(result.plot(), arguments.plot)


def _with_progress(batches: Iterable[bulk.Done], total: int) -> Iterator[bulk.Done]:
    with tqdm(total=total, unit=" lines", delay=1, mininterval=1) as bar:
        for batch in batches:
            bar.update(len(batch))
            yield batch


def _json_lines(batch: bulk.Done) -> str:
    return "".join(to_json(each.to_dict()) + "\n" for _, results in batch for each in results)


def compare(arguments: Namespace) -> None:
    results = load(arguments).compare(
        arguments.text, arguments.decoder, arguments.direction, arguments.beam
    )
    if arguments.json:
        print(to_json({name: result.to_dict() for name, result in results.items()}))
    else:
        width = max(map(len, results)) + 2
        for name, result in results.items():
            print(name.ljust(width) + result.text.replace("\n", "\n" + " " * width))
    if arguments.plot:
        from seq2seq.viz.figures import comparison_figure
        from seq2seq.viz.style import save_figure

        save_figure(comparison_figure(results), arguments.plot)
