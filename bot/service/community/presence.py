"""When a community's data goes: a week after the bot is removed, or after half a year unused without the bot."""

from bot.records import SINGLE_ID, Erasure, Installation, Presence, Removal, Scope
from bot.service.community import erasure
from bot.service.core.context import DAY, Context

AFTER_REMOVAL = 7 * DAY
AFTER_LAST_USE = 180 * DAY
KEYS = [kind.key_of(SINGLE_ID) for kind in (Presence, Removal, Erasure)]


async def note_added(context: Context) -> None:
    context.even_if_full = True  # or the data of a community in use would go
    await _delete(context, Removal, Erasure)
    if not await context.get(Presence, SINGLE_ID):
        context.put(Presence(id=SINGLE_ID))


async def note_removed(context: Context) -> None:
    """Hearing of it again never puts the deletion off."""
    removal = await context.get(Removal, SINGLE_ID)
    if not removal or removal.deadline > context.after(AFTER_REMOVAL):
        await _set_deadline(context, AFTER_REMOVAL)


async def note_missing(context: Context) -> None:
    if await context.get(Presence, SINGLE_ID):
        await note_removed(context)
    elif not await context.get(Removal, SINGLE_ID) and not await context.get(Erasure, SINGLE_ID):
        await _set_deadline(context, AFTER_LAST_USE)


async def note_use(context: Context) -> None:
    """A request came from where the bot is no member. With a day in hand, that is written at most once a day."""
    removal = await context.get(Removal, SINGLE_ID)
    if not removal or removal.deadline < context.after(AFTER_LAST_USE):
        await _delete(context, Erasure)
        await _set_deadline(context, AFTER_LAST_USE + DAY)


async def keep_installation(context: Context, encrypted: str | None) -> None:
    context.even_if_full = True
    key = Installation.key_of(SINGLE_ID)
    await context.erase(key)  # a token is never copied, even from a damaged record
    if encrypted is not None:
        context.put(Installation(id=SINGLE_ID, encrypted=encrypted))


async def on_deadline(context: Context, removal: Removal) -> None:
    # Version 1 took a Discord server that has only the bot's commands for one that had removed the bot.
    if removal.unconfirmed and context.platform == "discord":
        await _set_deadline(context, AFTER_LAST_USE - AFTER_REMOVAL)
        return
    context.delete(removal.key)
    await erasure.begin(context, await context.get_or_new(Erasure, SINGLE_ID, scope=Scope.COMMUNITY))


async def _set_deadline(context: Context, seconds: int) -> None:
    context.even_if_full = True
    await _delete(context, Presence)
    context.put(Removal(id=SINGLE_ID, deadline=context.after(seconds)))


async def _delete(context: Context, *kinds: type[Presence | Removal | Erasure]) -> None:
    for kind in kinds:
        if record := await context.get(kind, SINGLE_ID):
            context.delete(record.key)
