"""Calls to Redis that take turns on a few connections, are resent when one drops, and give up in time."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from redis import exceptions as errors
from redis.asyncio import RedisCluster

from bot.store.interface import StoreDown
from bot.store.redis import layout
from bot.store.redis.address import Address, Client
from bot.store.redis.diagnosis import explain

T = TypeVar("T")

MAX_CONNECTIONS = 8  # two processes overlap in a deploy, and small plans allow 20 connections

# Shares of a call's time-out.
FIRST_TRY = 0.4  # a connection that went dead in silence must leave time to try a new one
NODE_WAIT = 0.3  # for one node of a cluster
CLOSE_WAIT = 0.025  # closing TLS waits for an answer, which a dead connection never gives
LAST_PAUSE = 0.05  # before the second resend

_FAILURES = (errors.RedisError, errors.RedisClusterException, OSError)
_WORTH_RESENDING = (
    errors.ConnectionError,
    errors.TimeoutError,
    errors.ReadOnlyError,  # after a failover, a new connection leads to the new primary
    errors.ClusterError,
    errors.RedisClusterException,
    OSError,  # includes TimeoutError
)


@dataclass(slots=True)
class Sender:
    """The right to one connection. Its name and count tell a resent call from a new one."""

    name: str = field(default_factory=lambda: secrets.token_hex(8))
    calls: int = 0


class RetryingClient:
    def __init__(self, address: Address, *, cluster: bool, tls_verify: bool, timeout: float) -> None:
        self._address = address
        self._client = address.client(cluster=cluster, tls_verify=tls_verify, node_timeout=timeout * NODE_WAIT)
        self._timeout = timeout
        self._senders = [Sender() for _ in range(MAX_CONNECTIONS)]
        self._turns = asyncio.Semaphore(MAX_CONNECTIONS)
        self._layout_checked = False

    async def command(self, *words: Any) -> Any:
        return await self.call(lambda client, _: client.execute_command(*words))

    async def pipeline(self, commands: Sequence[Sequence[Any]]) -> list[Any]:
        async def send(client: Client, _: Sender) -> list[Any]:
            batch = client.pipeline(transaction=False)
            for words in commands:
                batch.execute_command(*words)
            return await batch.execute()

        return await self.call(send)

    async def call(self, send: Callable[[Client, Sender], Awaitable[T]]) -> T:
        """`send` may run more than once. The library closes a connection whose call is cut short, reply and all."""
        give_up = asyncio.get_running_loop().time() + self._timeout
        try:
            sender = await self._take_sender(give_up)
            try:
                return await self._send_with_retries(send, sender, give_up)
            finally:
                self._senders.append(sender)
                self._turns.release()
        except _FAILURES as error:
            self._layout_checked = False
            raise explain(error, self._address) from None

    async def close(self) -> None:
        with suppress(*_FAILURES):
            async with asyncio.timeout(self._timeout * FIRST_TRY):
                await self._client.aclose()

    async def _take_sender(self, give_up: float) -> Sender:
        # A timer is a fair part of what a call costs, so none is set where there is no wait.
        async with asyncio.timeout_at(give_up) if self._turns.locked() else nullcontext():
            await self._turns.acquire()
        sender = self._senders.pop()
        sender.calls += 1
        return sender

    async def _send_with_retries(
        self, send: Callable[[Client, Sender], Awaitable[T]], sender: Sender, give_up: float
    ) -> T:
        with suppress(*_WORTH_RESENDING):
            async with asyncio.timeout_at(min(give_up, asyncio.get_running_loop().time() + self._timeout * FIRST_TRY)):
                return await self._try(send, sender)
        async with asyncio.timeout_at(give_up):
            await asyncio.sleep(0)  # where the time is already up, this is as far as it gets
            await self._drop_connections()
            with suppress(*_WORTH_RESENDING):
                return await self._try(send, sender)
            await asyncio.sleep(self._timeout * LAST_PAUSE)
            return await self._try(send, sender)

    async def _drop_connections(self) -> None:
        """What killed one has probably killed all, and if it did so in silence, each would cost a later call a wait."""
        with suppress(*_FAILURES):
            async with asyncio.timeout(self._timeout * CLOSE_WAIT):
                if isinstance(self._client, RedisCluster):
                    await asyncio.gather(*(node.disconnect_free_connections() for node in self._client.get_nodes()))
                else:
                    await self._client.connection_pool.update_active_connections_for_reconnect()  # type: ignore[no-untyped-call]
                    await self._client.connection_pool.disconnect(inuse_connections=False)

    async def _try(self, send: Callable[[Client, Sender], Awaitable[T]], sender: Sender) -> T:
        if not self._layout_checked:
            if await self._client.get(layout.VERSION_KEY) not in (None, b"%d" % layout.VERSION):
                raise StoreDown(f"Redis at {self._address} was laid out by a newer warbot.", "Upgrade warbot.")
            self._layout_checked = True
        return await send(self._client, sender)
