"""The target side of a segment: ids to display tokens, and a given translation to ids."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import regex

from seq2seq.text import placeholders
from seq2seq.text.literals import find_literals
from seq2seq.text.normalize import FINAL_MARKS, fold_case, is_spaced, normalize, punctuate
from seq2seq.text.rules import Literal
from seq2seq.text.segments import Segment
from seq2seq.text.tokenizer import END_TOKEN, EOS, PLACEHOLDER_IDS
from seq2seq.text.vocabulary import Vocabulary

_OPENS = regex.compile(r"(?:[(\[/$]|\w-|(?:^|\s)[\"']|<[^/<>][^<>]*>)$")
_OPEN_QUOTE = regex.compile(r'(?:^| )"$')
_WORD = regex.compile(r" ?(\p{L}+)")
_TAG = regex.compile(r"</?[a-zA-Z].*>|.*</[a-zA-Z]+>")
_CLINGS = regex.compile(r"</|\.\w|['\p{Pe}\p{Pf}]")
_LATIN_OR_DIGIT = regex.compile(r"[\p{Latin}0-9]")


def spell(ids: Sequence[int], segment: Segment, vocabulary: Vocabulary) -> list[str]:
    """Display tokens which, joined, are the translation."""
    language, pieces = vocabulary.target.language, vocabulary.target.pieces
    waiting = defaultdict(list)
    for mark, literal in zip(segment.placeholders, segment.literals, strict=True):
        waiting[mark].append(literal)
    tags = (x.reading for x in segment.literals if _TAG.fullmatch(x.reading.rendering))
    tokens: list[str] = []
    after_literal = False
    for piece_id in ids:
        token = pieces[piece_id]
        is_literal = piece_id in PLACEHOLDER_IDS and bool(waiting[token])
        before = "".join(tokens[-2:])
        if is_literal:
            reading = waiting[token].pop(0).reading
            if _TAG.fullmatch(reading.rendering):  # in their own order, so that none closes first
                reading = next(tags)
            token = reading.rendering
            if not tokens and reading.kind == "number" and len(segment.ids) > 2:
                token = _capitalized(token)
        elif not is_spaced(language):
            token = punctuate(token, language, before)
        elif not tokens and segment.continues:
            token = token.lower() if _is_common(ids, segment, vocabulary) else token
        elif _OPEN_QUOTE.search(before):
            token = token.lstrip()
        elif token == " m" and before in (" a.", " p."):
            token = "m"  # some of the corpus writes "p. m."
        elif _starts_sentence(tokens, segment):
            token = _capitalized(token)
        if piece_id != EOS and (is_literal or after_literal):
            token = " " * _needs_space(before, token, is_literal, language) + token
        tokens.append(END_TOKEN if piece_id == EOS else token)
        after_literal = is_literal
    if segment.ending is not None and len(ids) > 1 and ids[-1] == EOS:
        if segment.text[-1] not in FINAL_MARKS and ids[-2] not in PLACEHOLDER_IDS:
            tokens[-2] = tokens[-2].rstrip(" .,;:?!。，；：？！")
        marks = segment.after if segment.is_literal else segment.ending
        tokens[-2] += punctuate(marks.replace('"', "”"), language).replace(" ", "")
    if segment.before and ids and ids[0] != EOS:
        is_bullet = segment.before[0] in "-–"
        marks = punctuate(segment.before.replace('"', "“"), language)
        tokens[0] = (f"{segment.before[0]} " if is_bullet else marks) + tokens[0].lstrip()
    return tokens


def encode(text: str, segment: Segment, vocabulary: Vocabulary) -> tuple[list[int], list[str]]:
    """Ids and display tokens of a given translation, with the segment's literals in it."""
    languages = vocabulary.target.language, vocabulary.source.language
    text = normalize(text, languages[0])
    theirs = find_literals(text, *languages)
    twins: list[tuple[Literal, str]] = []
    for literal, mark in zip(segment.literals, segment.placeholders, strict=True):
        pattern = rf"(?<![a-z0-9]){regex.escape(fold_case(literal.reading.rendering))}(?![a-z0-9])"
        spans = [match.span() for match in regex.finditer(pattern, fold_case(text))]
        spans += [(x.start, x.end) for x in theirs if x.reading.value == literal.reading.value]
        for start, end in spans:
            if all(end <= other.start or other.end <= start for other, _ in twins):
                twins.append((Literal(start, end, literal.reading), mark))
                break
    twins.sort(key=lambda twin: twin[0].start)
    masked = placeholders.substitute(text, [x for x, _ in twins], [mark for _, mark in twins])
    shown = (" " * (text[x.start - 1 : x.start] == " ") + text[x.start : x.end] for x, _ in twins)
    marks = Counter(mark for _, mark in twins)
    tokens = [
        next(shown, piece) if piece in marks else piece
        for piece in vocabulary.target.split(vocabulary.uncapitalize(masked))
    ]
    if masked[:1].isupper():
        tokens[0] = _capitalized(tokens[0])
    return vocabulary.encode_target(masked), [*tokens, END_TOKEN]


def _needs_space(before: str, token: str, is_literal: bool, language: str) -> bool:
    if token.startswith(" ") or before.endswith(" "):
        return False
    if not is_spaced(language):
        return bool(_LATIN_OR_DIGIT.match(before[-1:]) and _LATIN_OR_DIGIT.match(token))
    if is_literal:
        return not (before and (_OPENS.search(before) or _CLINGS.match(token)))
    # A digit or a word must not run on into a literal; an ending such as "s" or "th" may.
    return (
        token[:1].isalnum()
        and token not in ("s", "st", "nd", "rd", "th")
        and not _OPENS.search(before)
    )


def _starts_sentence(before: Sequence[str], segment: Segment) -> bool:
    """A word or a short phrase is no sentence, and gets no capital."""
    is_part = segment.ending is not None
    return not before and (is_part or len(segment.ids) > 3 or segment.text[-1] in FINAL_MARKS)


def _capitalized(token: str) -> str:
    word = token.lstrip()
    return token.removesuffix(word) + word[:1].upper() + word[1:]


def _is_common(ids: Sequence[int], segment: Segment, vocabulary: Vocabulary) -> bool:
    """Whether the first word is no name: in lower case it is a piece, or in the glosses."""
    word = _WORD.match("".join(vocabulary.target.pieces[piece] for piece in ids[:4]))
    if not word or word[1] == "I" or not word[1].istitle():
        return False
    lower = vocabulary.target.encode(word[1].lower())
    return len(lower) == 1 or all(piece in segment.glosses for piece in lower)
