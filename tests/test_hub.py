"""Pulling and publishing with the real client, against the stand-in."""

import os
import subprocess
import sys

import pytest
from huggingface_hub import ModelCard, SpaceCard, snapshot_download
from playwright.sync_api import expect

from seq2seq import CheckpointError, Translator
from seq2seq.hub import pull
from tests.conftest import VERSION_1
from tests.standin import Repo

REPO = "class/tiny"
TEXT = "我喜欢红猫。"


@pytest.fixture
def repo(hub, cli, monkeypatch):
    monkeypatch.setattr(pull, "SILENCE_SECONDS", 1.5)
    assert cli("publish", "model", REPO, "--model", VERSION_1).code == 0
    return hub.repos[REPO]


def test_a_published_model_comes_back_the_same(hub, repo):
    assert len(repo.commits) == 1
    card = ModelCard(repo.files["README.md"].decode())
    assert (card.data.language, card.data.pipeline_tag) == (["zh", "en"], "translation")
    repo.commit({"video.bin": b"0" * 1000})
    pulled = Translator.load(REPO)
    assert pulled.origin == f"{REPO}@{repo.head[:10]}"
    assert pulled.translate(TEXT).to_dict() == Translator.load(VERSION_1).translate(TEXT).to_dict()
    assert not {"video.bin", "README.md", "zh-en/curves.png"} & set(hub.downloads)


def test_a_revision_is_pinned(repo):
    first = repo.head
    repo.commit({"zh-en/config.json": b"{}"})
    assert (
        Translator.load(REPO, first).origin
        == Translator.load(f"{REPO}@{first}").origin
        == f"{REPO}@{first[:10]}"
    )
    with pytest.raises(CheckpointError, match="no revision v9"):
        Translator.load(REPO, "v9")


def test_a_private_model_needs_the_token(hub, cli, monkeypatch):
    assert cli("publish", "model", REPO, "--model", VERSION_1, "--private").code == 0
    assert Translator.load(REPO).directions == ["zh-en"]
    monkeypatch.setenv("HF_TOKEN", "hf_other")
    with pytest.raises(CheckpointError, match="HF_TOKEN"):
        Translator.load(REPO)


def test_private_never_uploads_into_a_public_repo(repo, cli):
    assert cli("publish", "model", REPO, "--model", VERSION_1, "--private").refused("is public")
    assert len(repo.commits) == 1


@pytest.mark.parametrize("silent_on", ["/api/", "/resolve/.*probes"])
def test_a_silent_hub_gives_the_last_whole_copy_or_an_error(hub, repo, caplog, silent_on):
    hub.silent_on = silent_on
    with pytest.raises(CheckpointError, match="no whole copy"):
        Translator.load(REPO)
    hub.silent_on = None
    whole = Translator.load(REPO).origin
    repo.commit({"note.txt": b"a newer commit"})
    hub.silent_on = silent_on
    assert Translator.load(REPO).origin == whole
    assert "Using the cached copy" in caplog.text


def test_offline_mode_uses_the_cache(repo, monkeypatch):
    origin = Translator.load(REPO).origin
    monkeypatch.setattr(pull.constants, "HF_HUB_OFFLINE", True)
    assert Translator.load(REPO).origin == origin


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"config.json": b'{"model_type": "bert"}'}, "other kind of model"),
        ({"zh-en/config.json": None}, "holds no Seq2Seq Lab model"),
        ({"zh-en/shared.safetensors": None}, "incomplete"),
        ({"zh-en/encoder.safetensors": b"short"}, "truncated"),
        ({"zh-en/target.model": b"another"}, "not the tokenizer"),
    ],
)
def test_a_bad_repo_is_refused_before_its_weights_are_fetched(hub, repo, changes, cause):
    repo.commit(changes)
    with pytest.raises(CheckpointError, match=cause):
        Translator.load(REPO)
    assert all(name.endswith("config.json") for name in hub.downloads)


def test_a_missing_repo_is_named(hub, cli):
    hub.repos["class/other"] = Repo()
    assert cli("translate", TEXT, "--model", REPO).refused("no such repo")


@pytest.mark.parametrize(
    ("status", "advice"), [(401, "log"), (402, "zerogpu"), (403, "may not write")]
)
def test_a_refusal_is_explained(hub, cli, status, advice):
    hub.refuse_writes = status
    assert cli("publish", "space", "class/demo", "--model", REPO).refused(advice)


def test_a_dry_run_uploads_nothing_and_lists_no_stray_file(hub, cli, tiny):
    (tiny / "zh-en" / "my-notes.txt").write_text("private")
    listing = cli("publish", "model", REPO, "--model", tiny, "--dry-run").out
    assert "zh-en/encoder.safetensors" in listing
    assert "my-notes" not in listing
    assert not hub.repos


def test_a_zerogpu_space_follows_its_rules(hub, cli):
    assert cli("publish", "space", "class/demo", "--model", REPO, "--hardware", "zerogpu").code == 0
    space = hub.repos["spaces/class/demo"]
    assert space.settings["hardware"] == "zero-a10g"
    assert space.files["app.py"].startswith(b"import spaces")
    assert b"@spaces.GPU" in space.files["app.py"]
    assert "torch" in space.files["requirements.txt"].decode().splitlines()
    data = SpaceCard(space.files["README.md"].decode()).data
    assert (data.sdk, data.python_version, data.models) == ("gradio", "3.12", [REPO])
    assert len(data["short_description"]) <= 60


def test_a_published_space_runs_on_weights_from_the_hub(hub, cli, browser, tmp_path):
    """SPACE_PYTHON may name an environment that was made from the Space's requirements.txt."""
    assert cli("publish", "model", "class/model").code == 0
    assert cli("publish", "space", "class/demo", "--model", "class/model").code == 0
    folder = snapshot_download("class/demo", repo_type="space", local_dir=tmp_path / "space")
    assert not list((tmp_path / "space").rglob("*.safetensors"))
    environment = os.environ | {
        "SYSTEM": "spaces",
        "SPACE_ID": "class/demo",
        "HF_ENDPOINT": hub.url,
        "HF_HUB_CACHE": str(tmp_path / "space-cache"),
        "PYTHONUNBUFFERED": "1",
    }
    command = [os.environ.get("SPACE_PYTHON", sys.executable), "app.py"]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as space:
        try:
            url = next(line for line in space.stdout if "http://" in line).split()[-1]
            page = browser.new_page()
            page.route(lambda address: not address.startswith(url), lambda route: route.abort())
            page.goto(url)
            expect(page.locator(".translation")).to_contain_text(
                "Welcome to Beijing", timeout=30_000
            )
            expect(page.locator("#examples-view")).to_contain_text(
                f"class/model@{hub.repos['class/model'].head[:10]}"
            )
            page.close()
        finally:
            space.kill()
    assert "zh-en/encoder.safetensors" in hub.downloads
