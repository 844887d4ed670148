"""What makes any store unfit for a bot, whichever back end it is."""

from bot.chat import Finding, Verdict
from bot.store.interface import Change, Store, StoreDown

CLOCK_TOLERANCE_SECONDS = 5.0

# An import keeps its file's checksum here from its first write to its last.
OWN_COMMUNITY = "warbot:store"
IMPORT_KEY = "unfinished-import"


async def unfinished_import(store: Store) -> bytes | None:
    (checksum,) = await store.read(OWN_COMMUNITY, [IMPORT_KEY])
    return checksum


async def require_whole(store: Store) -> None:
    """Raise `StoreDown` if the store holds only part of an export."""
    if await unfinished_import(store):
        raise StoreDown(
            "An import into this store has not finished.", "Run `warbot import` again with the same file to finish it."
        )


async def require_ready(store: Store) -> None:
    """Raise `StoreDown` unless the store answers, is whole and accepts commits."""
    await store.ping()
    await require_whole(store)
    await store.commit(OWN_COMMUNITY, [Change(IMPORT_KEY, None, None)])


async def clock_warning(store: Store) -> Finding | None:
    """Deadlines go by each host's own clock. The store's is the one that all of them can compare with."""
    offset = await store.clock_offset()
    if abs(offset) <= CLOCK_TOLERANCE_SECONDS:
        return None
    return Finding(
        Verdict.WARNING,
        f"This host's clock is {abs(offset):,.0f} s {'ahead of' if offset > 0 else 'behind'} the store's. "
        "A bot whose clock is wrong ends turns and invitations too early or too late.",
        "Turn on time synchronisation (NTP) on both machines.",
    )
