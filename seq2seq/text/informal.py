"""English as people type it in a hurry, in the spelling that a corpus has."""

import regex

_NEGATED = "do|does|did|is|are|was|were|has|have|had|could|should|would|must|ca|wo"
_SPELLINGS = {
    **{f"{verb}nt": f"{verb}n't" for verb in _NEGATED.split("|")},
    **{f"{word}s": f"{word}'s" for word in ("that", "what", "there", "where", "he", "she", "who")},
    "im": "I'm",
    "ive": "I've",
    "youre": "you're",
    "youve": "you've",
    "youll": "you'll",
    "theyre": "they're",
    "theyve": "they've",
    "weve": "we've",
    "gonna": "going to",
    "wanna": "want to",
    "dunno": "don't know",
    "idk": "I don't know",
    "btw": "by the way",
    "pls": "please",
    "plz": "please",
    "thx": "thanks",
    "tmrw": "tomorrow",
    "u": "you",
    "u r": "you are",
    "r u": "are you",
}
# A whole word, not part of an address, and not in capitals as the IM and the U of U Thant are.
_INFORMAL = regex.compile(
    r"(?<![^ \"(])(?!U\b|IM\b|PLS\b)(?i:\L<words>)(?=[.,!?\")]*(?: \p{L}| *$))", words=_SPELLINGS
)


def respell(sentence: str) -> str:
    return _INFORMAL.sub(lambda word: _SPELLINGS.get(word[0].lower(), word[0]), sentence)
