"""The `warbot` command. Each subcommand imports what it needs, so that `--help` and `replay` start at once."""

import signal
import sys
from importlib import metadata
from typing import Annotated, NoReturn

import typer

from bot.app.analysis import replay, simulate, verify
from bot.app.backup import export_store, import_store
from bot.app.output import print_on_any_code_page
from bot.app.platforms import installed_platforms
from bot.app.settings import load
from bot.app.wiring import NO_PLATFORM, configured_adapters
from bot.chat import SettingError
from bot.games import RulesError, parse_rules
from bot.store.interface import StoreDown

# Typer's own tracebacks can print local variables, and so tokens.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

_HOSTING, _GAMES = "Hosting", "Games"


@app.callback(invoke_without_command=True)
def serve_or_play(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """The card game War, for Discord, Slack and the terminal.

    With no command, it runs the bot when a platform's token is set, and else starts a game here.
    """
    if version:
        typer.echo(f"warbot {metadata.version('warbot')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _serve_if_configured()
        typer.echo(f"{NO_PLATFORM}\nMeanwhile, here is a game against the bot.\n")
        play()


@app.command(rich_help_panel=_HOSTING)
def serve() -> None:
    """Run the bot on every platform whose token is set."""
    _serve_if_configured()
    raise SettingError(NO_PLATFORM)


@app.command(rich_help_panel=_HOSTING)
def setup(platform: Annotated[str, typer.Argument(help="discord or slack")]) -> None:
    """Print the steps that add the bot to a platform, with the invite link or the app manifest."""
    import asyncio

    platforms = installed_platforms()
    if platform.lower() not in platforms:
        _fail(f"There is no platform called {platform!r}. These are installed: {', '.join(platforms)}.", 2)
    typer.echo(asyncio.run(platforms[platform.lower()].setup(load().env)) or f"{platform} needs no setting up.")


@app.command(rich_help_panel=_HOSTING)
def doctor() -> None:
    """Check the settings, the store and the tokens, and say how to mend each problem."""
    from bot.app.doctor import doctor

    raise typer.Exit(doctor())


@app.command(rich_help_panel=_GAMES)
def play(
    named: Annotated[str | None, typer.Argument(metavar="[VARIANT]", help="The kind of War, such as classic.")] = None,
    variant: Annotated[str | None, typer.Option(help="The same as VARIANT.")] = None,
    rules: Annotated[str | None, typer.Option(help='House rules, such as "jokers face-down=1".')] = None,
) -> None:
    """Play against the bot in this terminal."""
    from bot.app.play import play
    from bot.service import Defaults

    if named and variant and named.lower() != variant.lower():
        _fail(f"Name one variant: {named!r} or {variant!r}.", 2)
    variant, settings = named or variant, load()
    try:
        parse_rules(rules or "", variant or Defaults(**settings.defaults).variant, seats=2, live=True)
    except RulesError as error:
        _fail(str(error), 2)
    play(settings, variant, rules)


app.command("export", rich_help_panel=_HOSTING)(export_store)
app.command("import", rich_help_panel=_HOSTING)(import_store)
for _command in (replay, simulate, verify):
    app.command(rich_help_panel=_GAMES)(_command)


def main() -> None:
    print_on_any_code_page()
    try:
        app(prog_name="warbot")
    except SettingError as error:
        _fail(str(error), 2)
    except StoreDown as error:
        from bot.app.logs import redact

        _fail(redact(str(error), load().secrets()), 1)


def _serve_if_configured() -> None:
    """Serve and then exit, or return at once when no platform is turned on."""
    # Loading the platforms' libraries takes a moment, in which nothing is yet in flight.
    previous = signal.signal(signal.SIGTERM, _exit_before_start)
    settings = load()
    if adapters := configured_adapters(settings):
        from bot.app.serve import serve

        raise typer.Exit(serve(settings, adapters))
    signal.signal(signal.SIGTERM, previous)


def _exit_before_start(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit(0)


def _fail(message: str, status: int) -> NoReturn:
    typer.echo(f"warbot: {message}", err=True)
    sys.exit(status)
