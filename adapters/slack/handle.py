"""What is stored with a game so that any process can edit its board."""

from typing import NamedTuple, Self

from bot.chat import Undeliverable

RESPONSE_URL_SECONDS = 30 * 60


class Handle(NamedTuple):
    """Stored as its fields with a space between them, less the empty ones at the end."""

    channel: str
    ts: str = ""  # unknown for a message posted through a response URL, until it is pressed
    response_url: str = ""  # of the newest press
    pressed_at: int = 0

    def __str__(self) -> str:
        return f"{self.channel} {self.ts} {self.response_url} {self.pressed_at or ''}".rstrip()

    @classmethod
    def parse(cls, stored: str) -> Self:
        match stored.split():
            case [channel]:
                return cls(channel)
            case [channel, ts]:
                return cls(channel, ts)
            case [channel, ts, response_url, pressed_at] if pressed_at.isdecimal():
                return cls(channel, ts, response_url, int(pressed_at))
        raise Undeliverable("not a handle of a Slack message")

    def has_live_url(self, now: float) -> bool:
        return bool(self.response_url) and now < self.pressed_at + RESPONSE_URL_SECONDS


def permalink(workspace_url: str, handle: str) -> str:
    """The message's address; empty when the handle or the workspace does not tell."""
    match handle.split():
        case [channel, ts, *_] if workspace_url:
            return f"{workspace_url.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}"
    return ""
