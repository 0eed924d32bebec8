import os
import shutil
from pathlib import Path
from typing import NamedTuple

# No test may reach an outside host, or use the developer's own token or model.
os.environ |= {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_IMPLICIT_TOKEN": "0",
    "HF_TOKEN": "none",
}
os.environ |= {"HF_ENDPOINT": "http://127.0.0.1:9", "GRADIO_ANALYTICS_ENABLED": "False"}
for name in ("SEQ2SEQ_MODEL", "HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT", "HF_HUB_OFFLINE"):
    os.environ.pop(name, None)

import pytest
from hypothesis import settings

from seq2seq import Translator
from seq2seq.cli import main
from tests import standin

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent
VERSION_1 = ROOT / "tests" / "data" / "version-1"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def refused(self, cause):
        return self.code != 0 and not self.out and cause in self.err.strip().splitlines()[-1]


@pytest.fixture(scope="session")
def translator():
    return Translator.load()


@pytest.fixture
def tiny(tmp_path):
    """A copy of the tiny zh-en checkpoint, free to damage."""
    return Path(shutil.copytree(VERSION_1, tmp_path / "tiny"))


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        capsys.readouterr()
        try:
            code = main([str(each) for each in arguments])
        except SystemExit as stop:
            code = stop.code
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def hub(tmp_path, monkeypatch):
    from huggingface_hub import constants

    hub = standin.Hub()
    with standin.serving(hub.handler()) as hub.url:
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub-cache"))
        monkeypatch.setenv("HF_TOKEN", hub.TOKEN)
        yield hub
        hub.closing.set()


@pytest.fixture(scope="session")
def server(translator):
    from seq2seq.ui.server import launch

    page = launch(translator)
    yield page.local_url
    page.close()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Browser tests need Chromium on the PATH."
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
