"""Handing freed memory back to the system. glibc holds on to it, and pictures leave ever more gaps in its heap."""

import asyncio
import ctypes
import platform

TRIM_EVERY_SECONDS = 10
_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """Call it before any thread starts. Each would get a heap of its own, whose end is never trimmed."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


async def keep_trimming() -> None:
    if glibc := _glibc():
        while True:
            await asyncio.sleep(TRIM_EVERY_SECONDS)
            glibc.malloc_trim(ctypes.c_size_t(0))


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
