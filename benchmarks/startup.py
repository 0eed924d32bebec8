"""From a cold process to the first answer, and the memory held then."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import httpx2

from benchmarks.harness import APP, CLI, ECHO_APP, call, median_ms, megabytes, report, serving

TEXTS = ["欢迎来北京", "The train leaves soon."]


def run(_: Path) -> None:
    rounds = [(_first_answer(APP), _first_answer(ECHO_APP)) for _ in range(3)]
    ours, theirs = (
        [statistics.median(x) for x in zip(*side, strict=True)]
        for side in zip(*rounds, strict=True)
    )
    report(
        "python app.py to the first translation", ours[0], "s", "torch and an empty app", theirs[0]
    )
    report("Memory, after both directions", ours[1], "MB", "torch and an empty app", theirs[1])
    cold, bare = (
        median_ms(subprocess.check_output, [command] * 6) / 1000
        for command in ([*CLI, "translate", TEXTS[0]], [sys.executable, "-c", "import torch"])
    )
    report("seq2seq translate from cold", cold, "s", "importing torch", bare)


def _first_answer(command: list[str]) -> tuple[float, float]:
    with httpx2.Client(timeout=60) as client:
        started = time.perf_counter()
        with serving(command) as (url, pid):
            call(client, url, "translate", TEXTS[0])
            elapsed = time.perf_counter() - started
            call(client, url, "translate", TEXTS[1])
            return elapsed, megabytes(pid)
