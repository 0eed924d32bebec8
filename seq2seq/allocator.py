"""Settings of glibc's malloc, for commands that own their process. Elsewhere they do nothing."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_MAX, _ARENA_MAX = -1, -4, -8  # from malloc.h


def share_one_heap() -> None:
    """With a heap for each thread, a server's freed memory is seldom reused and seems to leak."""
    _set(_ARENA_MAX, 1)


def keep_freed_memory() -> None:
    """Each update frees large tensors and wants them again; fresh pages would fault every time."""
    _set(_MMAP_MAX, 0)
    _set(_TRIM_THRESHOLD, 2**30)


def _set(option: int, value: int) -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(option, value)
