"""The stated limits (docs/limits.md), and the checks that enforce them."""

from seq2seq.errors import InputError

DEFAULT_BEAM = 5
MAX_BEAM = 16
MAX_TEXT = 100_000  # characters in one text, line or cell
MAX_PANELS = 40  # heat maps in one figure
FIGURE_FORMATS = ("png", "svg", "pdf")

# A page is shared, so it allows less.
MAX_PAGE_TEXT = 5_000
MAX_UPLOAD_MB = 5
MAX_PAGE_PAIRS = 10_000
MAX_QUEUE = 128
MAX_SENTENCE_JOBS = 3  # at once
MAX_FILE_JOBS = 2


def check_text(text: object, limit: int = MAX_TEXT) -> str:
    if not isinstance(text, str):
        raise InputError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > limit:
        raise InputError(
            f"The text has {len(text):,} characters; the limit is {limit:,}. "
            "Translate it as a file, with a line for each paragraph."
        )
    return text


def check_beam(beam: object) -> int:
    if not isinstance(beam, int | float) or beam not in range(1, MAX_BEAM + 1):
        raise InputError(f"The beam width must be a whole number from 1 to {MAX_BEAM}.")
    return int(beam)
