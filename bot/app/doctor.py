"""`warbot doctor`: what is wrong with the settings, the store and the platforms, and how to mend it."""

import asyncio
import logging
import os
import sys
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.app import logs
from bot.app.environment import DOTENV, lines_without_a_name
from bot.app.platforms import installed_platforms
from bot.app.settings import HostSettings, read
from bot.app.wiring import NO_PLATFORM, configured_adapters, open_store
from bot.chat import Finding, SettingError, Verdict
from bot.store.interface import Store, StoreDown
from bot.store.sqlite import SqliteStore
from bot.views.picture.typesetting import missing_scripts

CHECK_SECONDS = 20.0
_MISNAMED_DOTENVS = (".env.txt", ".env.rtf", ".env.env", "env", "env.txt")
_COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.PROBLEM: "bold red"}


def doctor() -> int:
    """Print the findings, and return the exit status: 1 if any is a problem."""
    settings, problems = read()
    secrets = settings.secrets()
    logs.configure(sys.stderr, secrets, for_people=True, level=logging.CRITICAL)
    sections = {"settings": _check_dotenv() + _check_settings(settings, problems)}
    sections |= asyncio.run(_check_connections(settings))
    sections["settings"] += _check_fonts()

    console = Console(soft_wrap=True)
    for title, findings in sections.items():
        if findings:
            console.print(Text(title.capitalize(), "bold"))
        for finding in findings:
            verdict = (f"  {finding.verdict.name.lower():<9}", _COLOURS[finding.verdict])
            console.print(Text.assemble(verdict, logs.redact(finding.text, secrets)))
            if finding.remedy:
                console.print(Text(" " * 11 + logs.redact(finding.remedy, secrets)))
    count = sum(finding.verdict is Verdict.PROBLEM for findings in sections.values() for finding in findings)
    console.print(Text(f"\n{count} problem{'s' * (count > 1)} to mend." if count else "\nNo problem found."))
    return 1 if count else 0


def _check_dotenv() -> list[Finding]:
    read = f"Read {DOTENV.absolute()}." if DOTENV.is_file() else f"There is no {DOTENV.absolute()} to read."
    misnamed = [
        Finding(Verdict.WARNING, f"{name} is not read.", "If it holds your settings, rename it to .env.")
        for name in _MISNAMED_DOTENVS
        if Path(name).is_file()
    ]
    unnamed = [
        Finding(Verdict.WARNING, f"Line {line} of .env sets nothing.", "A token needs its name: DISCORD_TOKEN=token.")
        for line in lines_without_a_name()
    ]
    return [Finding(Verdict.OK, read), *misnamed, *unnamed]


def _check_settings(settings: HostSettings, problems: list[str]) -> list[Finding]:
    findings = [Finding(Verdict.PROBLEM, problem) for problem in problems]
    findings += [
        Finding(Verdict.WARNING, f"{name} is not a setting, and is ignored.", f"Did you mean {meant}?")
        for name, meant in settings.misspellings().items()
    ]
    if settings.port and not settings.metrics_token and settings.host not in ("127.0.0.1", "::1", "localhost"):
        findings.append(
            Finding(Verdict.WARNING, "Anyone who can reach PORT can read /metrics.", "Set WAR_METRICS_TOKEN.")
        )
    try:
        if not configured_adapters(settings):
            findings.append(Finding(Verdict.PROBLEM, NO_PLATFORM))
    except SettingError:
        pass  # it is reported under its platform
    return findings or [Finding(Verdict.OK, "Every value can be read.")]


def _check_fonts() -> list[Finding]:
    if not (scripts := missing_scripts()):
        return []
    text = f"Pictures cannot show names in these scripts: {', '.join(scripts)}."
    remedy = "If your players use them, install fonts-noto-cjk, fonts-noto-core and libfribidi0 (Debian's names)."
    return [Finding(Verdict.WARNING, text, remedy)]


async def _check_connections(settings: HostSettings) -> dict[str, list[Finding]]:
    checks = {"store": _check_store(settings)}
    checks |= {name: _check_platform(name, settings) for name in installed_platforms()}
    return dict(zip(checks, await asyncio.gather(*map(_bounded, checks.values())), strict=True))


async def _check_store(settings: HostSettings) -> list[Finding]:
    store = open_store(settings)
    try:
        findings = await store.check()
        if settings.redis_url:
            with suppress(StoreDown):  # Redis's faults are in the findings, and a file not in use need not be sound
                findings += await _check_games_left_behind(settings.sqlite_file, store)
        return findings
    finally:
        await store.close()


async def _check_games_left_behind(file: Path, redis: Store) -> list[Finding]:
    """Setting REDIS_URL moves nothing, so the players' records would seem lost."""
    if not await asyncio.to_thread(os.path.isfile, file) or await _has_chat_records(redis):
        return []
    embedded = SqliteStore(file)
    try:
        if not await _has_chat_records(embedded):
            return []
    finally:
        await embedded.close()
    text = f"Redis holds no games, but {file} does, and it is not used while REDIS_URL is set."
    remedy = "To move them, run `warbot export FILE` without REDIS_URL, then `warbot import FILE` with it."
    return [Finding(Verdict.WARNING, text, remedy)]


async def _has_chat_records(store: Store) -> bool:
    async for community in store.communities():
        if not community.startswith(("terminal:", "warbot:")):
            return True
    return False


async def _check_platform(name: str, settings: HostSettings) -> list[Finding]:
    platform = installed_platforms()[name]
    platform.adapter(settings.env)  # so that whatever would stop `serve` is found, even if `check` overlooks it
    return await platform.check(settings.env)


async def _bounded(check: Awaitable[list[Finding]]) -> list[Finding]:
    """A check that fails or hangs is a finding too, and the others still run."""
    try:
        return await asyncio.wait_for(check, CHECK_SECONDS)
    except (SettingError, StoreDown) as error:
        return [Finding(Verdict.PROBLEM, str(error))]
    except TimeoutError:
        return [Finding(Verdict.PROBLEM, f"No answer in {CHECK_SECONDS:g} s.", "Check the address and the network.")]
    except Exception as error:
        return [Finding(Verdict.PROBLEM, f"The check itself failed: {error!r}")]
