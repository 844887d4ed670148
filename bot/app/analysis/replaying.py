"""`warbot replay`."""

import json
from typing import Annotated

import typer

from bot.app.analysis.narration import battle_lines, counted, heading, result_line, say
from bot.app.analysis.options import JsonOption, RulesOption, SeedOption, VariantOption, refusing_bad_input
from bot.cards import Stack
from bot.games import Game, Reason, arrange, autoplay, find_variant, flip, parse_rules, play_out
from bot.games.mechanics import mechanic_of
from bot.games.mechanics.tactics.mechanic import needs_picks
from bot.games.notation.variants import CASINO
from bot.games.notation.verify_codes import is_code

BATTLES_SHOWN = 1_000


def replay(
    code: Annotated[
        str, typer.Argument(metavar="CODE", help="A finished game's code goes to warbot verify instead.")
    ] = "",
    hands: Annotated[
        list[str] | None,
        typer.Option(
            "--hand", metavar="CARDS", help='One seat\'s cards, top first: "AS KD 7C". Give it for each seat.'
        ),
    ] = None,
    variant: VariantOption = "classic",
    rules: RulesOption = "",
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Play a given deal, and detect one that never ends."""
    with refusing_bad_input():
        if is_code(code):
            raise ValueError("That is a finished game's code. Give it to warbot verify, which plays the game again.")
        chosen = find_variant(variant)
        if chosen is CASINO:
            raise ValueError("Casino War has no hands to replay. Try warbot simulate --variant casino.")
        if mechanic_of(chosen.rules).takes_skill:
            raise needs_picks()
        if code or not hands or len(hands) < 2:
            raise ValueError('Give a --hand for each of two or more seats, as in --hand "AS KD" --hand "7C 2H".')
        game = arrange(parse_rules(rules, variant), [Stack.parse(hand) for hand in hands], seed)
    if as_json:
        typer.echo(json.dumps(_summary(play_out(game))))
    else:
        _narrate(game)


def _summary(game: Game) -> dict[str, object]:
    assert game.outcome
    winner = game.outcome.winner
    return {
        "outcome": "endless" if game.outcome.reason is Reason.ENDLESS else "draw" if winner is None else "win",
        "winner": None if winner is None else winner + 1,
        "battles": game.battles,
        "wars": game.wars,
        "cards": game.counts,
    }


def _narrate(game: Game) -> None:
    say(typer.style(heading(game.seats), bold=True))
    while not game.outcome:
        game = flip(game) if game.battles < BATTLES_SHOWN else play_out(game)
        while game.waiting_for:
            game = autoplay(game, game.waiting_for[0])
        if game.skipped:
            say(f"      …  {counted(game.skipped.battles, 'battle')} not shown")
        say("\n".join(battle_lines(game)))
    say("\n" + typer.style(result_line(game), bold=True))
