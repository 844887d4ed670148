"""`warbot play`: a game in the terminal, through the same service and store as any other."""

import asyncio
import io
import logging
import sys

from bot.app import logs
from bot.app.platforms import installed_platforms
from bot.app.settings import PLAY, PLAY_RULES, PLAY_VARIANT, HostSettings
from bot.app.wiring import open_store
from bot.service import Defaults, Metrics, Service
from bot.store.readiness import require_ready

_PLATFORM = "terminal"
_NO_LIMITS = {"posts_per_minute": sys.maxsize, "presses_per_minute": sys.maxsize}  # there is no channel to protect


def play(settings: HostSettings, variant: str | None, rules: str | None) -> None:
    held_back = io.StringIO()  # a log line would scribble on the board
    logs.configure(held_back, settings.secrets(), for_people=True, level=logging.WARNING)
    choices = {PLAY: "1", PLAY_VARIANT: variant, PLAY_RULES: rules}
    try:
        asyncio.run(_play(settings, {name: value for name, value in choices.items() if value}))
    finally:
        sys.stderr.write(held_back.getvalue())
        logs.configure(sys.stderr, settings.secrets(), for_people=True, level=logging.WARNING)


async def _play(settings: HostSettings, choices: dict[str, str]) -> None:
    adapter = installed_platforms()[_PLATFORM].adapter({**settings.env, **choices})
    assert adapter
    store = open_store(settings)
    try:
        await require_ready(store)
        service = Service(_PLATFORM, adapter, store, Defaults(**{**settings.defaults, **_NO_LIMITS}), Metrics())
        await adapter.run(service)
        await service.fire_due_timers()  # games here have no timers, but finished ones still expire
    finally:
        await store.close()
