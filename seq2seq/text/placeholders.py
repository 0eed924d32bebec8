"""The pieces that stand for literals inside the model."""

from collections import Counter
from collections.abc import Iterable, Sequence

from seq2seq.text.rules import KINDS, Literal

SLOTS = 4  # per kind; a fifth number reuses the first slot, and they are restored in order
PLACEHOLDERS = "".join(chr(0xE000 + index) for index in range(len(KINDS) * SLOTS))


def assign(kinds: Iterable[str], first_slot: int = 0) -> list[str]:
    """A placeholder for each literal of a sentence, given their kinds in order."""
    used: Counter[str] = Counter()
    placeholders = []
    for kind in kinds:
        slot = (first_slot + used[kind]) % SLOTS
        placeholders.append(PLACEHOLDERS[KINDS.index(kind) * SLOTS + slot])
        used[kind] += 1
    return placeholders


def substitute(sentence: str, literals: Sequence[Literal], placeholders: Sequence[str]) -> str:
    """Put each placeholder where its literal stands, and drop the space before it."""
    parts, position = [], 0
    for literal, placeholder in sorted(
        zip(literals, placeholders, strict=True), key=lambda pair: pair[0].start
    ):
        parts += [sentence[position : literal.start].rstrip(" "), placeholder]
        position = literal.end
    return "".join(parts) + sentence[position:]
