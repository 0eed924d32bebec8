"""Results to heat maps and figures. No model, no Gradio."""
