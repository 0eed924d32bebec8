"""`serve`."""

from argparse import Namespace

from seq2seq import allocator
from seq2seq.translator import Translator
from seq2seq.ui.server import launch


def serve(arguments: Namespace) -> None:
    allocator.share_one_heap()
    translator = Translator.load(arguments.model, arguments.revision, arguments.decoder_file)
    launch(translator, arguments.host, arguments.port).block_thread()
