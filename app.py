"""The page. It honours GRADIO_SERVER_PORT, SEQ2SEQ_MODEL and `seq2seq serve`'s options."""

import sys

from seq2seq.cli import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
