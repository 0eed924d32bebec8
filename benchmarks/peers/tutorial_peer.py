"""Training as the classic tutorial does it: one sentence a step, one token a call, plain SGD.

It trains what our preset does: one encoder, and both of the tutorial's decoders.
"""

import json
import random
import sys
import time

import torch
from torch import nn

H, POSITIONS, SOURCE_WORDS, TARGET_WORDS = 256, 30, 5000, 3000  # our preset's sizes
net = nn.ModuleDict(
    {
        "source": nn.Embedding(SOURCE_WORDS, H),
        "encoder": nn.GRU(H, H),
        "target": nn.Embedding(TARGET_WORDS, H),
        "attend": nn.Linear(2 * H, POSITIONS),
        "combine": nn.Linear(2 * H, H),
        "decoder": nn.GRU(H, H),
        "output": nn.Linear(H, TARGET_WORDS),
        "plain_target": nn.Embedding(TARGET_WORDS, H),
        "plain_decoder": nn.GRU(H, H),
        "plain_output": nn.Linear(H, TARGET_WORDS),
    }
)
optimizer = torch.optim.SGD(net.parameters(), 0.01)


def update(source: torch.Tensor, target: torch.Tensor) -> None:
    h, m = torch.zeros(1, H), torch.zeros(POSITIONS, H)
    for index, token in enumerate(source.split(1)):
        _, h = net["encoder"](net["source"](token), h)
        m[index] = h[0]
    previous, plain_h, losses = torch.tensor([2]), h, []
    for token in target.split(1):
        e = nn.functional.dropout(net["target"](previous), 0.1)
        c = net["attend"](torch.cat([e, h], 1)).softmax(1) @ m
        _, h = net["decoder"](net["combine"](torch.cat([e, c], 1)).relu(), h)
        losses.append(nn.functional.cross_entropy(net["output"](h), token))
        _, plain_h = net["plain_decoder"](net["plain_target"](previous).relu(), plain_h)
        losses.append(nn.functional.cross_entropy(net["plain_output"](plain_h), token))
        previous = token
    optimizer.zero_grad()
    torch.stack(losses).sum().backward()
    optimizer.step()


pairs = json.load(sys.stdin)["pairs"]
tokens, started = 0, time.perf_counter()
for pair in random.Random(0).sample(pairs, 200):
    source, target = (torch.tensor([*map(int, side.split()), 3][:POSITIONS]) for side in pair)
    update(source % SOURCE_WORDS, target % TARGET_WORDS)
    tokens += len(target)
print(json.dumps(tokens / (time.perf_counter() - started)))
