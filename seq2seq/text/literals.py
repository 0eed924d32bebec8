"""Finding the spans of a sentence that must come through exactly."""

import functools

from seq2seq.text import quantities, times
from seq2seq.text.rules import Literal, Match, Reader, Rule, rule, verbatim

_WORD = r"[\p{Latin}0-9_]"
_EDGE = rf"(?<!{_WORD})"
_URL_CHARS = r"[!#-;=?-_a-z~|]"
_FILE_ENDINGS = (
    "txt|pdf|docx?|xlsx?|pptx?|[ct]sv|json|xml|html?|md|py|js|css|cpp|java|exe|zip|rar|gz|tar"
    "|jpe?g|png|gif|svg|mp[34]|wav|avi|mov|srt|log|ya?ml|toml|ini|sh|com|org|net|edu|gov|io|cn"
)

_ADDRESS_RULES = [
    rule(
        rf"{_EDGE}(?:[a-z]{{2,8}}://|www\.){_URL_CHARS}+"
        rf"(?:(?<=\(\S*)\)|(?<![.,;:!?)'\]]))",
        verbatim("name"),
    ),
    rule(r"(?<![a-z0-9_.+%-])[a-z0-9_.+%-]++@[a-z0-9-]++(?:\.[a-z0-9-]++)++", verbatim("name")),
    rule(
        rf"(?<![a-z0-9_./\\~-])(?:[a-z]:\\)?[a-z0-9_./\\~-]*\.(?:{_FILE_ENDINGS})(?!{_WORD})"
        rf"(?:/{_URL_CHARS}*(?<![.,;:!?)]))?",
        verbatim("name"),
    ),
    rule(rf"{_EDGE}(?:[a-z]:\\|~?/(?=[a-z]+/))[a-z0-9_./\\-]+(?<!\.)", verbatim("name")),
]
_CODE_RULES = [
    rule(r"</?[a-z][^<>]{0,80}>|\{\\[^{}]{1,40}\}", verbatim("symbol")),
    rule(r"`[^`]{1,80}`|\$?\{+[^{}]{0,80}\}+|\$[^\s$]{1,40}\$|&#?[a-z0-9]+;", verbatim("name")),
    rule(rf"{_EDGE}[@#]{_WORD}+|{_EDGE}{_WORD}++(?:[<>=^]=?{_WORD}++)+", verbatim("name")),
    # A face such as (≧▽≦) or :-)
    rule(
        r"[(（](?=[^()（）]*[\p{S}_;])[^()（）\p{Han}0-9a-np-su-z]{2,16}[)）]"
        r"|(?<![^ \p{Han}])[:;]-?[()DP](?![^ \p{Han}])",
        verbatim("symbol"),
    ),
]
# MP3, COVID-19, snake_case, C++; but not 7pm, 3rd or 1980s, which are numbers.
_IDENTIFIER_RULE = rule(
    rf"{_EDGE}(?:\p{{Latin}}++(?:(?-i:(?<=\p{{Lu}})-)?[0-9_]{_WORD}*+(?:\.[0-9]++)*+|\+\+|#)"
    rf"|[0-9]++(?!(?:[ap]m|st|nd|rd|th|s)(?!{_WORD}))\p{{Latin}}{_WORD}*+)",
    verbatim("name"),
)
_SYMBOL_RULE = rule(
    r"(?:(?=[\p{S}\p{Co}\p{Cn}\p{Extended_Pictographic}*#@_\\{}]|[0-9]\ufe0f?\u20e3)\X)+"
    r"|(?<!\p{L} ?)&|&(?! ?\p{L})",  # between two words, & is translated as "and"
    verbatim("symbol"),
)
_LATIN_RULE = rule(
    r"\p{Latin}[\p{Latin}\p{M}]*+(?:[-'’.& ]\p{Latin}[\p{Latin}\p{M}]*+)*+", verbatim("name")
)
_FOREIGN_TO_CHINESE = rule(r"[\p{L}--[\p{Han}\p{Latin}]][[\p{L}\p{M}]--\p{Han}]*", verbatim("name"))
_FOREIGN_TO_ENGLISH = rule(r"[\p{L}--\p{Latin}][[\p{L}\p{M}]--\p{Latin}]*", verbatim("name"))

_TAKEN = "\n"  # stands in for what a rule has claimed; a normalised sentence has no line break


def find_literals(sentence: str, language: str, other: str) -> list[Literal]:
    """The literals of a normalised sentence, in order, rendered for the language `other`."""
    found = []

    def claim(read: Reader, match: Match) -> str:
        reading = None if _TAKEN in match[0] else read(match)
        if reading is None:
            return match[0]
        found.append(Literal(match.start(), match.end(), reading))
        return _TAKEN * len(match[0])

    for pattern, read in _rules(language, other):
        if pattern.search(sentence):
            sentence = pattern.sub(functools.partial(claim, read), sentence)
    return sorted(found, key=lambda literal: literal.start)


@functools.cache
def _rules(language: str, other: str) -> list[Rule]:
    phrases, numbers = {
        ("zh", "en"): (times.CHINESE_RULES, quantities.CHINESE_RULES),
        ("en", "zh"): (
            times.ENGLISH_RULES + quantities.ENGLISH_PRICE_RULES,
            quantities.ENGLISH_RULES,
        ),
    }.get((language, other), ([], []))
    foreign = {"zh": [_LATIN_RULE, _FOREIGN_TO_CHINESE], "en": [_FOREIGN_TO_ENGLISH]}
    return [
        *_ADDRESS_RULES,
        *_CODE_RULES,
        *phrases,
        *quantities.COMPOUND_RULES,
        _IDENTIFIER_RULE,
        *numbers,
        *quantities.PLAIN_RULES,
        _SYMBOL_RULE,
        *foreign.get(language, []),
    ]
