"""The stored formats. Each record is one line of JSON whose `v` is its format version."""

import msgspec

from bot.records.boards import Bout, Closing, Match, Mode, Player, Tournament, Unranked, Wager
from bot.records.community import SINGLE_ID, Profile, Purse, Removal, Rivalry, Seating, SettingOverrides, Stats
from bot.records.record import FORMAT_VERSION, Board, Record, live_queue, queues

__all__ = [
    "FORMAT_VERSION",
    "SINGLE_ID",
    "Board",
    "Bout",
    "Closing",
    "DamagedRecord",
    "Match",
    "Mode",
    "NewerFormat",
    "Player",
    "Profile",
    "Purse",
    "Record",
    "Removal",
    "Rivalry",
    "Seating",
    "SettingOverrides",
    "Stats",
    "Tournament",
    "Unranked",
    "Wager",
    "decode",
    "kind_of",
    "live_queue",
    "queues",
]

_KINDS: dict[str, type[Record]] = {
    kind.KIND: kind
    for kind in (Match, Tournament, Wager, SettingOverrides, Removal, Seating, Profile, Stats, Rivalry, Purse)
}


class DamagedRecord(Exception):
    """Stored bytes that are no record of their kind."""


class NewerFormat(Exception):
    """A record that a later version of the bot wrote, and that this one must leave alone."""


class _Versioned(msgspec.Struct):
    v: int


def kind_of(key: str) -> type[Record]:
    try:
        return _KINDS[key.partition(":")[0]]
    except KeyError:
        raise NewerFormat(f"{key} is a kind of record that this version does not know") from None


def decode(key: str, data: bytes) -> Record:
    kind = kind_of(key)
    try:
        record = msgspec.json.decode(data, type=kind)
    except ValueError as error:
        if _version(data) > FORMAT_VERSION:
            raise NewerFormat(f"{key} was stored by a newer version of warbot") from None
        raise DamagedRecord(f"{key} is damaged: {error}") from None
    if record.key != key:
        raise DamagedRecord(f"{key} is damaged: it holds another record")
    return record


def _version(data: bytes) -> int:
    try:
        return msgspec.json.decode(data, type=_Versioned).v
    except ValueError:
        return 0
