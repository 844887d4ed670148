"""Fills a store in seconds, by copying what real play has left under other ids."""

import itertools
import re

import msgspec

from benchmarks.load_generator import Table
from bot.backup.destination import creation_of
from bot.records import Match, decode, kind_of
from bot.records.record import CommunityRecord
from bot.store import Entry

_CHANGES_AT_ONCE = 100


async def multiply(load, store, times):
    """Make the community `times` as large: its members, channels, records, deadlines, rankings and messages."""
    chat = load.chat
    community = f"{chat.platform}:{chat.community}"
    stored = [entry async for entry in store.scan(community)]
    records = [(key, data.decode()) for key, data in stored if not issubclass(kind_of(key), CommunityRecord)]
    games = [record.id for key, data in records if isinstance(record := decode(key, data.encode()), Match)]
    members, channels, tables = list(load.members), list(load.channels), list(load.tables)
    messages = list(chat.messages)
    old_ids = [*members, *map(chat.name_of, members), *channels, *games, *messages]
    pieces = re.split(f"({'|'.join(map(re.escape, old_ids))})", msgspec.json.encode((records, tables)).decode())
    new_games = (f"{number:08x}" for number in itertools.count())

    for copy in range(1, times):
        newcomers = load.newcomers(len(members))
        new_ids = [
            *newcomers,
            *map(chat.name_of, newcomers),
            *(load.new_channel() for _ in channels),
            *(next(new_games) for _ in games),
            *(f"{10_000 + copy}{id[5:]}" for id in messages),
        ]
        renamed = dict(zip(old_ids, new_ids, strict=True))
        text = "".join(map(renamed.get, pieces, pieces))
        new_records, new_tables = msgspec.json.decode(text, type=tuple[list[tuple[str, str]], list[Table]])
        await create(store, [Entry(community, key, data.encode()) for key, data in new_records])
        for table in new_tables:
            chat.show(table.board)
        load.tables += new_tables


async def create(store, entries):
    """Store new records of one community, with their deadlines and scores."""
    for first in range(0, len(entries), _CHANGES_AT_ONCE):
        changes = [creation_of(entry) for entry in entries[first : first + _CHANGES_AT_ONCE]]
        assert await store.commit(entries[0].community, changes)
