"""`warbot simulate`."""

import json
from functools import partial
from typing import Annotated

import typer

from bot.app.analysis.options import JsonOption, RulesOption, SeedOption, VariantOption, refusing_bad_input
from bot.app.analysis.parallel import share_out
from bot.games import Variant, find_variant, parse_rules
from bot.games.analysis.house_edge import CasinoFigures, play_hands
from bot.games.analysis.simulation import Figures, play_games
from bot.games.casino import parse_casino_rules
from bot.games.engine.rules import Level
from bot.games.mechanics import mechanic_of
from bot.games.mechanics.tactics.bots import check_level
from bot.games.notation.rule_values import one_of, read_value, split_rules
from bot.games.notation.spelling import split_words
from bot.games.notation.variants import CASINO

MAX_GAMES = 10_000_000
# Each is some hundredths of a second of work: enough to be worth sending to another process.
_GAMES_IN_A_BATCH = 50
_HANDS_IN_A_BATCH = 10_000


def simulate(
    games: Annotated[int, typer.Option("--games", metavar="N", help=f"How many to play, up to {MAX_GAMES:,}.")] = 1_000,
    players: Annotated[
        int | None, typer.Option("--players", metavar="P", help="How many seats: 2, or one for each of --bots.")
    ] = None,
    seed: SeedOption = 0,
    variant: VariantOption = "classic",
    rules: RulesOption = "",
    bots: Annotated[
        str,
        typer.Option(
            "--bots",
            metavar="L,L",
            help="Each seat's level in Tactics: hard, steady or easy (the default).",
            show_default=False,
        ),
    ] = "",
    as_json: JsonOption = False,
) -> None:
    """Play many games, on every core, for their length and outcome."""
    with refusing_bad_input():
        if not 1 <= games <= MAX_GAMES:
            raise ValueError(f"--games takes a number from 1 to {MAX_GAMES:,}.")
        chosen = find_variant(variant)
        levels = _read_levels(bots, chosen, players)
    seats = (len(levels) or 2) if players is None else players
    if chosen is CASINO:
        _casino(chosen, rules, seats, games, seed, as_json)
    else:
        _war(chosen, rules, seats, levels, games, seed, as_json)


def _read_levels(text: str, variant: Variant, players: int | None) -> list[Level]:
    words = split_words(text.lower())
    if words and not mechanic_of(variant.rules).takes_skill:
        raise ValueError(f"{variant.title} has no levels of bot. Leave out --bots, or add --variant tactics.")
    levels = [read_value("--bots", one_of(Level), word) for word in words]
    if len(levels) == 1 or (levels and players not in (None, len(levels))):
        raise ValueError("--bots takes a level for each seat, as in --bots hard,easy for two.")
    for level in levels:
        check_level(level, len(levels))
    return levels


def _war(variant: Variant, words: str, players: int, levels: list[Level], games: int, seed: int, as_json: bool) -> None:
    with refusing_bad_input():
        rules = parse_rules(words, variant, seats=players)
        if "bot" in dict(split_rules(words)):
            raise ValueError("The rule bot is for a solo game. Give each seat's level, as in --bots hard,easy.")
    if mechanic_of(rules).takes_skill:
        levels = levels or [Level.EASY] * players
    batches = share_out(
        partial(play_games, rules, players, seed, levels=levels), games, _GAMES_IN_A_BATCH, quiet=as_json
    )
    figures = sum(batches, Figures())
    if as_json:
        summary: dict[str, object] = {
            "games": figures.games,
            "mean_battles": figures.mean_battles,
            "median_battles": figures.percentile(50),
            "p95_battles": figures.percentile(95),
            "mean_wars": figures.mean_wars,
            "wins": [figures.wins[seat] for seat in range(players)],
            "draws": figures.draws,
            "endless": figures.endless,
        }
        if levels:
            summary["mean_points"] = figures.mean_points(players)
        typer.echo(json.dumps(summary))
    else:
        from bot.app.analysis.charts import show_figures  # rich takes a while to load

        show_figures(figures, variant, rules, players, levels)


def _casino(variant: Variant, words: str, players: int, games: int, seed: int, as_json: bool) -> None:
    with refusing_bad_input():
        if players not in (1, 2):
            raise ValueError(f"{variant.title} is one player against the dealer. Leave out --players.")
        rules = parse_casino_rules(words)
    figures = sum(share_out(partial(play_hands, rules, seed), games, _HANDS_IN_A_BATCH, quiet=as_json), CasinoFigures())
    if as_json:
        summary = {
            "games": figures.hands,
            "mean_battles": 1,
            "median_battles": 1,
            "p95_battles": 1,
            "mean_wars": figures.ties / figures.hands,
            "wins": [figures.wins, figures.hands - figures.wins],
            "draws": 0,
            "endless": 0,
            "house_edge": figures.house_edge,
            "tie_bet_edge": figures.tie_bet_edge,
        }
        typer.echo(json.dumps(summary))
    else:
        from bot.app.analysis.charts import show_casino_figures

        show_casino_figures(figures, rules)
