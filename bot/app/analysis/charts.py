"""A simulation's progress and figures, drawn for people."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

from rich.bar import Bar
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.app.analysis.narration import counted
from bot.games import Rules, Variant, rule_words
from bot.games.analysis.house_edge import CasinoFigures
from bot.games.analysis.simulation import Figures
from bot.games.casino import CasinoRules
from bot.games.engine.rules import Level

Part = TypeVar("Part")

_MOST_BARS = 16
_BAR_WIDTH = 40


def with_progress(parts: Iterable[Part], total: int) -> Iterable[Part]:
    """The same parts, behind a bar that goes away when they are done."""
    return track(parts, "Playing", total, console=Console(stderr=True), transient=True)


def show_figures(figures: Figures, variant: Variant, rules: Rules, players: int, levels: Sequence[Level]) -> None:
    """Print a table of lengths and outcomes, and a histogram of the lengths."""
    rows = []
    if figures.lengths:
        rows += [
            ("Mean battles", f"{figures.mean_battles:,.1f}", ""),
            ("Median battles", f"{figures.percentile(50):,}", ""),
            ("95th percentile", f"{figures.percentile(95):,}", ""),
            ("Longest", f"{max(figures.lengths):,}", ""),
            ("Mean wars", f"{figures.mean_wars:,.1f}", ""),
        ]
    for seat, (level, points) in enumerate(zip(levels, figures.mean_points(players), strict=False), 1):
        rows.append((f"Seat {seat} ({level}), mean points", f"{points:.1f}", ""))
    outcomes = {f"Seat {seat + 1} wins": figures.wins[seat] for seat in range(players)}
    outcomes |= {"Draws": figures.draws, "Endless": figures.endless}
    rows += [(name, f"{games:,}", f"{games / figures.games:.1%}") for name, games in outcomes.items()]
    words = rule_words(rules, variant.rules)
    title = f"{variant.title}{f' with {words}' if words else ''}: {counted(figures.games, 'game')}, {players} seats"
    _print(title, _table(rows))
    if figures.lengths and not levels:  # Every game for points has the same length.
        _print("\nGames by length, in battles", _histogram(figures))


def show_casino_figures(figures: CasinoFigures, rules: CasinoRules) -> None:
    """Print how the hands ended, and what the house kept."""
    rows = [
        (result.capitalize().replace("-", " the "), f"{hands:,}", f"{hands / figures.hands:.2%}")
        for result, hands in figures.results.most_common()
    ]
    rows += [("House edge", "", f"{figures.house_edge:.2%}"), ("On the tie bet", "", f"{figures.tie_bet_edge:.2%}")]
    strategy = "surrendering at a tie" if rules.surrender else "going to war at a tie"
    game = f"Casino War{' with the bonus' if rules.bonus else ''}"
    _print(f"{game}: {counted(figures.hands, 'hand')}, {counted(rules.packs, 'pack')}, {strategy}", _table(rows))


def _print(title: str, table: Table) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(title, style="bold")
    console.print(table)


def _table(rows: Iterable[tuple[str, str, str]]) -> Table:
    table = Table(box=None, show_header=False)
    table.add_column()
    table.add_column(justify="right")
    table.add_column(justify="right")
    for row in rows:
        table.add_row(*row)
    return table


def _histogram(figures: Figures) -> Table:
    """Bars of a round width, up to the 99th percentile; the long tail shares the last."""
    reach = figures.percentile(99) or 0
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if reach // width - min(figures.lengths) // width < _MOST_BARS)
    tail = reach // width + 1
    bars: Counter[int] = Counter()
    for length, games in figures.lengths.items():
        bars[min(length // width, tail)] += games

    table = Table(box=None, show_header=False)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(max_width=_BAR_WIDTH)
    table.add_column(justify="right", no_wrap=True)
    for bar in range(min(bars), max(bars) + 1):
        start = bar * width
        span = "+" if bar == tail else f"–{start + width - 1:,}" if width > 1 else ""
        table.add_row(f"{start:,}{span}", Bar(max(bars.values()), 0, bars[bar], color="cyan"), f"{bars[bar]:,}")
    return table
