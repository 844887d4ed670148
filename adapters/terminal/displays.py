"""The two ways to show a game: drawn in place, or as plain lines for a screen reader or a dumb terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.control import Control

from adapters.terminal.screen import Screen
from adapters.terminal.text import plain, printable

Show = Callable[[Screen], None]


@contextmanager
def drawing(console: Console) -> Iterator[Show]:
    with console.screen() as display:

        def show(screen: Screen) -> None:
            console.control(Control.home())
            display.update(screen)

        yield show


@contextmanager
def printing(console: Console) -> Iterator[Show]:
    """Only what is new is printed, and nothing is overwritten."""
    last: Screen | None = None

    def show(screen: Screen) -> None:
        nonlocal last
        board = screen.board if not last or screen.board != last.board else None
        private = screen.private if not last or screen.private is not last.private else None
        if views := [view for view in (board, private) if view]:
            lines = [line.strip() for view in views for line in plain(view, console.encoding).splitlines()]
            console.out("", *filter(None, lines), printable(screen.keys_line(), console.encoding), sep="\n")
        elif last and screen.keys_line() != last.keys_line():
            console.out(printable(screen.keys_line(), console.encoding))
        last = screen

    yield show
