import asyncio
import platform

import pytest

from bot.app import memory


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has malloc_trim")
async def test_trimming_goes_on_until_it_is_cancelled(monkeypatch):
    monkeypatch.setattr(memory, "TRIM_EVERY_SECONDS", 0)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(memory.keep_trimming(), 0.02)


async def test_another_c_library_is_left_alone(monkeypatch):
    monkeypatch.setattr(platform, "libc_ver", lambda: ("", ""))
    assert await asyncio.wait_for(memory.keep_trimming(), 5) is None
