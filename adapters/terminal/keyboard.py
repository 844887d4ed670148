"""Single key presses, read without holding up the event loop."""

import asyncio
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from adapters.terminal.bindings import DISMISS, PRIMARY, QUIT

REDRAW = ""

_NAMES = {" ": PRIMARY, "\r": PRIMARY, "\n": PRIMARY, "\x1b": DISMISS, "\x03": QUIT, "\x04": QUIT}
# An arrow or a function key arrives as several characters, whose letters must not be taken for keys.
_ONE_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|[\x00\xe0].|.", re.DOTALL)


class Keyboard:
    def __init__(self) -> None:
        self._keys: asyncio.Queue[str] = asyncio.Queue()

    def listening(self) -> AbstractContextManager[None]:
        """Take over the keyboard, and give it back as it was."""
        return _listening(self._typed, lambda: self._keys.put_nowait(REDRAW))

    async def next_key(self) -> str:
        return await self._keys.get()

    def quit(self) -> None:
        self._keys.put_nowait(QUIT)

    def _typed(self, text: str) -> None:
        # A terminal that sends whole lines ends each with an Enter, which is then no key of its own.
        for key in _ONE_KEY.findall(text.rstrip("\r\n") or text):
            self._keys.put_nowait(_NAMES.get(key, key.lower()))


if sys.platform == "win32":
    import msvcrt

    import typer

    @contextmanager
    def _listening(typed: Callable[[str], None], resized: Callable[[], None]) -> Iterator[None]:
        async def poll() -> None:
            size = os.get_terminal_size()
            while True:
                try:
                    while msvcrt.kbhit():
                        typed(typer.getchar())
                except (KeyboardInterrupt, EOFError):
                    typed(QUIT)
                if size != (size := os.get_terminal_size()):
                    resized()
                await asyncio.sleep(0.02)

        polling = asyncio.create_task(poll())
        try:
            yield
        finally:
            polling.cancel()

else:
    import termios

    _LOCAL_MODES, _SPECIAL_CHARACTERS = 3, 6

    def _read(terminal: int) -> str:
        """What has been typed; nothing once the terminal has gone."""
        try:
            return os.read(terminal, 1024).decode(errors="replace")
        except OSError:
            return ""

    @contextmanager
    def _listening(typed: Callable[[str], None], resized: Callable[[], None]) -> Iterator[None]:
        # `getchar` would set the mode anew for each key, and so drop or echo those typed in between.
        loop, terminal = asyncio.get_running_loop(), sys.stdin.fileno()
        before, single_keys = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        single_keys[_LOCAL_MODES] &= ~(termios.ICANON | termios.ECHO | termios.ISIG)
        single_keys[_SPECIAL_CHARACTERS][termios.VMIN], single_keys[_SPECIAL_CHARACTERS][termios.VTIME] = 1, 0
        handlers = {signal.SIGINT: lambda: typed(QUIT), signal.SIGTERM: lambda: typed(QUIT), signal.SIGWINCH: resized}
        termios.tcsetattr(terminal, termios.TCSADRAIN, single_keys)
        loop.add_reader(terminal, lambda: typed(_read(terminal) or QUIT))
        for number, handler in handlers.items():
            loop.add_signal_handler(number, handler)
        try:
            yield
        finally:
            loop.remove_reader(terminal)
            for number in handlers:
                loop.remove_signal_handler(number)
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
