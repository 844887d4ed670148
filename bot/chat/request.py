"""What a member did, in words that no platform owns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.chat.view import Mention


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    is_bot: bool = False
    has_left: bool = False  # no longer in the community, or their account is deactivated


@dataclass(frozen=True, slots=True)
class Invocation:
    """A command whose options the platform has already told apart. A member's option holds their id."""

    command: str
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Typed:
    """The free text after `/war`, with the platform's markup taken off. A channel is written `<#id>`."""

    parts: tuple[str | Mention, ...]


@dataclass(frozen=True, slots=True)
class Press:
    button: str  # the id of a `Button`, as it came back
    handle: str = ""  # how to edit the pressed message later; empty when that message is private


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    id: str  # the same each time that the platform delivers this request
    community: str  # the server or workspace, by the platform's id for it
    channel: str
    member: str
    action: Invocation | Typed | Press
    name: str = ""  # the member's display name, where the platform sends it along
    parent_channel: str = ""  # the channel that holds `channel`, when that is a thread
    has_bot: bool = True  # false where the bot is no member, and can post or edit only in answer to a request
    is_direct: bool = False  # a direct or group message
    may_post: bool = True  # false where the platform makes every answer private
    locale: str = ""  # the member's language, as the platform names it: de, pt-BR, es-419
