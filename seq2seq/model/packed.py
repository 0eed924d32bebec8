"""Copies of modules that translate faster, with the same equations and the same weights.

Decoding multiplies a few rows by large matrices, so its time goes into reading the weights.
FBGEMM reads them packed and in half precision, which is how a checkpoint stores them, and
computes in full precision. Nothing is scaled, so no row depends on another.
"""

import copy
import functools
from collections.abc import Callable
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from seq2seq.model.decoders.base import Decoder, GRUCell, OutputLayer
from seq2seq.model.memory import Memory
from seq2seq.model.network import Network, Source

AnyModule = TypeVar("AnyModule", bound=nn.Module)
_ops = torch.ops.quantized
_multiply = _ops.linear_dynamic_fp16.default


class PackedNetwork:
    """A network for translating only. Each part is packed on first use, and each matrix once."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._matrices: dict[Tensor, Any] = {}
        self._decoders: dict[str, Decoder] = {}

    def encode(self, source: Source) -> Memory:
        return self._with_packed_encoder.encode(source)

    def decoder(self, name: str) -> Decoder:
        if name not in self._decoders:
            self._decoders[name] = self._pack(self._network.decoders[name])
        return self._decoders[name]

    @functools.cached_property
    def _with_packed_encoder(self) -> Network:
        clone = copy.copy(self._network)
        clone._modules = clone._modules | {"encoder": self._pack(clone.encoder)}
        return clone

    def _pack(self, module: AnyModule) -> AnyModule:
        if torch.backends.quantized.engine not in ("x86", "fbgemm"):
            return module
        clone = copy.copy(module)
        clone._modules = {
            name: None if child is None else self._pack(child)
            for name, child in module._modules.items()
        }
        makers: dict[type, Callable[[Any], Any]] = {
            nn.Linear: self._linear,
            nn.GRU: self._gru,
            GRUCell: self._gru_cell,
            OutputLayer: self._output,
        }
        if type(clone) in makers:
            # An instance's own `forward` leaves its class and its attributes as they were.
            clone.forward = makers[type(clone)](clone)
        return clone

    def _matrix(self, weight: Tensor, bias: Tensor | None = None) -> Any:
        if weight not in self._matrices:
            self._matrices[weight] = _ops.linear_prepack_fp16(weight.detach(), bias)
        return self._matrices[weight]

    def _linear(self, linear: nn.Linear) -> Any:
        matrix = self._matrix(linear.weight, linear.bias)
        return lambda x: _multiply(x, matrix)

    def _output(self, layer: OutputLayer) -> Any:
        table = self._matrix(layer.table.weight)
        return lambda x: _multiply(layer.hidden(x), table).add_(layer.bias)

    def _gru_cell(self, cell: GRUCell) -> Any:
        weights = (
            self._matrix(cell.weight_ih, cell.bias_ih),
            self._matrix(cell.weight_hh, cell.bias_hh),
        )
        return lambda x, h: _ops.quantized_gru_cell_dynamic.default(
            x.flatten(0, 1), h.flatten(0, 1), *weights, cell.bias_ih, cell.bias_hh
        ).view(h.shape)

    def _gru(self, gru: Any) -> Any:
        if gru.num_layers > 1 or gru.bidirectional or not (gru.bias and gru.batch_first):
            return gru.forward
        weights = (
            self._matrix(gru.weight_ih_l0, gru.bias_ih_l0),
            self._matrix(gru.weight_hh_l0, gru.bias_hh_l0),
        )
        cells = [_ops.make_quantized_cell_params_fp16(*weights)]

        def forward(x: Tensor, h: Tensor | None = None) -> Any:
            h = x.new_zeros(1, len(x), gru.hidden_size) if h is None else h
            return torch.ops.aten.quantized_gru(x, h, cells, True, 1, 0.0, False, False, True)

        return forward
