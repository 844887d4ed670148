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
from bot.games.notation.variants import CASINO

MAX_GAMES = 10_000_000
# Each is some hundredths of a second of work: enough to be worth sending to another process.
_GAMES_IN_A_BATCH = 50
_HANDS_IN_A_BATCH = 10_000


def simulate(
    games: Annotated[int, typer.Option("--games", metavar="N", help=f"How many to play, up to {MAX_GAMES:,}.")] = 1_000,
    players: Annotated[int, typer.Option("--players", metavar="P", help="How many seats.")] = 2,
    seed: SeedOption = 0,
    variant: VariantOption = "classic",
    rules: RulesOption = "",
    as_json: JsonOption = False,
) -> None:
    """Play many games, on every core, for their length and outcome."""
    with refusing_bad_input():
        if not 1 <= games <= MAX_GAMES:
            raise ValueError(f"--games takes a number from 1 to {MAX_GAMES:,}.")
        chosen = find_variant(variant)
    run = _casino if chosen is CASINO else _war
    run(chosen, rules, players, games, seed, as_json)


def _war(variant: Variant, words: str, players: int, games: int, seed: int, as_json: bool) -> None:
    with refusing_bad_input():
        rules = parse_rules(words, variant, seats=players)
    batches = share_out(partial(play_games, rules, players, seed), games, _GAMES_IN_A_BATCH, quiet=as_json)
    figures = sum(batches, Figures())
    if as_json:
        summary = {
            "games": figures.games,
            "mean_battles": figures.mean_battles,
            "median_battles": figures.percentile(50),
            "p95_battles": figures.percentile(95),
            "mean_wars": figures.mean_wars,
            "wins": [figures.wins[seat] for seat in range(players)],
            "draws": figures.draws,
            "endless": figures.endless,
        }
        typer.echo(json.dumps(summary))
    else:
        from bot.app.analysis.charts import show_figures  # rich takes a while to load

        show_figures(figures, variant, rules, players)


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
