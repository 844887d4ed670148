"""Whether a move can be stored and the platforms can be reached, for `/readyz` and the log."""

import asyncio
import itertools
from collections.abc import Mapping
from contextlib import suppress

import structlog

from bot.chat import ChatAdapter
from bot.store.interface import Store, StoreDown
from bot.store.readiness import clock_warning

log = structlog.get_logger()

# Together they keep under 5 s, by when a lost store must be noticed.
PING_EVERY_SECONDS = 2.9  # a ping is two Redis commands, and some plans charge for each
PING_SECONDS = 2.0
PINGS_PER_CLOCK_CHECK = 30


class Health:
    def __init__(self, store: Store, adapters: Mapping[str, ChatAdapter]) -> None:
        self._store = store
        self._adapters = adapters
        self._store_up: bool | None = None
        self._clock_is_wrong = False
        self.ended: set[str] = set()  # the platforms that are stopping, or have failed

    def parts(self) -> dict[str, bool]:
        """Whether the store and each platform is ready."""
        platforms = {name: adapter.ready and name not in self.ended for name, adapter in self._adapters.items()}
        return {"store": bool(self._store_up), **platforms}

    async def watch_store(self) -> None:
        """Ping in the background, so that a probe of `/readyz` costs the store nothing."""
        for pings in itertools.count():
            if self._store_up and pings % PINGS_PER_CLOCK_CHECK == 0:
                await self._check_clock()
            await asyncio.sleep(PING_EVERY_SECONDS)
            await self.ping_store()

    async def ping_store(self) -> bool:
        """Whether a move can be stored. Only a change is logged."""
        try:
            async with asyncio.timeout(PING_SECONDS):
                await self._store.ping()
        except (StoreDown, TimeoutError) as error:
            if self._store_up is not False:
                cause = str(error) or f"No answer in {PING_SECONDS:g} s."
                log.error("The store is down; games wait until it is back", cause=cause)
            self._store_up = False
        else:
            if not self._store_up:
                log.info("The store is up")
            self._store_up = True
        return self._store_up

    async def _check_clock(self) -> None:
        """Warn once each time that the clock goes wrong."""
        with suppress(StoreDown):  # the next ping reports it
            warning = await clock_warning(self._store)
            if warning and not self._clock_is_wrong:
                log.warning(f"{warning.text} {warning.remedy}")
            self._clock_is_wrong = warning is not None
