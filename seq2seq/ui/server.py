"""Starting the page, with every default that matters to a public server set on purpose."""

import os
from pathlib import Path

import gradio as gr
import torch

from seq2seq.limits import MAX_FILE_JOBS, MAX_QUEUE, MAX_SENTENCE_JOBS, MAX_UPLOAD_MB
from seq2seq.translator import Translator
from seq2seq.ui.page import Page
from seq2seq.ui.strings import i18n
from seq2seq.viz import heatmap

_HERE = Path(__file__).parent


def launch(translator: Translator, host: str | None = None, port: int | None = None) -> Page:
    """With no `host`, Gradio listens on loopback, or on what GRADIO_SERVER_NAME says."""
    torch.set_num_threads(1)  # a sentence's products are too small to share out; visitors are not
    # Or else Gradio sums up its last 10,000 requests in pandas after every request.
    os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", str(10**12))
    script = "".join(path.read_text("utf-8") for path in (heatmap.SCRIPT, _HERE / "page.js"))
    page = Page(translator)
    page.launch(
        server_name=host,
        server_port=port,
        prevent_thread_lock=True,
        share=False,
        theme=gr.themes.Default(
            primary_hue="blue",
            neutral_hue="slate",
            font=["system-ui", "sans-serif"],
            font_mono=["ui-monospace", "monospace"],
        ),
        css_paths=[heatmap.STYLE, _HERE / "page.css"],
        head=f"<script>{script}</script>",
        i18n=i18n(),
        footer_links=["api"],
        run_history=False,
        enable_monitoring=False,
        max_threads=MAX_SENTENCE_JOBS + MAX_FILE_JOBS + 1,
        state_session_capacity=MAX_QUEUE,  # we keep no state, but each session costs memory
        ssr_mode=False,
        max_file_size=MAX_UPLOAD_MB * 2**20,
        app_kwargs={"max_body_size": 2 * MAX_UPLOAD_MB * 2**20},
    )
    return page
