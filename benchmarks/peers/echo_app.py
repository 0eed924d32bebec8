"""The least that a Gradio page with torch can be."""

import html

import gradio as gr
import torch  # noqa: F401

with gr.Blocks(analytics_enabled=False) as page:
    text, button = gr.Textbox(elem_id="text"), gr.Button(elem_id="go")
    view = gr.HTML("Nothing yet", elem_id="translate-view")
    button.click(
        lambda typed: f"<p class=source>{html.escape(typed)}</p>",
        text,
        view,
        api_name="translate",
        show_progress="hidden",
    )
page.launch(ssr_mode=False)
