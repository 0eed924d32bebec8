"""`publish model` and `publish space`."""

import logging
from argparse import Namespace
from pathlib import Path

from seq2seq import sources
from seq2seq.hub.publish import plan_model, plan_space, upload

log = logging.getLogger(__name__)


def publish(arguments: Namespace) -> None:
    if arguments.kind == "model":
        plan = plan_model(arguments.repo, Path(arguments.model or sources.PACKAGED))
    else:
        plan = plan_space(arguments.repo, arguments.model, arguments.revision, arguments.hardware)
    if arguments.dry_run:
        print("\n".join(f"{len(data):>12,}  {name}" for name, data in plan.files.items()))
        return
    print(upload(plan, arguments.private))
    if arguments.kind == "space":
        log.info("If the model is private, give the Space a secret HF_TOKEN that may read it.")
