"""A model from a Hub repo into the Hub's cache: one commit, and only the files that it needs."""

import contextlib
import logging
import re
import threading
import time
from collections.abc import Container
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import HfApi, RepoFile, constants, errors
from huggingface_hub.file_download import repo_folder_name
from huggingface_hub.utils.tqdm import tqdm

from seq2seq import atomic, checkpoint
from seq2seq.config import MAX_CONFIG_BYTES, parse_config
from seq2seq.errors import CheckpointError

log = logging.getLogger(__name__)

SILENCE_SECONDS = 6
_COMMIT = re.compile("[0-9a-f]{40}")
_CONFIG = re.compile(r"(?:[a-z]+-[a-z]+/)?config\.json")


def pull(repo: str, revision: str, decoders: Container[str]) -> Path:
    """The snapshot's folder, which is named for its commit."""
    if ".." in revision or not re.fullmatch(r"\w[\w./-]*", revision):
        raise CheckpointError(f"{revision!r} is not a branch, a tag or a commit.")
    cache = Path(constants.HF_HUB_CACHE) / repo_folder_name(repo_id=repo, repo_type="model")
    cached = _cached(cache, revision, decoders)
    if cached and cached.name == revision:
        return cached
    try:
        commit = _Download(repo, revision, decoders).result()
    except errors.HFValidationError as error:
        raise CheckpointError(f"{repo!r} is neither a folder nor a valid Hub repo name.") from error
    except errors.RevisionNotFoundError as error:
        raise CheckpointError(f"The Hub repo {repo} has no revision {revision}.") from error
    except (httpx2.HTTPError, OSError) as error:
        status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else None
        if status in (401, 403, 404):
            raise CheckpointError(
                f"{repo} is not a folder, and the Hub has no such repo that you may read "
                f"(HTTP {status}). For a private repo, set HF_TOKEN or run `hf auth login`."
            ) from error
        cause = f"HTTP {status}" if status else str(error).partition("\n")[0].rstrip(".")
        if not cached:
            raise CheckpointError(
                f"Cannot download {repo} from the Hub, and the cache has no whole copy: {cause}."
            ) from error
        log.warning("Cannot reach the Hub (%s). Using the cached copy of %s.", cause, repo)
        return cached
    _record(cache, revision, commit)
    return cache / "snapshots" / commit


def _record(cache: Path, revision: str, commit: str) -> None:
    # The client moves a ref before it downloads, so a broken download would hide the last whole
    # copy. These refs move only afterwards; the commit's own says that all directions arrived.
    for name in {revision, commit}:
        ref = cache / "refs" / name
        with contextlib.suppress(PermissionError):  # a cache that was filled for us, read-only
            ref.parent.mkdir(parents=True, exist_ok=True)
            atomic.write_bytes(ref, commit.encode())


def _cached(cache: Path, revision: str, decoders: Container[str]) -> Path | None:
    with contextlib.suppress(OSError, CheckpointError):
        snapshot = cache / "snapshots" / (cache / "refs" / revision).read_text()
        if all(
            (folder / name).is_file()
            for folder in checkpoint.find(snapshot)
            for name in checkpoint.read_config(folder).files_for(decoders)
        ):
            return snapshot
    return None


class _Download:
    """The client retries for minutes, so it runs in a thread that we can stop waiting for."""

    def __init__(self, repo: str, revision: str, decoders: Container[str]) -> None:
        self.repo, self.revision, self.decoders = repo, revision, decoders
        self.api = HfApi()
        self.heard_at = time.monotonic()
        self.abandoned = False

    def result(self) -> str:
        # Progress is reported once a chunk, and the client's 10 MB would look like silence.
        constants.DOWNLOAD_CHUNK_SIZE = min(constants.DOWNLOAD_CHUNK_SIZE, 2**16)
        commit: Future[str] = Future()

        def run() -> None:
            try:
                commit.set_result(self._fetch())
            except Exception as error:
                commit.set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        while thread.is_alive():
            if time.monotonic() - self.heard_at > SILENCE_SECONDS:
                self.abandoned = True
                raise TimeoutError(f"no answer for {SILENCE_SECONDS} seconds")
            thread.join(0.1)
        return commit.result()

    def _fetch(self) -> str:
        commit = self.api.model_info(self.repo, revision=self.revision, timeout=SILENCE_SECONDS).sha
        if not commit or not _COMMIT.fullmatch(commit):
            raise ConnectionError("the server did not answer as the Hub does")
        self.heard_at = time.monotonic()
        tree = self.api.list_repo_tree(self.repo, revision=commit, recursive=True)
        sizes = {entry.path: entry.size for entry in tree if isinstance(entry, RepoFile)}
        configs = ["config.json"] if "config.json" in sizes else [*filter(_CONFIG.fullmatch, sizes)]
        if not configs or any(sizes[name] > MAX_CONFIG_BYTES for name in configs):
            raise CheckpointError(f"The Hub repo {self.repo} holds no Seq2Seq Lab model.")

        wanted = {}
        for name in configs:
            config = parse_config(self._file(name, commit).read_bytes(), f"{self.repo}/{name}")
            for file, record in config.files_for(self.decoders).items():
                wanted[name.removesuffix("config.json") + file] = record
        for name, record in wanted.items():
            where = f"{self.repo}/{name}"
            if name not in sizes:
                raise CheckpointError(f"{where} is missing, so the checkpoint is incomplete.")
            if sizes[name] != record.size:
                raise CheckpointError(checkpoint.describe_mismatch(where, sizes[name], record))
        for name in wanted:
            self._file(name, commit)
        return commit

    def _file(self, name: str, commit: str) -> Path:
        if self.abandoned:
            raise TimeoutError
        download = self

        class Progress(tqdm):
            def update(self, n: Any = 1) -> Any:
                if n:
                    download.heard_at = time.monotonic()
                return super().update(n)

        self.heard_at = time.monotonic()
        return Path(self.api.hf_hub_download(self.repo, name, revision=commit, tqdm_class=Progress))
