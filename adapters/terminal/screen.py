"""Fits the board, a private message and the keys on one screen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from adapters.terminal.bindings import DISMISS, KEY_LABELS, PRIMARY, buttons_by_key
from adapters.terminal.cards import Block
from adapters.terminal.table import NARROWEST, SIZES, draw_table
from adapters.terminal.text import printable, small_print, words
from bot.chat import Phrase, View

_USUAL_HEIGHT = 24


@dataclass(frozen=True, slots=True)
class Screen:
    board: View | None
    private: View | None
    phrase: Callable[[Phrase], str]
    has_picks: bool = False

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width, board = options.max_width, self.board or View()
        footer = _key_lines(self._buttons(board), "bold", console, width)
        footer += _key_lines(self._commands(), "dim", console, width)
        private = _cut(self._private(console, width), console.height - len(footer))
        room = console.height - len(footer) - len(private)
        tables = _tables(board, console, width, self.phrase(Phrase.VERSUS))
        shown = _board(board, tables, console, width, room, keep_table=bool(private))
        # The keys stay on one line of the screen while the board above them grows and shrinks.
        gap = max(min(console.height, _USUAL_HEIGHT) - len(shown) - len(private) - len(footer), len(shown) < room)
        yield from (*shown, *[Text()] * gap, *private, *footer)

    def keys_line(self) -> str:
        """For a terminal that takes only plain lines. A question's keys stand alone."""
        asked = self._buttons(self.private or View())
        keys = asked or [*self._buttons(self.board or View()), *self._commands()]
        return "  ".join(f"[{key}] {label}" for key, label in keys)

    def _commands(self) -> list[tuple[str, str]]:
        """A command with no phrase goes by its name."""
        return [(key, self.phrase(label)) for key, label in KEY_LABELS.items()]

    def _private(self, console: Console, width: int) -> Block:
        if not self.private:
            return []
        encoding = console.encoding
        lines = [line for line in words(self.private, encoding) + small_print(self.private, encoding) if line]
        buttons = self._buttons(self.private)
        keys = (
            _key_lines([*buttons, (DISMISS, self.phrase(Phrase.CLOSE))], "bold", console, width - 2) if buttons else []
        )
        bar = printable("│ ", encoding)
        return [Text.assemble((bar, "bold yellow"), line) for line in _wrapped(lines, console, width - 2) + keys]

    def _buttons(self, view: View) -> list[tuple[str, str]]:
        """The key and the label of each of the view's buttons."""
        buttons = buttons_by_key(self.board, self.private, has_picks=self.has_picks)
        return [
            (f"{PRIMARY}/{key}" if buttons.get(PRIMARY) == button else key, button.label)
            for key, button in buttons.items()
            if key != PRIMARY and any(button in row for row in view.buttons)
        ]


def scrollback(board: View, console: Console, versus: str) -> Text:
    """The whole board, to leave on the screen after the game."""
    table = _tables(board, console, console.width, versus)[0]
    return Text("\n").join(table + words(board, console.encoding) + small_print(board, console.encoding))


def _board(board: View, tables: list[Block], console: Console, width: int, room: int, *, keep_table: bool) -> Block:
    """What gives way, in turn: the blank lines, the small print, the table's size, and then the table or the words."""
    untitled = replace(board, title="") if tables[0] else board  # the table has a headline of its own
    text = _wrapped(words(untitled, console.encoding), console, width)
    fine = _wrapped(small_print(board, console.encoding), console, width)
    alone = _wrapped(filter(None, words(board, console.encoding)), console, width)
    tight = list(filter(None, text))
    layouts = [tables[0] + rest for rest in (text + fine, tight + fine, text)] + [table + tight for table in tables]
    layouts += [*tables, alone[:1]] if keep_table and tables[0] else [alone]
    return next((lines for lines in layouts if len(lines) <= room), _cut(layouts[-1], room))


def _key_lines(keys: list[tuple[str, str]], style: str, console: Console, width: int) -> Block:
    lines: Block = []
    for key, label in keys:
        entry = Text.assemble((f"[{key}]", f"{style} yellow"), " ", (printable(label, console.encoding), style))
        if lines and lines[-1].cell_len + 2 + entry.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], "  ", entry)
        else:
            lines.append(entry)
    return lines


def _tables(board: View, console: Console, width: int, versus: str) -> list[Block]:
    """The table in each of its sizes, largest first; a single empty one where it cannot be drawn."""
    if not board.picture or width < NARROWEST or not console.encoding.startswith("utf"):
        return [[]]
    solid = console.color_system in ("256", "truecolor") and not console.no_color
    tables = [draw_table(board.picture, width, size, solid=solid, versus=versus) for size in SIZES]
    # Sixteen colours cannot tell the felt from the cards on it.
    return tables if solid else [[Text(line.plain) for line in table] for table in tables]


def _wrapped(lines: Iterable[Text], console: Console, width: int) -> Block:
    return [part for line in lines for part in line.wrap(console, width)]


def _cut(lines: Block, room: int) -> Block:
    return lines if len(lines) <= room else [*lines[: max(room - 1, 0)], Text("...", "dim")][: max(room, 0)]
