"""The table of kinds, and reading stored bytes as one of them."""

import msgspec

from bot.records.ban import Ban
from bot.records.daily import DailyDeal, DailyRun, DailyScore, DailyShare
from bot.records.damaged import DamagedCopy
from bot.records.erasure import Erasure
from bot.records.installation import Installation
from bot.records.match import Match
from bot.records.month import MonthStats
from bot.records.nudge import Nudge
from bot.records.presence import Presence, Removal
from bot.records.profile import Profile
from bot.records.purse import Purse
from bot.records.record import Record
from bot.records.rivalry import Rivalry
from bot.records.seating import Seating
from bot.records.settings import SettingOverrides
from bot.records.stats import Stats
from bot.records.tournament import Tournament
from bot.records.upgrade import Upgrade
from bot.records.wager import Wager

KINDS: dict[str, type[Record]] = {
    kind.KIND: kind
    for kind in (
        Ban,
        DailyDeal,
        DailyRun,
        DailyScore,
        DailyShare,
        DamagedCopy,
        Erasure,
        Installation,
        Match,
        MonthStats,
        Nudge,
        Presence,
        Profile,
        Purse,
        Removal,
        Rivalry,
        Seating,
        SettingOverrides,
        Stats,
        Tournament,
        Upgrade,
        Wager,
    )
}

_UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError)


class DamagedRecord(Exception):
    """Stored bytes that are no record of their kind."""


class NewerFormat(Exception):
    """A record that a later version of the bot wrote, and that this one must leave alone."""


class _Versioned(msgspec.Struct):
    v: int


def kind_of(key: str) -> type[Record]:
    try:
        return KINDS[key.partition(":")[0]]
    except KeyError:
        raise NewerFormat(f"{key} is a kind of record that this version does not know") from None


def decode(key: str, data: bytes) -> Record:
    kind = kind_of(key)
    try:
        record = msgspec.json.decode(data, type=kind)
    except _UNREADABLE as error:
        record = _from_another_version(key, data, kind, error)
    if record.key != key:
        raise DamagedRecord(f"{key} is damaged: it holds another record")
    return record


def _from_another_version(key: str, data: bytes, kind: type[Record], fault: Exception) -> Record:
    current = kind.__struct_config__.tag
    assert isinstance(current, int)
    try:
        version = msgspec.json.decode(data, type=_Versioned).v
        if version > current:
            raise NewerFormat(f"{key} was stored by a newer version of warbot")
        if 1 <= version < current:
            fields = msgspec.json.decode(data) | {"v": current}
            kind.migrate(fields, version)
            return msgspec.json.decode(msgspec.json.encode(fields), type=kind)
    except (*_UNREADABLE, LookupError, TypeError) as error:
        fault = error
    raise DamagedRecord(f"{key} is damaged: {fault}")
