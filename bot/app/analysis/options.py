"""The options that the analysis commands share, and how they refuse bad ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from bot.games import VARIANTS

VariantOption = Annotated[str, typer.Option("--variant", metavar="NAME", help=f"One of {', '.join(VARIANTS)}.")]
RulesOption = Annotated[
    str, typer.Option("--rules", metavar="WORDS", help='House rules, such as "jokers face-down=1".', show_default=False)
]
SeedOption = Annotated[int, typer.Option("--seed", metavar="S", help="The same seed gives the same result.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Turn a ValueError, which the engine words for people, into one line and exit status 2."""
    try:
        yield
    except ValueError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(2) from None
