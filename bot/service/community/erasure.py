"""Carries out an `Erasure`: of a member, their seats, some results, or a whole community."""

from collections.abc import Awaitable
from functools import partial
from typing import Protocol

from bot.records import KINDS, Board, Contest, DamagedCopy, DamagedRecord, Erasure, NewerFormat, Scope, Seating, decode
from bot.records.record import CommunityRecord, Record
from bot.service.core.context import Context, Work
from bot.service.play import contests

TAKEN_OVER_AFTER = 30  # seconds, by the timers of any process
BATCH = 200


class Apply(Protocol):
    """Commits `work`, which needs the records at `keys`, and shows what it changed."""

    def __call__(self, community: str, work: Work, *keys: str) -> Awaitable[None]: ...


async def begin(context: Context, erasure: Erasure) -> None:
    """Store it, to be carried out after this commit. Its timer does the same, should this process die."""
    erasure.deadline = context.after(TAKEN_OVER_AFTER)
    context.put(erasure)
    context.erasure, context.even_if_full = erasure, True


async def carry_out(context: Context, apply: Apply) -> None:
    """Play goes on meanwhile, and leaving a game writes a result. So it searches until a pass finds nothing."""
    erasure = context.erasure
    assert erasure
    while await context.peek_afresh(Erasure, erasure.id):
        keys = [key async for key, data in context.scan() if covers(erasure, key, data)]
        size = 1 if erasure.member else BATCH  # a live game is too busy to share a commit
        for start in range(0, len(keys), size):
            batch = keys[start : start + size]
            await apply(context.community, partial(_erase, erasure=erasure, keys=batch), erasure.key, *batch)
        if not keys or erasure.scope is Scope.RESULTS:  # results that come after a reset are to stay
            await apply(context.community, partial(_erase, erasure=erasure, keys=[]), erasure.key)


def covers(erasure: Erasure, key: str, data: bytes) -> bool:
    """Raise `NewerFormat` for a record that may be covered, and that only a later version can judge."""
    if erasure.scope is Scope.COMMUNITY:
        return key != erasure.key
    try:
        record = decode(key, data)
    except DamagedRecord:
        record = DamagedCopy.of(key, data)
    except NewerFormat:
        if _covers_unreadable(erasure, DamagedCopy.of(key, data)):
            raise
        return False
    if isinstance(record, DamagedCopy):
        return _covers_unreadable(erasure, record)
    if erasure.scope is Scope.SEATS:
        return isinstance(record, Contest) and contests.holds(record, erasure.member)
    return _covers_kind(erasure, type(record)) and (not erasure.member or erasure.member in record.members)


def _covers_unreadable(erasure: Erasure, copy: DamagedCopy) -> bool:
    kind = KINDS.get(copy.original.partition(":")[0])
    may_cover = _covers_kind(erasure, kind) if kind else erasure.scope is Scope.MEMBER
    return may_cover and (not erasure.member or copy.may_name(erasure.member))


def _covers_kind(erasure: Erasure, kind: type[Record]) -> bool:
    if erasure.scope is Scope.MEMBER:
        return not issubclass(kind, CommunityRecord)
    return erasure.scope is Scope.RESULTS and kind.CLEARED_BY_RESET


async def _erase(context: Context, erasure: Erasure, keys: list[str]) -> None:
    """With no keys left, the erasure itself goes."""
    context.even_if_full = True
    if not await context.get(Erasure, erasure.id):  # another process has finished it, or the bot is back
        return
    for key in keys:
        if erasure.scope is Scope.MEMBER:
            await _forget(context, key, erasure.member)
        elif erasure.scope is not Scope.SEATS:
            await context.erase(key)
        elif isinstance(contest := await context.get_key(key), Contest):
            await contests.take_out(context, contest, erasure.member)
    if not keys and erasure.scope is Scope.MEMBER:
        await context.clear_index(Seating.index_of(erasure.member))
    if not keys:
        context.delete(erasure.key)


async def _forget(context: Context, key: str, member: str) -> None:
    record = await context.get_key(key)
    if record is None or isinstance(record, DamagedCopy):  # their part of it cannot be taken out
        await context.erase(key)
        return
    if isinstance(record, Contest):
        await contests.take_out(context, record, member)
    if member not in record.members:
        return
    if not (rest := record.without(member)):
        context.delete(key)
    elif isinstance(rest, Board) and not rest.is_over:
        context.show(rest)
    else:
        context.put(rest)
