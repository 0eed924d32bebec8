"""Seeded properties of any input."""

import contextlib
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from seq2seq import InputError
from seq2seq.text import numerals
from seq2seq.text.sentences import split_lines

WORDS = [
    "我",
    "你们",
    "喜欢",
    "不",
    "书",
    "北京",
    "了",
    "的",
    "，",
    "。",
    "？",
    "三百",
    "第",
    "5",
    "25万",
    "年",
    "月",
    "点",
    "the",
    "I",
    "like",
    "tea",
    ",",
    ".",
    "!",
    "1.5",
    "%",
    "$",
    "🎉",
    "“",
    "”",
    "(",
    ")",
    "\n",
]
TEXTS = st.lists(st.sampled_from([*WORDS, " "]) | st.characters(), max_size=20).map("".join)
DIRECTIONS = st.sampled_from(["zh-en", "en-zh"])
DECODERS = st.sampled_from(["plain", "positional", "bahdanau", "luong", "lexical"])
LITERALS = st.one_of(
    st.from_regex(r"https://[a-z]{2,8}\.org/[a-zA-Z0-9]{1,8}\?[a-z]=[0-9]{1,3}", fullmatch=True),
    st.from_regex(r"[a-z]{1,6}\.[A-Z][a-z]{1,4}@[a-z]{2,6}\.com", fullmatch=True),
    st.from_regex(r"[a-zA-Z]{1,6}_[0-9]{1,2}\.(pdf|txt)", fullmatch=True),
    st.from_regex(r"[1-9][0-9]{0,5}(\.[0-9]{1,2})?", fullmatch=True),
    st.sampled_from(["🎉", "👍🏽", "👨‍👩‍👧", "🇨🇳", "❤️", "18:20", "€45"]),
)


@given(st.text(st.characters(exclude_categories=()), max_size=40) | TEXTS)
def test_any_string_gives_a_result_or_the_documented_error(translator, text):
    with contextlib.suppress(InputError):
        translator.translate(text).text.encode()


@given(TEXTS, DECODERS, DIRECTIONS)
def test_lines_survive_and_attention_is_a_distribution(translator, text, decoder, direction):
    result = translator.translate(text, decoder, direction)
    assert split_lines(result.text)[1] == split_lines(text)[1]
    for sentence in result.sentences:
        assert sentence.text
        assert 0 < sentence.confidence <= 1
        if decoder != "plain":
            assert sentence.attention.shape == (
                len(sentence.target_tokens),
                len(sentence.source_tokens),
            )
            np.testing.assert_allclose(sentence.attention.sum(1), 1, atol=1e-5)


@given(
    LITERALS,
    LITERALS,
    DECODERS,
    st.sampled_from(["请把 {} 和 {} 发给我。", "I sent {} and {} to you."]),
)
def test_literals_survive(translator, first, second, decoder, frame):
    translation = translator.translate(frame.format(first, second), decoder).text
    assert first in translation
    assert second in translation


@given(
    st.lists(st.sampled_from([*"“”（）：，。", "他说", "下雨了", "5元"]), max_size=12).map("".join)
)
def test_segments_keep_all_of_the_source(translator, text):
    sentences = translator.translate(text, direction="zh-en").sentences
    assert "".join(sentence.source for sentence in sentences) == text


@given(st.lists(TEXTS, min_size=2, max_size=4), DECODERS, DIRECTIONS)
def test_a_result_does_not_depend_on_its_batch(translator, texts, decoder, direction):
    together = translator.translate_many(texts, decoder, direction)
    assert [x.text for x in together] == [
        translator.translate(x, decoder, direction).text for x in texts
    ]


def test_concurrent_equals_serial(translator):
    jobs = [
        (text, name)
        for text in ("今天的风很大。", "We missed the last bus.")
        for name in translator.decoders()
    ] * 3

    def run(job):
        return translator.translate(*job).to_dict()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(run, jobs)) == list(map(run, jobs))


@given(st.integers(0, 9999), st.integers(0, 9))
def test_numbers_keep_their_value_when_spelt(digits, zeros):
    value = Decimal(digits * 10**zeros)
    assert numerals.read_chinese(numerals.spell_chinese(value)) == value
    assert numerals.read_english(numerals.spell_english(value)) == value
