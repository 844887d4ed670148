"""Whether Redis is set up to keep what it is given, as far as it will say."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import ResponseError

from bot.chat import Finding, Verdict
from bot.store.redis.address import Client

ServerSettings = Mapping[str, Any]  # one server's INFO fields and settings, without those that it keeps to itself

_QUESTIONS = (("INFO", "persistence"), ("INFO", "memory"), ("CONFIG GET", "appendfsync"), ("CONFIG GET", "save"))
_PERSIST = "Set `appendonly yes` and `appendfsync always`, or choose a plan that persists."
_KEEP = "Set `maxmemory-policy noeviction`."
_NEARLY_FULL = 0.9


async def read_settings(client: Client) -> list[ServerSettings]:
    if isinstance(client, RedisCluster):
        return [await _ask(partial(client.execute_command, target_nodes=node)) for node in client.get_primaries()]
    return [await _ask(client.execute_command)]


async def _ask(execute: Callable[..., Awaitable[Any]]) -> ServerSettings:
    server: dict[str, Any] = {}
    for question in _QUESTIONS:
        with suppress(ResponseError):  # hosted services often turn these commands off
            server |= await execute(*question)
    return server


def findings_about(servers: Sequence[ServerSettings]) -> list[Finding]:
    """A cluster is as safe as its worst node."""
    severity = [Verdict.OK, Verdict.WARNING, Verdict.PROBLEM]
    return [
        max(map(aspect, servers), key=lambda finding: severity.index(finding.verdict))
        for aspect in (_persistence, _eviction)
    ]


def _persistence(server: ServerSettings) -> Finding:
    if server.get("aof_enabled"):
        match server.get("appendfsync"):
            case "always":
                return Finding(Verdict.OK, "Redis writes each move to disk before it answers.")
            case None:
                text = "Redis persists, but does not say how soon: a crash may lose the last moves."
                return Finding(Verdict.WARNING, text, "Ask your provider how often it writes to disk.")
            case _:
                text = "Redis persists, but answers before a move is on disk: a crash may lose the last moves."
                return Finding(Verdict.WARNING, text, "Set `appendfsync always`.")
    if "aof_enabled" not in server:
        text = "Cannot tell whether Redis persists: it does not show its settings."
        return Finding(Verdict.WARNING, text, "Check with your provider that this plan keeps data over a restart.")
    match server.get("save"):
        case None:
            text = "Redis keeps no append-only file: a crash loses every move since its last snapshot, if it makes any."
        case "":
            text = "Redis does not persist: a restart loses every game and record."
        case _:
            text = "Redis persists only by snapshots: a crash loses every move since the last one."
    return Finding(Verdict.PROBLEM, text, _PERSIST)


def _eviction(server: ServerSettings) -> Finding:
    policy, limit = server.get("maxmemory_policy"), server.get("maxmemory")
    if policy is None:
        text = "Cannot tell whether Redis evicts: it does not show its policy."
        return Finding(Verdict.WARNING, text, "Check with your provider that the eviction policy is noeviction.")
    if policy.startswith("allkeys") or policy == "optimistic-volatile":  # Upstash's, which goes on to every key
        if limit == 0:
            return Finding(Verdict.WARNING, f"Redis will evict games once it has a memory limit ({policy}).", _KEEP)
        return Finding(Verdict.PROBLEM, f"Redis evicts games when its memory is full ({policy}).", _KEEP)
    if policy != "noeviction" and not policy.startswith("volatile-"):
        return Finding(
            Verdict.WARNING, f"Redis has an unknown eviction policy, which may evict games ({policy}).", _KEEP
        )
    if limit and server.get("used_memory", 0) > limit * _NEARLY_FULL:
        text = f"Redis has used {server['used_memory'] / limit:.0%} of its memory, and refuses moves when it is full."
        return Finding(Verdict.WARNING, text, "Raise its maxmemory, or move to a larger plan.")
    return Finding(Verdict.OK, f"Redis never evicts a game ({policy}).")
