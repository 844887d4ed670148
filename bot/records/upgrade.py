"""A note that an upgrade of a community's records, named by the id, is done."""

from bot.records.record import CommunityRecord


class Upgrade(CommunityRecord, tag=1):
    KIND = "upgrade"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = False
