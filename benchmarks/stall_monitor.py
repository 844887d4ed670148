"""The `warbot` command, with a tick on its event loop. It prints each gap between ticks that is the longest so far.

The watch starts at SIGUSR1, since nobody waits on a bot that has yet to connect.
"""

import asyncio
import json
import signal
import time

from bot.app.cli import main

TICK_SECONDS = 0.001


def tick(last, longest):
    now = time.perf_counter()
    if now - last > longest:
        longest = now - last
        print(json.dumps({"stall": longest}), flush=True)
    asyncio.get_running_loop().call_later(TICK_SECONDS, tick, now, longest)


def watch(*_):
    asyncio.get_running_loop().call_soon_threadsafe(tick, time.perf_counter(), 0)


signal.signal(signal.SIGUSR1, watch)
main()
