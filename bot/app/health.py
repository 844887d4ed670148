"""Whether the store and the platforms can be reached, for `/readyz` and the log."""

import asyncio
from collections.abc import Mapping

import structlog

from bot.chat import ChatAdapter
from bot.store.interface import Store, StoreDown

log = structlog.get_logger()

# Together they bound how late a lost store is noticed.
PING_EVERY_SECONDS = 1.0
PING_SECONDS = 2.0


class Health:
    def __init__(self, store: Store, adapters: Mapping[str, ChatAdapter]) -> None:
        self._store = store
        self._adapters = adapters
        self._store_up: bool | None = None
        self.ended: set[str] = set()  # the platforms that are stopping, or have failed

    def parts(self) -> dict[str, bool]:
        """Whether the store and each platform is ready."""
        platforms = {name: adapter.ready and name not in self.ended for name, adapter in self._adapters.items()}
        return {"store": bool(self._store_up), **platforms}

    async def watch_store(self) -> None:
        """Ping in the background, so that a probe of `/readyz` costs the store nothing."""
        while True:
            await asyncio.sleep(PING_EVERY_SECONDS)
            await self.ping_store()

    async def ping_store(self) -> bool:
        """Whether the store answers. Only a change is logged."""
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
