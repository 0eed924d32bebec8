"""The Hugging Face Hub: pulling a model, and publishing a model or a Space."""
