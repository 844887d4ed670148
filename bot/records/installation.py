"""What an adapter needs to serve a community that installed the bot for itself."""

from bot.records.record import CommunityRecord


class Installation(CommunityRecord, kw_only=True, tag=1):
    KIND = "installation"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = False

    encrypted: str  # by the adapter, which alone can read it
