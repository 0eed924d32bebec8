"""Our own server on loopback, under many visitors and past its limits."""

import contextlib
import itertools
import json
import random
import statistics
import tempfile
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.harness import APP, call, megabytes, report, seconds, sentences, serving
from seq2seq.model.decoders import DECODERS

CLIENTS, REQUESTS, EARLY = 32, 5000, 500
FIGURE_EVERY = 50
MEMORY_CAP = ["prlimit", "--data=2000000000"]


class Visitor:
    """Speaks to the page's private events as its own script does."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.client = httpx2.Client(timeout=120, limits=httpx2.Limits(max_keepalive_connections=0))
        config = self.client.get(f"{url}/config").json()
        self.events = {event["api_name"]: event for event in config["dependencies"]}
        self.components = {each["id"]: each for each in config["components"]}

    def ask(self, job: tuple[str, str, bool]) -> Any:
        text, decoder, figure = job
        if not figure:
            return call(self.client, self.url, "translate", text, decoder)
        *_, view = self.event("_ask", [], {"text": text, "decoder": decoder, "figure": True})
        assert view["success"]
        return "data:image/png" in view["output"]["data"][0]

    def translate_file(self, text: str) -> Iterator[Any]:
        (path,) = self.client.post(
            f"{self.url}/gradio_api/upload", files={"files": ("a.txt", text.encode())}
        ).json()
        inputs = [self.components[each] for each in self.events["_translate"]["inputs"]]
        file = {"path": path, "meta": {"_type": "gradio.FileData"}}
        return self.event(
            "_translate", [file if x["type"] == "file" else x["props"].get("value") for x in inputs]
        )

    def event(self, name: str, data: list[Any], details: object = None) -> Iterator[Any]:
        session = {"session_hash": uuid.uuid4().hex}
        body = {"fn_index": self.events[name]["id"], "data": data, "event_data": details}
        self.client.post(
            f"{self.url}/gradio_api/queue/join", json=body | session
        ).raise_for_status()
        with self.client.stream(
            "GET", f"{self.url}/gradio_api/queue/data", params=session
        ) as stream:
            for line in filter(None, stream.iter_lines()):
                message = json.loads(line.removeprefix("data: "))
                if "output" in message:
                    yield message


def run(data: Path) -> None:
    texts = sentences(data, "zh", 100) + sentences(data, "en", 100)
    rng = random.Random(0)
    jobs = [
        (rng.choice(texts), "lexical", True)
        if index % FIGURE_EVERY == 0
        else (rng.choice(texts), rng.choice(list(DECODERS)), False)
        for index in range(REQUESTS)
    ]
    with (
        tempfile.TemporaryDirectory() as cache,
        serving(MEMORY_CAP + APP, GRADIO_TEMP_DIR=cache) as (url, pid),
    ):
        visitor = Visitor(url)
        with ThreadPoolExecutor(CLIENTS) as pool:
            replies = list(pool.map(visitor.ask, jobs[:EARLY]))
            early, started = megabytes(pid), time.perf_counter()
            replies += pool.map(visitor.ask, jobs[EARLY:])
        report(
            f"{CLIENTS} clients",
            (REQUESTS - EARLY) / (time.perf_counter() - started),
            "requests a second",
        )
        report(f"Memory after {REQUESTS} requests", megabytes(pid), "MB", f"after {EARLY}", early)
        serial = {job: visitor.ask(job) for job in set(jobs)}
        report(
            "Replies that differ from the serial one",
            sum(x != serial[job] for job, x in zip(jobs, replies, strict=True)),
            "",
        )
        report(
            "Files left on the server", sum(path.is_file() for path in Path(cache).rglob("*")), ""
        )

        progress = visitor.translate_file("\n".join(sentences(data, "en", 100_000)))
        next(progress)
        waits = [seconds(visitor.ask, (text, "lexical", False)) for text in texts[::4]]
        assert all(x["msg"] == "process_generating" for x in itertools.islice(progress, 2))
        report("A sentence during another's file, median", 1000 * statistics.median(waits), "ms")
        report("A sentence during another's file, worst", 1000 * max(waits), "ms")
        for what, arguments in {
            "1,000,000 characters": ["好" * 10**6],
            "a 60 MB request": ["好" * 2 * 10**7],
            "a beam of 1,000,000": ["好", None, None, 10**6],
        }.items():
            report(f"Refusing {what}", 1000 * seconds(_refused, visitor, arguments), "ms")


def _refused(visitor: Visitor, arguments: list[Any]) -> None:
    with contextlib.suppress(RuntimeError, httpx2.HTTPError):
        call(visitor.client, visitor.url, "translate", *arguments)
        raise AssertionError("the server accepted it")
