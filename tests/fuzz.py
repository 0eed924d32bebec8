"""Coverage-guided fuzzing of our parsers. It needs atheris, and is no part of `make test`.

python -m tests.fuzz text|config|file -max_total_time=120
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["seq2seq"]):
    from seq2seq import Seq2SeqError, checkpoint, sources
    from seq2seq.config import parse_config
    from seq2seq.files.documents import read_blocks
    from seq2seq.files.pairs import read_pairs
    from seq2seq.text import languages, targets
    from seq2seq.text.segments import segment_line
    from seq2seq.text.sentences import split_lines

WORK = Path(tempfile.mkdtemp())
VOCABULARIES = {x.name: checkpoint.load(x).vocabulary for x in checkpoint.find(sources.PACKAGED)}
# Coverage cannot see inside a regular expression, so bytes also stand for words that ours match.
WORDS = [
    *"零〇一二两三五九十百千万亿点分之年月日号第折比半负下，。！？“”（）王林叫的",
    *"🎉\u200d\ue000İßſK²½٣",
]
WORDS += [
    "hundred ",
    "million ",
    "twenty ",
    "one ",
    "May ",
    "sept. ",
    "percent ",
    "th ",
    "1",
    "0",
    "25",
    "2031",
    "http://",
    ".com",
    "@",
    "<b>",
]
SEEDS = {
    "text": ["他在2031年3月14日花了25万元。".encode(), b"Send $4.5 million by May 3rd, 18:20."],
    "config": [(Path(__file__).parent / "data/version-1/zh-en/config.json").read_bytes()],
    "file": [
        '0zh,en\n你好,"Hi, you"\n'.encode(),
        "1好\tGood\n".encode(),
        b"21\n00:00:01,000 --> 00:00:02,000\n<i>Hi</i>\n",
    ],
}


def text(data):
    spelt = "".join(chr(byte) if byte < 128 else WORDS[byte % len(WORDS)] for byte in data)
    for typed in (data.decode(errors="surrogateescape"), spelt):
        languages.detect(typed, VOCABULARIES)
        for vocabulary in VOCABULARIES.values():
            for line in split_lines(typed)[0]:
                for segment in segment_line(line, vocabulary, 16):
                    assert len(segment.tokens) == len(segment.ids) <= 16
                    ids, tokens = targets.encode(line, segment, vocabulary)
                    assert len(ids) == len(tokens)


def config(data):
    with contextlib.suppress(Seq2SeqError):
        parse_config(data, "config.json")


def file(data):
    path = WORK / ["a.csv", "a.tsv", "a.srt", "a.txt"][sum(data[:1]) % 4]
    path.write_bytes(data[1:])
    with contextlib.suppress(Seq2SeqError):
        for block in read_blocks(path):
            block.write(block.texts)
    with contextlib.suppress(Seq2SeqError):
        read_pairs(path, ("zh", "en"), whole=True)


name = sys.argv.pop(1)
(WORK / "seeds").mkdir()
for number, seed in enumerate(SEEDS[name]):
    (WORK / "seeds" / str(number)).write_bytes(seed)
atheris.Setup([*sys.argv, str(WORK / "seeds"), f"-artifact_prefix={WORK}/"], globals()[name])
atheris.Fuzz()
