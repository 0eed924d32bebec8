"""The encoder, the decoders and search. Tensors in, tensors out.

Shapes: B batch, S source length, T target length, H hidden size, V vocabulary,
K hypotheses that read one sentence (the beam; 1 in training), G pieces in a gloss.
"""
