"""`warbot verify`."""

import re
from typing import Annotated

import typer

from bot import games
from bot.app.analysis.narration import result_line
from bot.app.analysis.options import refusing_bad_input
from bot.views.rules import differences


def verify(
    code: Annotated[str, typer.Argument(metavar="CODE", help="The code that the end of the game revealed.")],
    shown_hash: Annotated[
        str | None, typer.Option("--hash", metavar="H", help="The hash that the board showed before the deal.")
    ] = None,
) -> None:
    """Deal and play a finished game again, to check that it was fair."""
    with refusing_bad_input():
        expected = None if shown_hash is None else _read_hash(shown_hash)
        game = games.verify(code)
    actual = games.commitment(game.secret)
    if expected and expected != actual:
        typer.echo(f"Not verified: this code is for another game. Its secret's hash is {actual}.", err=True)
        raise typer.Exit(1)

    facts = {
        "Rules": ", ".join(differences(game.rules)) or "classic",
        "Seats": game.seats,
        "Cut": repr(game.cut) if game.cut else "none",
        "Forfeits": ", ".join(f"seat {seat + 1}" for seat in game.forfeited) or "none",
        "Result": result_line(game),
        "Secret": game.secret.hex(),
        "Hash": actual,
    }
    for name, fact in facts.items():
        typer.echo(f"{name:<9}{fact}")
    if expected:
        typer.echo("\nVerified: the hash matches, so this deal was fixed before the game began.")
    else:
        typer.echo("\nCompare that hash with the one on the game's board, or give the board's with --hash.")


def _read_hash(text: str) -> str:
    digits = text.strip().strip("`").lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise ValueError("--hash takes the whole SHA-256 from the board: 64 digits, 0 to 9 and a to f.")
    return digits
