import subprocess
import sys

import numpy as np
import pytest

from seq2seq import InputError
from seq2seq.limits import MAX_TEXT

TEXT = "我的朋友住在海边。"


def test_tokens_spell_the_sentence(translator):
    (sentence,) = translator.translate(TEXT).sentences
    assert "".join(sentence.source_tokens) == TEXT + "</s>"
    assert "".join(sentence.target_tokens) == f" {sentence.text}</s>"
    assert len(sentence.probabilities) == len(sentence.target_tokens)


def test_compare_and_score_agree_with_translate(translator):
    results = translator.compare(TEXT)
    assert list(results) == ["plain", "positional", "bahdanau", "luong", "lexical"]
    for name, result in results.items():
        assert result.to_dict() == translator.translate(TEXT, name).to_dict()
        forced, found = translator.score(TEXT, result.text, name), result.sentences[0]
        assert forced.target_tokens == found.target_tokens
        assert forced.probabilities == pytest.approx(found.probabilities, abs=1e-4)


def test_one_sentence_of_a_text_can_be_compared(translator):
    results = translator.compare(f"下雨了。\n{TEXT}", ["luong"], sentence=1)
    assert results["luong"].to_dict() == translator.translate(TEXT, "luong").to_dict()
    with pytest.raises(InputError, match="none is number 1"):
        translator.compare(TEXT, sentence=1)


def test_a_batch_may_mix_directions(translator):
    results = translator.translate_many([TEXT, "", "My friend lives by the sea."])
    assert (results[0].direction, results[1].text, results[2].direction) == ("zh-en", "", "en-zh")


def test_forcing_a_token_keeps_what_came_before(translator):
    trace = translator.inspect(TEXT)
    other = next(each for each in trace.alternatives[1] if each.id != trace.ids[1])
    forced = translator.force_token(trace, 1, other.token)
    assert forced.ids[:2] == (trace.ids[0], other.id)
    assert forced.sentence.probabilities[1] == pytest.approx(other.probability, abs=1e-4)


def test_forcing_attention_changes_that_step_and_none_before(translator):
    trace = translator.inspect(TEXT)
    position = int(trace.sentence.attention[1].argmin())
    forced = translator.force_attention(trace, 1, position)
    assert forced.sentence.attention[1, position] == 1
    np.testing.assert_allclose(forced.sentence.attention[0], trace.sentence.attention[0], atol=1e-6)
    assert forced.alternatives[1] != trace.alternatives[1]
    with pytest.raises(InputError, match="no attention"):
        translator.force_attention(translator.inspect(TEXT, "plain"), 0, 0)


def test_the_tree_holds_the_winner_and_pruned_branches(translator):
    trace = translator.inspect(TEXT)
    assert [x.token for x in trace.tree if x.fate == "won"] == trace.sentence.target_tokens
    assert any(branch.fate == "pruned" for branch in trace.tree)
    assert trace.sentence.text == translator.translate(TEXT).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"decoder": "best"}, "Choose from plain, positional"),
        ({"direction": "fr-en"}, "Choose from zh-en, en-zh"),
        ({"beam": 0}, "1 to 16"),
        ({"beam": 10**9}, "1 to 16"),
        ({"text": "好" * (MAX_TEXT + 1)}, "limit is 100,000"),
        ({"text": None}, "must be a string"),
    ],
)
def test_a_mistake_is_named(translator, options, cause):
    with pytest.raises(InputError, match=cause):
        translator.translate(**{"text": TEXT} | options)


def test_translating_loads_neither_gradio_nor_matplotlib():
    code = "import sys, seq2seq; seq2seq.Translator.load().translate('好'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"torch", "gradio", "matplotlib"} & set(loaded) == {"torch"}
