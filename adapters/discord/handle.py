"""How a message is found again. Handles are stored, so a field may be added at the end, but none may change."""

import re
from typing import NamedTuple, Self

import discord

NO_SERVER = "@me"  # as in the address of a direct message

_FORMAT = re.compile(r"([0-9]+)/([0-9]+)/([0-3])(?:/([0-9]+|@me)(?:/([\w=-]+))?)?", re.ASCII)


class Handle(NamedTuple):
    channel: int
    message: int
    rich: int  # the sum of Embed Links (1) and Attach Files (2)
    server: str = ""  # empty in format 1
    token: str = ""  # an interaction's, encrypted; only where the bot is not

    @classmethod
    def of(cls, server: str, channel: int, message: int, permissions: discord.Permissions, token: str = "") -> Self:
        return cls(channel, message, permissions.embed_links + 2 * permissions.attach_files, server, token)

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if not (found := _FORMAT.fullmatch(text)):
            return None
        channel, message, rich, server, token = found.groups("")
        return cls(int(channel), int(message), int(rich), server, token)

    def __str__(self) -> str:
        return f"{self.channel}/{self.message}/{self.rich}/{self.server}/{self.token}".rstrip("/")

    @property
    def permissions(self) -> discord.Permissions:
        return discord.Permissions(embed_links=bool(self.rich & 1), attach_files=bool(self.rich & 2))

    @property
    def url(self) -> str:
        """Empty when the server is not known."""
        return self.server and f"https://discord.com/channels/{self.server}/{self.channel}/{self.message}"


def message_of(handle: str) -> str:
    """It has the form of format 1's handles, which stored games hold for their retired boards."""
    found = Handle.parse(handle)
    return f"{found.channel}/{found.message}/3" if found else ""
