"""No attention (Sutskever et al. 2014; Cho et al. 2014): the tutorial's first decoder."""

from torch import Tensor, nn

from seq2seq.model.decoders.base import Decoder, GRUCell, State, Step
from seq2seq.model.memory import Memory


class DecoderRNN(Decoder):
    """Its first state is all that it sees of the source."""

    equations = ("h = GRU(relu(e), h)", "p = softmax(W_o h)")

    def __init__(
        self, hidden_size: int, output_size: int, *, embedding: nn.Embedding | None = None
    ) -> None:
        super().__init__(hidden_size, output_size, embedding=embedding)
        self.gru = GRUCell(hidden_size, hidden_size)

    def step(self, e: Tensor, state: State, memory: Memory) -> Step:
        (h,) = state
        h = self.gru(e.relu(), h)
        return Step((h,), h, None)
