"""Where a model comes from: the package, a folder or a Hub repo."""

import os
import re
from collections.abc import Container
from pathlib import Path

from seq2seq.errors import CheckpointError

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the checkpoints inside the package; a clone has them beside it.
PACKAGED = (_PACKAGE if (_PACKAGE / "checkpoints").is_dir() else _PACKAGE.parent) / "checkpoints"
PACKAGED_NAME = "packaged"
_REPO = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>\S+))?", re.ASCII)


def locate(
    model: str | os.PathLike[str] | None, revision: str | None, decoders: Container[str]
) -> tuple[Path, str]:
    """A local folder that holds the model, and words for where it is from."""
    name = os.fspath(model or PACKAGED_NAME)
    folder = PACKAGED if not model or model == PACKAGED_NAME else Path(name).expanduser()
    if folder.is_dir():
        if revision:
            raise CheckpointError(f"A revision belongs to a Hub repo, but {name} is a folder.")
        # Visitors see these words, so they leave out the rest of the path.
        return folder, PACKAGED_NAME if folder == PACKAGED else folder.resolve().name
    match = _REPO.fullmatch(model) if isinstance(model, str) and not folder.exists() else None
    if not match:
        raise CheckpointError(f"{folder} is not a folder, nor a Hub repo such as owner/name.")
    from seq2seq.hub.pull import pull

    snapshot = pull(match["repo"], revision or match["revision"] or "main", decoders)
    return snapshot, f"{match['repo']}@{snapshot.name[:10]}"
