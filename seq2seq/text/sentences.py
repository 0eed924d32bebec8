"""A text into lines, a line into sentences, and a long sentence into clauses."""

from collections.abc import Sequence

import regex
import sentencex

from seq2seq.text.normalize import normalize
from seq2seq.text.rules import Literal

_LINE_BREAK = regex.compile(r"(\r\n|[\n\r\u2028\u2029])")
_BLOCK = regex.compile(r"(?s).{1,3000}(?:$|[。！？]|[.!?] )|.{1,3000}[ ，]|.{1,3000}[!-~]*+")
_INITIALS = regex.compile(r"\b(?:\p{Latin}\.){2,}$")
_OPENER = regex.compile(r"(?:I|We|You|He|She|It|They|The|A|This|That|But|And|Then|What|How|Do)\b")
_LIST_COMMA = r"(?<=, \w+(?: \w+)?), (?=\w+(?: \w+)?, |(?:and|or) )|, (?=(?:\w+(?: \w+)?, ){2})"
BETWEEN_CLAUSES = regex.compile(rf"[，；]|(?!{_LIST_COMMA})[,;] ")
# Where to cut, from best to worst.
_CUTS = [
    regex.compile(pattern)
    for pattern in (
        r"[。！？]+[”’]?|[.!?]+[\"']? |[;；]",
        rf"[，：][”’]?|(?!{_LIST_COMMA})[,:][\"']? |——| [-–—] ",
        r"、|, | (?=(?:and|but|because|which|while|when|so|or|that) )"
        r"|(?=但是|因为|所以|而且|然后|如果)",
        r" |(?<=[了的着])",
        r"\X",
    )
]


def split_lines(text: str) -> tuple[list[str], list[str]]:
    """The lines, and the break after each one."""
    parts = _LINE_BREAK.split(text)
    return parts[::2], [*parts[1::2], ""]


def split_sentences(line: str, language: str) -> list[str]:
    """The normalised sentences of one line."""
    # The segmenter's time grows faster than its input, so it gets a block at a time.
    blocks = _BLOCK.findall(normalize(line, language))
    sentences = (part.strip() for block in blocks for part in sentencex.segment(language, block))
    groups: list[list[str]] = []
    for sentence in filter(None, sentences):
        if groups and _INITIALS.search(groups[-1][-1][-8:]) and not _OPENER.match(sentence):
            groups[-1].append(sentence)  # "the U.N. General Assembly"
        else:
            groups.append([sentence])
    return [" ".join(group) for group in groups]


def find_cut(sentence: str, literals: Sequence[Literal], clauses_only: bool) -> int | None:
    """The best place to part a sentence in two: outside its literals, and near the middle."""
    size = len(sentence)
    taken = {index for literal in literals for index in range(literal.start + 1, literal.end)}
    for pattern in _CUTS[:3] if clauses_only else _CUTS:
        margin = 0 if pattern is _CUTS[-1] else size // 6
        places = [match.end() for match in pattern.finditer(sentence)]
        places = [
            place for place in places if margin < place < size - margin and place not in taken
        ]
        if places:
            return min(places, key=lambda place: abs(2 * place - size))
    return None
