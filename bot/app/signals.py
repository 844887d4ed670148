"""Turns SIGTERM and Ctrl-C into one request to stop, with a deadline that nothing can outlast."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable

_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def on_stop_signal(stop: Callable[[], None], exit_seconds: float) -> None:
    """Call `stop` on the running loop at the first signal, and ignore the rest: hosts repeat them."""
    loop = asyncio.get_running_loop()

    def handle(*_: object) -> None:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        deadline = threading.Timer(exit_seconds, _exit_now)
        deadline.daemon = True
        deadline.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop)

    # Not loop.add_signal_handler: Windows lacks it, and a signal after the loop has closed would kill the process.
    for number in _SIGNALS:
        signal.signal(number, handle)


def _exit_now() -> None:
    """A stuck thread would keep Python from exiting. Leaving it loses nothing: a move is stored before it is shown."""
    logging.getLogger(__name__).warning("Exiting with work unfinished")
    os._exit(0)
