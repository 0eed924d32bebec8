"""The processes of one run: each one's device, and which of them may write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import torch
import torch.distributed as dist

from seq2seq.errors import TrainingError


@contextmanager
def join_processes(work: Path) -> Iterator[tuple[bool, torch.device]]:
    """Join torchrun's group, if there is one. The leader alone writes, and it holds the lock."""
    cuda = torch.cuda.is_available()
    device = (
        torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0))) if cuda else torch.device("cpu")
    )
    if cuda:
        torch.cuda.set_device(device)
    if dist.is_available() and dist.is_torchelastic_launched():
        dist.init_process_group("nccl" if cuda else "gloo")
    leader = not dist.is_initialized() or dist.get_rank() == 0
    lock = filelock.FileLock(work / "lock")
    torch.set_flush_denormal(True)  # tiny numbers slow a CPU down many times
    try:
        if leader:
            work.mkdir(parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        yield leader, device
    except filelock.Timeout as error:
        raise TrainingError(f"Another process is training in {work}.") from error
    finally:
        lock.release()
        torch.set_flush_denormal(False)
        if dist.is_initialized():
            dist.destroy_process_group()
