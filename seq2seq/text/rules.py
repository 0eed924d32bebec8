"""What a literal is, and the shape of a rule that finds one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import regex

# The model sees only a literal's kind, which is enough to choose "in", "on" or a plural.
# The order fixes the placeholders' ids, so it is part of the checkpoint format.
KINDS = ("number", "one", "year", "ordinal", "amount", "time", "date", "month", "name", "symbol")


class Reading(NamedTuple):
    kind: str
    value: str  # equal for two spellings of the same thing, in either language
    rendering: str  # what the translation shows
    optional: bool = False  # a small number in words, which the model translates unaided


@dataclass(frozen=True)
class Literal:
    """A span of a sentence that the model places but does not spell."""

    start: int
    end: int
    reading: Reading


Match: TypeAlias = regex.Match[str]
Reader = Callable[[Match], Reading | None]
Rule = tuple[regex.Pattern[str], Reader]


def rule(pattern: str, read: Reader) -> Rule:
    return regex.compile(f"(?V1i-f){pattern}"), read


def verbatim(kind: str) -> Reader:
    return lambda match: Reading(kind, match[0], match[0])


def name_literal(start: int, end: int, rendering: str) -> Literal:
    return Literal(start, end, Reading("name", rendering, rendering))


def disjoint(literals: Iterable[Literal]) -> list[Literal]:
    """In the sentence's order. Of two that overlap, the first given is kept."""
    kept, taken = [], set[int]()
    for literal in literals:
        if taken.isdisjoint(span := range(literal.start, literal.end)):
            kept.append(literal)
            taken.update(span)
    return sorted(kept, key=lambda literal: literal.start)
