"""Sentence pairs from Tatoeba's weekly exports (https://tatoeba.org/downloads)."""

import bz2
import tempfile
from collections.abc import Iterator
from pathlib import Path

import httpx2
from tqdm import tqdm

from seq2seq import atomic
from seq2seq.errors import InputError
from seq2seq.files.pairs import Pair
from seq2seq.text.languages import tatoeba_code

HOME = "https://downloads.tatoeba.org/exports/per_language"
ATTRIBUTION = "The sentences are by tatoeba.org contributors, under CC BY 2.0 FR."


def download_pairs(languages: Pair, out: Path, home: str = HOME) -> int:
    """Write source, target and the credit of each pair. Returns how many there are."""
    if out.exists():
        raise InputError(f"{out} exists. Choose another --out.")
    codes = [tatoeba_code(language) for language in languages]
    links = [row[:2] for row in _rows(f"{home}/{codes[0]}/{codes[0]}-{codes[1]}_links.tsv.bz2", 2)]
    sides = []
    for side, code in enumerate(codes):
        wanted = {link[side] for link in links}
        rows = _rows(f"{home}/{code}/{code}_sentences_detailed.tsv.bz2", 4)
        sides.append({row[0]: row for row in rows if row[0] in wanted})
    pairs = [(sides[0][a], sides[1][b]) for a, b in links if a in sides[0] and b in sides[1]]
    lines = [f"{languages[0]}\t{languages[1]}\tattribution\n"] + [
        f"{a[2]}\t{b[2]}\tCC-BY 2.0 FR tatoeba.org {_credit(a)} & {_credit(b)}\n" for a, b in pairs
    ]
    atomic.write_bytes(out, "".join(lines).encode())
    return len(pairs)


def _credit(row: list[str]) -> str:
    number, _, _, author, *_ = row
    return f"#{number}" if author == r"\N" else f"#{number} ({author})"


def _rows(url: str, width: int) -> Iterator[list[str]]:
    try:
        with tempfile.TemporaryFile() as file:
            with httpx2.stream("GET", url, follow_redirects=True, timeout=20) as response:
                if response.status_code == 404:
                    raise InputError(f"Tatoeba has no {url}. Check the language codes.")
                size = int(response.raise_for_status().headers.get("content-length", 0))
                with tqdm(
                    desc=url.rpartition("/")[2], total=size, unit="B", unit_scale=True
                ) as bar:
                    for chunk in response.iter_bytes():
                        bar.update(file.write(chunk))
            file.seek(0)
            with bz2.open(file, "rt", encoding="utf-8", newline="\n") as lines:
                rows = (line.rstrip("\r\n").split("\t") for line in lines)
                yield from (row for row in rows if len(row) >= width)
    except (httpx2.HTTPError, OSError, EOFError, UnicodeError) as error:
        raise InputError(
            f"Cannot download {url}: {str(error).splitlines()[0] if str(error) else 'no answer'}"
        ) from error
