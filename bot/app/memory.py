"""Handing freed memory back to the system."""

import asyncio
import ctypes
import platform

TRIM_EVERY_SECONDS = 10


async def keep_trimming() -> None:
    """glibc holds on to what is freed in the middle of its heap, and pictures leave ever more such gaps."""
    if platform.libc_ver()[0] != "glibc":
        return
    trim = ctypes.CDLL(None).malloc_trim
    while True:
        await asyncio.sleep(TRIM_EVERY_SECONDS)
        trim(ctypes.c_size_t(0))
