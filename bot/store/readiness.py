"""What makes any store unfit for a bot, whichever back end it is."""

from bot.store.interface import Change, Store, StoreDown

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
