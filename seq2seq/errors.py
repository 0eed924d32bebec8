"""The errors that a user can cause. Each carries one line that names the cause."""


class Seq2SeqError(Exception):
    """Base of every error that the CLI and the page show as a message, not a traceback."""


class InputError(Seq2SeqError, ValueError):
    """A text, option or file cannot be used as given."""


class UnknownLanguageError(InputError):
    """A text is in none of the model's source languages."""


class CheckpointError(Seq2SeqError):
    """A model cannot be found, read, written or published."""


class TrainingError(Seq2SeqError):
    """Training cannot start or go on."""
