"""What the host decides."""

from bot.chat.settings import CommunitySettings


class Defaults(CommunitySettings, frozen=True, kw_only=True):
    """Each community's settings until its admins change them, and those that only the host can."""

    presses_per_minute: int = 300
    host_language: str = "en"  # when no other is known
    admins: frozenset[str] = frozenset()  # in every server and workspace
