"""Text on its way to and from the model. Nothing here imports torch."""
