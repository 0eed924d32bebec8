"""Pinyin, for names and for the labels of a heat map."""

from collections.abc import Sequence


def syllables(text: str, tones: bool) -> list[str]:
    """One item for each character; those without a reading stay as they are."""
    import pypinyin  # loads a large dictionary

    style = pypinyin.Style.TONE if tones else pypinyin.Style.NORMAL
    return pypinyin.lazy_pinyin(text, style, errors=list, v_to_u=True)  # type: ignore[arg-type]


def token_readings(tokens: Sequence[str]) -> list[str]:
    """Each token's pinyin, read in its sentence; empty for a token with no Chinese in it."""
    sentence = "".join(tokens)
    pairs = zip(sentence, syllables(sentence, tones=True), strict=False)
    readings = (reading if reading != character else "" for character, reading in pairs)
    return ["".join(next(readings, "") for _ in token) for token in tokens]
