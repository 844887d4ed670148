"""`warbot export` and `warbot import`. What they need is imported when they run, so that other commands start fast."""

import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn, TypeVar

import typer

if TYPE_CHECKING:
    from bot.backup.transfer import Progress
    from bot.store import Store

T = TypeVar("T")

RECORDS_PER_LOG_LINE = 25_000
STREAM = "-"  # FILE is text, since as a Path it could not be told from ./-


def export_store(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Where to write the backup; - for standard output.")],
) -> None:
    """Write everything in the store to FILE, live games included."""
    from bot.backup.transfer import export_to, export_to_stream

    if file == STREAM:
        name, export, left = "standard output", partial(export_to_stream, sys.stdout.buffer), "is cut short"
    else:
        name, export, left = file, partial(export_to, Path(file)), "is as it was"
    count = _transfer(export, name, if_interrupted=f"The export was interrupted, and {name} {left}.")
    if count:
        advice = "Keep it private: it holds live games' secrets."
    else:
        advice = "If the store should not be empty, check REDIS_URL and WAR_DATA_DIR."
    typer.echo(f"Exported {_count(count, 'record')} to {name}. {advice}", err=file == STREAM)


def import_store(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file from warbot export; - for standard input.")],
) -> None:
    """Load FILE into a store that no community has played in."""
    from bot.backup.transfer import FINISH_IMPORT, import_from, import_from_stream

    if file != STREAM:
        name, load = file, partial(import_from, Path(file))
    elif sys.stdin.isatty():
        _fail("Standard input is a terminal. Send it an export, as in `warbot import - < warbot.jsonl`.")
    else:
        name, load = "standard input", partial(import_from_stream, sys.stdin.buffer)
    contents = _transfer(load, name, if_interrupted=f"The import was interrupted. {FINISH_IMPORT}")
    typer.echo(f"Imported {_count(contents.records, 'record')}, with {_count(contents.live_games, 'live game')}.")
    if contents.replaced:
        typer.echo(f"Terminal records and the bot's notes that the file's replaced: {contents.replaced:,}.", err=True)
    if contents.damaged:
        typer.echo(f"Kept as exported, with no timer or rank: {_count(contents.damaged, 'damaged record')}.", err=True)


def _transfer(move: "Callable[[Store, Progress], Awaitable[T]]", name: str, *, if_interrupted: str) -> T:
    import asyncio

    from bot.app import settings, wiring
    from bot.backup.errors import BadExport, Refused
    from bot.store import StoreDown

    async def run() -> T:
        store = wiring.open_store(settings.load())
        try:
            with _progress() as progress:
                return await move(store, progress)
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except (BadExport, Refused, StoreDown) as error:
        _fail(str(error))
    except BrokenPipeError:
        raise  # whatever read the export has stopped, and typer exits quietly
    except OSError as error:
        _fail(f"Cannot use {name}: {error.strerror}. Check its path and permissions, and the room on its disk.")
    except KeyboardInterrupt:
        _fail(if_interrupted, status=130)


@contextmanager
def _progress() -> "Iterator[Progress]":
    """A status line on a terminal, and a line now and then in a log."""
    from rich.console import Console

    logged = ("", 0)

    def report(stage: str, done: int, total: int | None) -> None:
        nonlocal logged
        text = f"{stage}: {done:,}{f' of {total:,}' if total else ''} records"
        milestone = (stage, done // RECORDS_PER_LOG_LINE)
        if sys.stderr.isatty():
            status.update(text)
        elif done >= RECORDS_PER_LOG_LINE and milestone != logged:
            logged = milestone
            typer.echo(text, err=True)

    with Console(stderr=True).status("Starting") as status:
        yield report


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(f"warbot: {message}", err=True)
    raise typer.Exit(status)
