"""What must hold for every decoder, the example of a user's own among them."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from seq2seq.config import Architecture
from seq2seq.model.decoders import decoder_classes
from seq2seq.model.network import Network, Source, pad
from seq2seq.model.packed import PackedNetwork
from seq2seq.model.search import Beam, Constraints, _Scores, _top, search
from seq2seq.text.tokenizer import BOS, EOS, PLACEHOLDER_IDS
from seq2seq.training.loss import _CrossEntropy
from tests.conftest import ROOT

CLASSES = decoder_classes([ROOT / "examples" / "local_decoder.py"])
SOURCES = [[50, 61, 72, 55, 48, 49, 3], [66, 3], [70, 71, 52, 3]]
TARGET = [BOS, 60, 45, 77, 51]
each_decoder = pytest.mark.parametrize("name", CLASSES)


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(1)
    network = Network(Architecture(80, 80, 16, 8, 2, max_length=16), CLASSES)
    for decoder in network.decoders.values():
        decoder.output.bias.data[EOS] = 1.5
    return network.half().float().eval().requires_grad_(False)


def encode(network, rows):
    ids = pad(rows)
    return network.encode(Source(ids, ids[..., None]))


@each_decoder
def test_padding_changes_nothing(network, name):
    together, attention = network.decoders[name](
        torch.tensor([TARGET] * 3), encode(network, SOURCES)
    )
    for row, source in enumerate(SOURCES):
        alone, _ = network.decoders[name](torch.tensor([TARGET]), encode(network, [source]))
        torch.testing.assert_close(together[row], alone[0], atol=1e-5, rtol=0)
        if name != "plain":
            torch.testing.assert_close(attention[row, :, : len(source)].sum(-1), torch.ones(5))
            assert not attention[row, :, len(source) :].any()


@each_decoder
def test_step_by_step_equals_teacher_forcing(network, name):
    decoder = network.decoders[name]
    forced, _ = decoder(torch.tensor([TARGET] * 3), encode(network, SOURCES))
    memory, state = decoder.prepare(encode(network, SOURCES))
    for step, token in enumerate(TARGET):
        log_p, (state, _, _) = decoder.predict(torch.full((3, 1), token), state, memory)
        torch.testing.assert_close(log_p[:, 0], forced[:, step], atol=1e-5, rtol=0)


@each_decoder
def test_packed_weights_give_the_same_numbers(network, name):
    packed, target = PackedNetwork(network), torch.tensor([TARGET] * 3)
    actual = packed.decoder(name)(target, encode(packed, SOURCES))
    torch.testing.assert_close(
        actual, network.decoders[name](target, encode(network, SOURCES)), atol=1e-4, rtol=0
    )


@each_decoder
def test_beam_of_one_is_greedy(network, name):
    decoder, memory = network.decoders[name], encode(network, SOURCES[:1])
    tokens = []
    while EOS not in tokens and len(tokens) < 4:
        log_p = decoder(torch.tensor([[BOS, *tokens]]), memory)[0][0, -1]
        allowed = [*[EOS] * bool(tokens), *range(PLACEHOLDER_IDS.stop, 80)]
        tokens.append(max(allowed, key=lambda token: log_p[token]))
    (beam,) = search(decoder, memory, [Constraints(20)], 1)
    assert list(beam.finished[0].tokens[:4]) == tokens


@each_decoder
def test_a_hypothesis_has_its_forced_score_and_attention(network, name):
    decoder = network.decoders[name]
    beams = search(decoder, encode(network, SOURCES), [Constraints(9)] * 3, 5)
    for source, beam in zip(SOURCES, beams, strict=True):
        memory = encode(network, [source])
        (alone,) = search(decoder, memory, [Constraints(9)], 5)
        assert [x.tokens for x in alone.finished] == [x.tokens for x in beam.finished]
        for node in beam.finished:
            log_p, attention = decoder(torch.tensor([[BOS, *node.tokens[:-1]]]), memory)
            assert node.log_p == pytest.approx(
                float(log_p[0, range(len(node.tokens)), node.tokens].sum()), abs=1e-4
            )
            if name != "plain":
                rows = np.array([each.attention[: len(source)] for each in node.path()[:-1]])
                np.testing.assert_allclose(rows, attention[0], atol=1e-5)


@each_decoder
def test_search_writes_exactly_the_placeholders_that_it_owes(network, name):
    (beam,) = search(
        network.decoders[name], encode(network, SOURCES[:1]), [Constraints(12, (4, 9, 9))], 3
    )
    tokens = beam.finished[0].tokens
    assert sorted(token for token in tokens if token in PLACEHOLDER_IDS) == [4, 9, 9]
    assert len(tokens) <= 12


@pytest.mark.parametrize(("repeats", "wanted"), [((), (70, 71, 70, 72)), ((0,), (70, 71, 70, 71))])
def test_a_phrase_comes_twice_only_if_its_source_does(repeats, wanted):
    beam = Beam(Constraints(20, prefix=(70, 71, 70), repeats=frozenset(repeats)), 1)
    log_p = torch.full((1, 80), -9.0)
    log_p[0, 71], log_p[0, 72] = -0.5, -2.0
    for _ in wanted:
        beam.advance(_Scores(log_p, torch.ones(1, 1, 1), 5), 0)
    assert beam.live[0].tokens == wanted


def test_top_equals_topk_and_leaves_the_scores_as_they_were():
    scores = torch.randn(40, 8000, generator=torch.Generator().manual_seed(0))
    values, ids = scores.topk(7)
    copy = scores.numpy().copy()
    assert _top(copy, 7) == list(zip(values.tolist(), ids.tolist(), strict=True))
    np.testing.assert_array_equal(copy, scores)


def test_our_cross_entropy_equals_torchs():
    logits, labels = torch.randn(6, 11, requires_grad=True), torch.tensor([0, 3, 3, 10, 7, 1])
    ours = _CrossEntropy.apply(logits, labels, 0.1)
    theirs = F.cross_entropy(logits, labels, reduction="sum", label_smoothing=0.1)
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(*(torch.autograd.grad(2 * loss, logits) for loss in (ours, theirs)))
