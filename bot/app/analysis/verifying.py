"""`warbot verify`."""

import re
from typing import Annotated

import typer

from bot import games
from bot.app.analysis.narration import CHOICES_TOLD, result_line, say
from bot.app.analysis.options import refusing_bad_input
from bot.games.mechanics import mechanic_of
from bot.games.notation.verify_codes import closest_variant

_FEWEST_DIGITS = 12  # as many as a board shows
_ALL_DIGITS = 64


def verify(
    code: Annotated[str, typer.Argument(metavar="CODE", help="The code that the end of the game revealed.")],
    shown_hash: Annotated[
        str | None,
        typer.Option("--hash", metavar="H", help="The hash shown before the deal, or its first 12 digits or more."),
    ] = None,
) -> None:
    """Deal and play a finished game again, to check that it was fair."""
    with refusing_bad_input():
        expected = None if shown_hash is None else _read_hash(shown_hash)
        game = games.verify(code)
    actual = games.commitment(game.secret)
    if expected and not actual.startswith(expected):
        typer.echo(f"Not verified: this code is for another game. Its secret's hash is {actual}.", err=True)
        raise typer.Exit(1)

    if narrate := CHOICES_TOLD.get(mechanic_of(game.rules).name):
        say("\n".join(narrate(game)) + "\n")
    variant = closest_variant(game)
    facts = {
        "Rules": f"{variant.name} {games.rule_words(game.rules, variant.rules)}".strip(),
        "Seats": game.seats,
        "Cut": repr(game.cut) if game.cut else "none",
        "Forfeits": ", ".join(f"seat {seat + 1}" for seat in game.forfeited) or "none",
        "Result": result_line(game),
        "Secret": game.secret.hex(),
        "Hash": actual,
    }
    for name, fact in facts.items():
        typer.echo(f"{name:<9}{fact}")
    if expected == actual:
        typer.echo("\nVerified: the hash matches, so this deal was fixed before the game began.")
    elif expected:
        typer.echo(
            f"\nVerified: the hash begins with those {len(expected)} digits. Only the whole hash binds the host."
        )
    else:
        typer.echo("\nCompare that hash with the one on the game's board, or give the board's with --hash.")


def _read_hash(text: str) -> str:
    digits = text.strip().strip("`…").lower()
    if not re.fullmatch(f"[0-9a-f]{{{_FEWEST_DIGITS},{_ALL_DIGITS}}}", digits):
        raise ValueError(f"--hash takes the game's hash: {_FEWEST_DIGITS} to {_ALL_DIGITS} digits, 0 to 9 and a to f.")
    return digits
