"""The decoders, by name. A new one takes one file and one line here."""

from seq2seq.model.decoders.bahdanau import BahdanauDecoder
from seq2seq.model.decoders.base import Decoder
from seq2seq.model.decoders.lexical import LexicalDecoder
from seq2seq.model.decoders.luong import LuongDecoder
from seq2seq.model.decoders.plain import DecoderRNN
from seq2seq.model.decoders.positional import AttnDecoderRNN

DECODERS: dict[str, type[Decoder]] = {
    "plain": DecoderRNN,
    "positional": AttnDecoderRNN,
    "bahdanau": BahdanauDecoder,
    "luong": LuongDecoder,
    "lexical": LexicalDecoder,
}
