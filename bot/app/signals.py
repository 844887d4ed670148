"""Turns SIGTERM and Ctrl-C into one request to stop, with a deadline that nothing can outlast."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable

_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_LAST_LINE_SECONDS = 0.25


def on_stop_signal(stop: Callable[[], None], exit_seconds: float) -> None:
    """Call `stop` on the running loop at the first signal, and ignore the rest: hosts repeat them."""
    loop = asyncio.get_running_loop()

    def handle(*_: object) -> None:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        # Apart, because a paused console would hold up the warning. A stuck thread would keep Python from exiting, and
        # leaving it loses nothing: a move is stored before it is shown.
        _after(exit_seconds, lambda: logging.getLogger(__name__).warning("Exiting with work unfinished"))
        _after(exit_seconds + _LAST_LINE_SECONDS, lambda: os._exit(0))
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop)

    # Not loop.add_signal_handler: Windows lacks it, and a signal after the loop has closed would kill the process.
    for number in _SIGNALS:
        signal.signal(number, handle)


def _after(seconds: float, action: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
