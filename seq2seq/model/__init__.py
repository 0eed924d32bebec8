"""The encoder, the decoders and search. Tensors in, tensors out.

Shapes: B batch, S source length, T target length, H hidden size, V vocabulary,
K rows that read one sentence (1 in a step; T in a readout over all steps),
G pieces in a gloss.
"""
