"""The tutorial's three classes against their equations, one token at a time in NumPy."""

import numpy as np
import pytest
import torch

from seq2seq import AttnDecoderRNN, DecoderRNN, EncoderRNN, Memory

H, V, MAX_LENGTH = 12, 30, 9
SOURCES = [[5, 9, 7, 11, 3], [8, 3]]
TARGETS = [[2, 6, 14, 21], [2, 29, 4, 4]]


def weights_of(module):
    return {name: weight.double().numpy() for name, weight in module.state_dict().items()}


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    return np.exp(x) / np.exp(x).sum()


def gru(w, prefix, x, h, suffix=""):
    xr, xz, xn = np.split(w[f"{prefix}.weight_ih{suffix}"] @ x + w[f"{prefix}.bias_ih{suffix}"], 3)
    hr, hz, hn = np.split(w[f"{prefix}.weight_hh{suffix}"] @ h + w[f"{prefix}.bias_hh{suffix}"], 3)
    r, z = sigmoid(xr + hr), sigmoid(xz + hz)
    return (1 - z) * np.tanh(xn + r * hn) + z * h


def encode(w, tokens):
    h, m = np.zeros(H), []
    for token in tokens:
        h = gru(w, "layers.0.rightward", w["embedding.weight"][token], h, "_l0")
        m.append(h)
    return np.array(m), h


def log_p(w, h):
    return np.log(softmax(w["output.table.weight"] @ h + w["output.bias"]))


@pytest.fixture
def encoded():
    torch.manual_seed(0)
    encoder = EncoderRNN(V, H)
    ids = torch.tensor([row + [0] * (5 - len(row)) for row in SOURCES])
    with torch.no_grad():
        memory = Memory.of(*encoder(ids), ids != 0)
    return memory, [encode(weights_of(encoder), row) for row in SOURCES]


def test_encoder(encoded):
    memory, expected = encoded
    for row, (m, h) in enumerate(expected):
        np.testing.assert_allclose(memory.values[row, : len(m)], m, atol=1e-5, rtol=0)
        np.testing.assert_allclose(memory.last[row], h, atol=1e-5, rtol=0)


def run(decoder, memory):
    torch.nn.init.normal_(decoder.output.bias)
    with torch.no_grad():
        return weights_of(decoder), *decoder.eval()(torch.tensor(TARGETS), memory)


def test_plain_decoder(encoded):
    memory, expected = encoded
    w, actual, attention = run(DecoderRNN(H, V), memory)
    assert attention is None
    for row, (_, h) in enumerate(expected):
        for step, token in enumerate(TARGETS[row]):
            h = gru(w, "gru", np.maximum(w["embedding.weight"][token], 0), h)
            np.testing.assert_allclose(actual[row, step], log_p(w, h), atol=1e-5, rtol=0)


def test_positional_decoder(encoded):
    memory, expected = encoded
    decoder = AttnDecoderRNN(H, V, max_length=MAX_LENGTH)
    w, actual, attention = run(decoder, memory)
    assert decoder.dropout.p == 0.1
    assert w["attn.weight"].shape == (MAX_LENGTH, 2 * H)
    for row, (m, h) in enumerate(expected):
        for step, token in enumerate(TARGETS[row]):
            e = w["embedding.weight"][token]
            a = softmax((w["attn.weight"] @ np.r_[e, h] + w["attn.bias"])[: len(m)])
            mixed = w["attn_combine.weight"] @ np.r_[e, a @ m] + w["attn_combine.bias"]
            h = gru(w, "gru", np.maximum(mixed, 0), h)
            np.testing.assert_allclose(
                attention[row, step], np.pad(a, (0, 5 - len(a))), atol=1e-5, rtol=0
            )
            np.testing.assert_allclose(actual[row, step], log_p(w, h), atol=1e-5, rtol=0)
