"""Fits the board, a private message and the keys on one screen."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from adapters.terminal.bindings import COMMAND_KEYS, DISMISS, PRIMARY, QUIT, buttons_by_key
from adapters.terminal.cards import Block
from adapters.terminal.table import NARROWEST, SIZES, draw_table
from adapters.terminal.text import printable, small_print, words
from bot.chat import View


@dataclass(frozen=True, slots=True)
class Screen:
    board: View | None
    private: View | None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width, board = options.max_width, self.board or View()
        footer = self._keys(board, console, width, [*COMMAND_KEYS.items(), (QUIT, "quit")])
        room = console.height - len(footer)
        private = _cut(self._private(console, width), room)
        room -= len(private)

        text = _wrapped(words(board, console.encoding), console, width)
        tables = _tables(board, console, width)
        # What gives way, in turn: the small print, the blank lines, the table's size, and then the last of the words.
        fine = _wrapped(small_print(board, console.encoding), console, width)
        tight = [line for line in text if line]
        layouts = [tables[0] + text + fine, tables[0] + text, *(table + tight for table in tables)]
        shown = next((lines for lines in layouts if len(lines) <= room), None)
        if shown is None:
            shown = _cut(layouts[-1] if len(tables[-1]) <= room and private else tight, room)
        yield from (*shown, *[Text()] * (min(console.height, 24) - len(shown) - len(private) - len(footer)))
        yield from (*private, *footer)

    def _private(self, console: Console, width: int) -> Block:
        if not self.private:
            return []
        encoding = console.encoding
        lines = [line for line in words(self.private, encoding) + small_print(self.private, encoding) if line]
        keys = self._keys(self.private, console, width - 2, [(DISMISS, "close")]) if self.private.buttons else []
        bar = printable("│ ", encoding)
        return [Text.assemble((bar, "bold yellow"), line) for line in _wrapped(lines, console, width - 2) + keys]

    def _keys(self, view: View, console: Console, width: int, others: list[tuple[str, str]]) -> Block:
        """Each of the view's buttons beside its key, and then `others`, in as few lines as hold them."""
        buttons = buttons_by_key(self.board, self.private)
        labels = [
            (f"{PRIMARY}/{key}" if buttons.get(PRIMARY) == button else key, button.label)
            for key, button in buttons.items()
            if key != PRIMARY and any(button in row for row in view.buttons)
        ]
        lines: Block = []
        for index, (key, label) in enumerate(labels + others):
            style = "bold" if index < len(labels) else "dim"
            entry = Text.assemble((f"[{key}]", f"{style} yellow"), " ", (printable(label, console.encoding), style))
            if lines and lines[-1].cell_len + 2 + entry.cell_len <= width:
                lines[-1] = Text.assemble(lines[-1], "  ", entry)
            else:
                lines.append(entry)
        return lines


def scrollback(board: View, console: Console) -> Text:
    """The whole board, to leave on the screen after the game."""
    table = _tables(board, console, console.width)[0]
    return Text("\n").join(table + words(board, console.encoding) + small_print(board, console.encoding))


def _tables(board: View, console: Console, width: int) -> list[Block]:
    """The table in each of its sizes, largest first; a single empty one where it cannot be drawn."""
    if not board.picture or width < NARROWEST or not console.encoding.startswith("utf"):
        return [[]]
    solid = console.color_system in ("256", "truecolor") and not console.no_color
    tables = [draw_table(board.picture, width, size, solid=solid) for size in SIZES]
    # Sixteen colours cannot tell the felt from the cards on it.
    return tables if solid else [[Text(line.plain) for line in table] for table in tables]


def _wrapped(lines: Iterable[Text], console: Console, width: int) -> Block:
    return [part for line in lines for part in line.wrap(console, width)]


def _cut(lines: Block, room: int) -> Block:
    return lines if len(lines) <= room else [*lines[: max(room - 1, 0)], Text("...", "dim")][: max(room, 0)]
