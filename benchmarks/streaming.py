"""How the CLI's time and memory grow with its input. Search is greedy, to keep it short."""

import os
import subprocess
import time
from pathlib import Path

from benchmarks.harness import CLI, WORK, report, sentences


def run(data: Path) -> None:
    lines = sentences(data, "en", 100_000)
    (small, small_memory), (large, large_memory) = (
        _translate("\n".join(lines[:n])) for n in (10_000, 100_000)
    )
    report("Time a line, at 100,000 lines", large / 100, "ms", "at 10,000", small / 10)
    report("Peak memory, at 100,000 lines", large_memory, "MB", "at 10,000", small_memory)
    endless = "".join(filter(str.isalpha, "".join(sentences(data, "zh", 15_000))))
    short, long = (_translate(endless[:size])[0] for size in (10_000, 100_000))
    report("One line of 100,000 characters, no punctuation", long, "s", "of 10,000", short)


def _translate(text: str) -> tuple[float, float]:
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "in.txt").write_text(text, "utf-8")
    started = time.perf_counter()
    command = [
        *CLI,
        "translate",
        "--beam=1",
        "--input",
        str(WORK / "in.txt"),
        "--output",
        str(WORK / "out.txt"),
    ]
    _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1000
