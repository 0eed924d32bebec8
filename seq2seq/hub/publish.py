"""Uploading a model or a Space, each in one commit and from an allow-list."""

import importlib.metadata
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import httpx2
from huggingface_hub import CommitOperationAdd, HfApi, errors
from huggingface_hub.utils import validate_repo_id

import seq2seq
from seq2seq import checkpoint
from seq2seq.card import model_card
from seq2seq.errors import CheckpointError
from seq2seq.training.reports import CURVES_FILE, METRICS_FILE

HARDWARE = {"cpu": "cpu-basic", "zerogpu": "zero-a10g"}
_SPACE_SUFFIXES = {".py", ".css", ".js", ".toml"}
_ADVICE = {
    401: "you are not logged in. Run `hf auth login`, or set HF_TOKEN to a token that may write.",
    402: "this hardware needs a paid plan. A free account can use --hardware zerogpu.",
    403: "your token may not write there. Check the repo's owner and the token's permissions.",
}
_SPACE_README = """\
---
title: Seq2Seq Lab
emoji: 🔎
colorFrom: blue
colorTo: indigo
sdk: gradio
sdk_version: "{gradio}"
python_version: "3.12"
app_file: app.py
license: mit
short_description: See how a GRU encoder and its decoders translate
models:
  - {model}
---

Type a sentence, pick a decoder and see its attention. The weights come from `{model}`.
"""
_SPACE_APP = """\
import os

from seq2seq.cli import main

raise SystemExit(main(["serve", "--model", os.environ.get("SEQ2SEQ_MODEL") or {model!r}]))
"""
_ZEROGPU_PRELUDE = """\
import spaces  # before torch


@spaces.GPU
def never_called():
    \"\"\"ZeroGPU starts only if some function asks for a GPU. The model runs on the CPU.\"\"\"


"""


class Upload(NamedTuple):
    repo: str
    kind: str  # "model" or "space"
    files: Mapping[str, bytes]
    settings: Mapping[str, Any]  # for creating the repo


def plan_model(repo: str, folder: Path) -> Upload:
    _check_name(repo)
    files: dict[str, bytes] = {}
    configs = []
    for each in checkpoint.find(folder):
        configs.append(config := checkpoint.read_config(each))
        contents = checkpoint.read_files(each, config.files)
        for name in ("config.json", METRICS_FILE, CURVES_FILE):
            if (each / name).is_file():
                contents[name] = (each / name).read_bytes()
        files |= {f"{config.direction}/{name}": data for name, data in contents.items()}
    return Upload(repo, "model", files | {"README.md": model_card(configs, repo).encode()}, {})


def plan_space(repo: str, model: str, revision: str | None, hardware: str) -> Upload:
    model, _, pinned = model.partition("@")
    _check_name(repo)
    _check_name(model)
    package = Path(seq2seq.__file__).parent
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.suffix in _SPACE_SUFFIXES
    }
    app = _SPACE_APP.format(model="@".join(filter(None, [model, revision or pinned])))
    texts = {
        "app.py": _ZEROGPU_PRELUDE * (hardware == "zerogpu") + app,
        "README.md": _SPACE_README.format(gradio=importlib.metadata.version("gradio"), model=model),
        "requirements.txt": _space_requirements(hardware),
    }
    files |= {name: text.encode() for name, text in texts.items()}
    settings = {"space_sdk": "gradio", "space_hardware": HARDWARE[hardware]}
    return Upload(repo, "space", files, settings)


def _space_requirements(hardware: str) -> str:
    """Our direct dependencies. ZeroGPU chooses its own torch."""
    needs = [line for line in importlib.metadata.requires("seq2seq-lab") or [] if ";" not in line]
    if hardware == "zerogpu":
        needs = [re.sub("^torch==.*", "torch", line) for line in needs] + ["spaces"]
    return "".join(f"{line}\n" for line in needs)


def _check_name(repo: str) -> None:
    try:
        validate_repo_id(repo)
    except errors.HFValidationError as error:
        raise CheckpointError(f"{repo!r} is not a valid Hub repo name.") from error
    if "/" not in repo:
        raise CheckpointError(f"Name the repo with its owner, as in owner/{repo}.")


def upload(plan: Upload, private: bool) -> str:
    """Returns the repo's address."""
    api = HfApi()
    try:
        url, existed = _create(api, plan, private)
        if existed and private and not api.repo_info(plan.repo, repo_type=plan.kind).private:
            raise CheckpointError(f"{plan.repo} exists and is public, so nothing was uploaded.")
        api.create_commit(
            plan.repo,
            [CommitOperationAdd(name, data) for name, data in plan.files.items()],
            commit_message=f"Publish with Seq2Seq Lab {seq2seq.__version__}",
            repo_type=plan.kind,
        )
    except errors.HfHubHTTPError as error:
        status = error.response.status_code
        cause = _ADVICE.get(status) or " ".join((error.server_message or "no reason given").split())
        raise CheckpointError(f"The Hub refused {plan.repo} (HTTP {status}): {cause}") from error
    except (httpx2.HTTPError, errors.OfflineModeIsEnabled) as error:
        raise CheckpointError(f"Cannot reach the Hub: {error}") from error
    return url


def _create(api: HfApi, plan: Upload, private: bool) -> tuple[str, bool]:
    # With exist_ok, the client would not say whether `private` took effect.
    try:
        return api.create_repo(
            plan.repo, repo_type=plan.kind, private=private, **plan.settings
        ), False
    except errors.HfHubHTTPError as error:
        if error.response.status_code != 409:
            raise
    return f"{api.endpoint}/{'spaces/' * (plan.kind == 'space')}{plan.repo}", True
