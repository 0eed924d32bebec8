"""Words that the model cannot know: people's names, rare characters and unknown words."""

from collections.abc import Iterator

import regex

from seq2seq.text.foreign_names import find_foreign_names
from seq2seq.text.glossary import match_words
from seq2seq.text.names import find_names
from seq2seq.text.normalize import HAN, fold_case
from seq2seq.text.rules import Literal, Reading, name_literal
from seq2seq.text.vocabulary import Vocabulary

_LONE_LETTER = regex.compile(r"(?i)(?<![\w'.-])[b-hj-z](?![\w'-]|\.\w)")  # as in "plan B"
_LATIN_WORD = regex.compile(r"(?<![\w'])\p{Latin}{3,}(?!\w|'t)")
_ENDLESS_WORD = regex.compile(
    rf"(?V1)[\p{{L}}--[{HAN}\p{{Hiragana}}\p{{Katakana}}\p{{Thai}}]]{{40,}}"
)


def find_unknowns(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    """In order of precedence; they may overlap."""
    for match in _ENDLESS_WORD.finditer(sentence):
        yield name_literal(match.start(), match.end(), match[0])
    chinese = vocabulary.source.language == "zh"
    if vocabulary.glossary.rows:  # without a dictionary, nothing tells a name from a word
        yield from (_names if chinese else _unknown_words)(sentence, vocabulary)
    yield from _unknown_characters(sentence, vocabulary)


def _names(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    foreign = list(find_foreign_names(sentence, vocabulary))
    yield from (name for name in foreign if name.end - name.start > 3)  # too long to be Chinese
    yield from find_names(sentence, vocabulary)
    yield from foreign


def _unknown_words(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    for match in _LONE_LETTER.finditer(sentence):
        yield name_literal(match.start(), match.end(), match[0])
    words = match_words(fold_case(sentence), vocabulary.glossary)
    glossed = {index for span in words for index in range(*span)}
    for match in _LATIN_WORD.finditer(sentence):
        if match.start() not in glossed:
            pieces = len(vocabulary.source.encode(fold_case(match[0])))
            if pieces > (1 if match[0].istitle() and match.start() else 2):
                yield name_literal(match.start(), match.end(), match[0])


def _unknown_characters(sentence: str, vocabulary: Vocabulary) -> Iterator[Literal]:
    folded = fold_case(sentence)
    # A character past U+FFFF is too rare to have been learned, even if it has a piece.
    unknown = {x for x in folded if x not in vocabulary.source.characters or x > "\uffff"}
    if not unknown:
        return
    # In a word that the dictionary has, the model reads an unknown character by its gloss.
    glossed = {
        index
        for start, end in match_words(folded, vocabulary.glossary)
        if end - start > 1 and folded[start:end] <= "\uffff"
        for index in range(start, end)
    }
    for match in regex.finditer(rf"(?V1){HAN}|[\p{{L}}\p{{M}}--{HAN}]+|\X", folded):
        if not unknown.isdisjoint(match[0]) and match.start() not in glossed:
            text = sentence[match.start() : match.end()]
            kind = "name" if text[0].isalpha() else "symbol"
            yield Literal(match.start(), match.end(), Reading(kind, text, text))
