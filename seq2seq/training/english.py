"""An English-to-Chinese dictionary, made from a Chinese-to-English one and a corpus."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import regex

from seq2seq.text.glossary import match_words
from seq2seq.training.cleaning import Pair

Senses = dict[str, list[str]]

WORD = regex.compile(r"[a-z0-9']+")
_LOWER_CASE = regex.compile(r"\b[a-z]+\b")
_PREPOSITION = regex.compile(r"(?<=^\w{5,}) (?:to|of|with|from|on|in|for|by)$")  # accustomed to
_ENDINGS = {"s": "", "es": "", "ies": "y", "d": "", "ed": "", "ied": "y", "ing": "", "ly": ""}
_BRITISH = {r"(?<=\w{3})our": "or", "mme": "m", r"is(?=e|ing|ation)": "iz", r"re(?=s?$)": "er"}
_EXAMPLES = 40  # pairs that are enough to tell what a word means


def english_senses(chinese: Senses, pairs: Sequence[Pair]) -> Senses:
    """The corpus fills only the gaps that the dictionary leaves."""
    counts = Counter(word for english, _ in pairs for word in WORD.findall(english.lower()))
    senses = _invert(chinese)
    senses |= _inflections(senses, sorted(counts))
    # A rare name is better copied than guessed at.
    common = {word for english, _ in pairs for word in _LOWER_CASE.findall(english)}
    common |= {word for word, count in counts.items() if count >= 15 and word.isalpha()}
    missing = {word for word in common if len(word) > 2 and word not in senses}
    return senses | _from_corpus(missing, chinese, pairs)


def _invert(chinese: Senses) -> Senses:
    ranked = defaultdict(list)
    for word, options in chinese.items():
        for rank, sense in enumerate(options):
            if sense.count(" ") < 3:
                ranked[sense.lower()].append((rank, abs(len(word) - 2), word))
    senses = {sense: [word for *_, word in sorted(words)] for sense, words in ranked.items()}
    return {_PREPOSITION.sub("", sense): words for sense, words in senses.items()} | senses


def _inflections(senses: Senses, forms: Sequence[str]) -> Senses:
    """Regular inflections and British spellings, with the senses of their stems."""
    inflected: Senses = {}
    for form in forms:
        stems = [
            form.removesuffix(end) + add for end, add in _ENDINGS.items() if form.endswith(end)
        ]
        if form.endswith(("ing", "ed")):
            bare = regex.sub("(?:ing|ed)$", "", form)
            stems += [bare + "e", regex.sub(r"(.)\1$", r"\1", bare)]
        if senses.keys().isdisjoint([form, *stems]):
            stems = [regex.sub(*rule, stem) for stem in [form, *stems] for rule in _BRITISH.items()]
        inherited = [
            sense
            for stem in stems
            if len(stem) > 2
            for sense in inflected.get(stem) or senses.get(stem, [])
        ]
        if inherited:
            inflected[form] = list(dict.fromkeys(senses.get(form, []) + inherited))
    return inflected


def _from_corpus(words: set[str], chinese: Senses, pairs: Sequence[Pair]) -> Senses:
    """For each of `words`, the Chinese word that often comes with it, and seldom without."""
    anywhere: Counter[str] = Counter()
    examples = defaultdict(list)
    for english, translation in pairs:
        found = {translation[start:end] for start, end in match_words(translation, chinese)}
        anywhere.update(found)
        for word in words.intersection(WORD.findall(english.lower())):
            examples[word].append(found)
    senses = {}
    for word, sets in sorted(examples.items()):
        beside = Counter(each for found in sets[:_EXAMPLES] for each in found)
        enough = max(3, min(len(sets), _EXAMPLES) / 4)
        likely = [x for x, count in beside.items() if count >= enough and len(x) > 1]
        if likely:
            senses[word] = [max(sorted(likely), key=lambda x: beside[x] ** 2 / anywhere[x])]
    return senses
