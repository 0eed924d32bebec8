"""The Gradio page: a file for each tab, with its words, style and script beside them."""
