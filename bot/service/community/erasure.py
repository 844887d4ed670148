"""Deleting many of a community's records, a batch at a time."""

from collections.abc import Callable

from bot.records import SINGLE_ID, Removal
from bot.service.core.context import DAY, Context, Runtime

GRACE = 7 * DAY  # between the bot's removal and the deletion of a community's data
BATCH = 200


async def erase(runtime: Runtime, community: str, doomed: Callable[[str], bool], *, only_with: str = "") -> None:
    """Delete each record whose key is `doomed`, for as long as the removal `only_with`, if given, stands."""

    async def delete(keys: list[str]) -> None:
        async def work(context: Context) -> None:
            if not only_with or await context.get(Removal, only_with):
                for key in keys:
                    context.delete(key)

        await runtime.apply(community, work, *keys)

    batch: list[str] = []
    async for key, _ in runtime.store.scan(community):
        if doomed(key):
            batch.append(key)
        if len(batch) == BATCH:
            await delete(batch)
            batch = []
    await delete(batch)


async def note_removal(context: Context) -> None:
    if not await context.get(Removal, SINGLE_ID):
        context.put(Removal(id=SINGLE_ID, deadline=context.after(GRACE)))


async def cancel_removal(context: Context) -> None:
    if removal := await context.get(Removal, SINGLE_ID):
        context.delete(removal.key)


async def on_deadline(context: Context, removal: Removal) -> None:
    """The removal itself goes last, so that a crash half way is finished by the next sweep."""
    await erase(context.runtime, context.community, lambda key: key != removal.key, only_with=removal.id)
    context.delete(removal.key)
