"""Timing, sentences, peers and servers, for every section."""

import json
import os
import random
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx2
import torch

from seq2seq.files.lines import read_lines

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "runs" / "bench"
APP = [sys.executable, str(ROOT / "app.py")]
ECHO_APP = [sys.executable, str(ROOT / "benchmarks" / "peers" / "echo_app.py")]
CLI = [sys.executable, "-m", "seq2seq"]


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def median_ms(work: Callable[[Any], object], inputs: Iterable[Any]) -> float:
    """The first input only warms up."""
    return 1000 * statistics.median([seconds(work, each) for each in inputs][1:])


def report(what: str, ours: float, unit: str, peer: str = "", theirs: float = 0) -> None:
    beside = f"; {peer} {theirs:,.4g}; ours / theirs {ours / theirs:.3g}" if peer else ""
    print(f"{what}: {ours:,.4g} {unit}{beside}", flush=True)


def report_peak_share(
    what: str, work: Callable[[], object], took: float, dtype: torch.dtype
) -> None:
    """The matrix products of `work`, which `took` so many seconds, beside one large product."""
    with torch.profiler.profile(with_flops=True) as profile:
        work()
    products = ("aten::mm", "aten::addmm", "aten::bmm")
    flops = sum(event.flops for event in profile.key_averages() if event.key in products)
    square = torch.randn(1024, 1024).to(dtype)
    peak = 2 * 1024**3 / median_ms(square.matmul, [square] * 20) / 1e6
    report(what, flops / took / 1e9, "GFLOP/s", f"the peak in {dtype}", peak)


def sentences(data: Path, language: str, count: int) -> list[str]:
    """Everyday sentences that no setting was tuned on."""
    lines = [line.strip() for line in read_lines(data / "monolingual" / f"{language}.txt.gz")]
    return random.Random(0).sample(lines, count)


def peer(script: str, job: object) -> Any:
    """Run a script of peers/ in the peers' environment. JSON goes in and comes out."""
    WORK.mkdir(parents=True, exist_ok=True)
    command = [ROOT / ".venv-peers/bin/python", ROOT / "benchmarks/peers" / script]
    done = subprocess.run(command, input=json.dumps(job), cwd=WORK, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


@contextmanager
def serving(command: list[str], **environment: str) -> Iterator[tuple[str, int]]:
    """A Gradio app on loopback: its address and its process id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, environment = f"http://127.0.0.1:{port}", environment | {"GRADIO_SERVER_PORT": str(port)}
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as app:
        try:
            while app.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield url, app.pid
        finally:
            app.kill()


def call(client: httpx2.Client, url: str, name: str, *arguments: object) -> Any:
    """One request to the HTTP API, as curl makes it."""
    address = f"{url}/gradio_api/call/{name}"
    event = client.post(address, json={"data": arguments}).raise_for_status().json()["event_id"]
    *_, kind, data = client.get(f"{address}/{event}").text.strip().split("\n")
    if kind != "event: complete":
        raise RuntimeError(data)
    return json.loads(data.removeprefix("data: "))[0]


def megabytes(pid: int) -> float:
    """Resident memory, on Linux."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
