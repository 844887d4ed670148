"""An interaction as Discord sends it, and the request that it makes."""

from collections.abc import Sequence

from msgspec import Struct

from adapters.discord.layout import EPHEMERAL
from adapters.discord.messages import handle_of
from adapters.discord.permissions import ADMINISTRATOR, MANAGE_SERVER
from bot.chat import Invocation, Member, Press, Request

COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4
SUBCOMMAND, GROUP = 1, 2
_THREADS = {10, 11, 12}


class _User(Struct, frozen=True):
    id: str
    username: str
    global_name: str | None = None
    bot: bool = False

    def known_as(self, nick: str | None) -> Member:
        return Member(self.id, nick or self.global_name or self.username, self.bot)


class _Named(Struct, frozen=True):
    nick: str | None = None


class _Asker(Struct, frozen=True):
    user: _User
    permissions: str = "0"
    nick: str | None = None


class _Resolved(Struct, frozen=True):
    users: dict[str, _User] = {}
    members: dict[str, _Named] = {}


class GivenOption(Struct, frozen=True):
    name: str
    type: int
    value: str | int | float = ""
    focused: bool = False
    options: Sequence["GivenOption"] = ()


class _Data(Struct, frozen=True):
    custom_id: str = ""
    options: Sequence[GivenOption] = ()
    resolved: _Resolved | None = None


class _Channel(Struct, frozen=True):
    type: int = 0
    parent_id: str | None = None  # a thread's channel, or a channel's category


class _Message(Struct, frozen=True):
    id: str
    flags: int = 0


class Interaction(Struct, frozen=True):
    """Only the fields that are used. One from outside a server does not fit, and /war is not offered there."""

    id: str
    application_id: str
    token: str
    type: int
    guild_id: str
    channel_id: str
    member: _Asker
    data: _Data
    app_permissions: str = "0"
    channel: _Channel | None = None
    message: _Message | None = None

    @property
    def permissions(self) -> int:
        """The bot's, in this channel."""
        return int(self.app_permissions)

    @property
    def by_admin(self) -> bool:
        return bool(int(self.member.permissions) & (MANAGE_SERVER | ADMINISTRATOR))

    @property
    def handle(self) -> str:
        """Of the pressed message, when that is public."""
        if self.message is None or self.message.flags & EPHEMERAL:
            return ""
        return handle_of(self.channel_id, self.message.id, self.permissions)

    def find(self, member: str) -> Member | None:
        """The member who asks, or one whom the command names."""
        if member == self.member.user.id:
            return self.member.user.known_as(self.member.nick)
        resolved = self.data.resolved or _Resolved()
        user = resolved.users.get(member)
        return user.known_as(resolved.members.get(member, _Named()).nick) if user else None

    def command(self) -> tuple[str, Sequence[GivenOption]]:
        """The words after /war, and the options given to them."""
        words, options = [], self.data.options
        while options and options[0].type in (SUBCOMMAND, GROUP):
            words.append(options[0].name)
            options = options[0].options
        return " ".join(words), options

    def request(self) -> Request:
        action: Press | Invocation
        if self.type == PRESS:
            action = Press(self.data.custom_id, self.handle)
        else:
            name, options = self.command()
            action = Invocation(name, {option.name: str(option.value) for option in options})
        parent = self.channel.parent_id if self.channel and self.channel.type in _THREADS else None
        asker = self.member.user.known_as(self.member.nick)
        return Request(
            id=self.id,
            community=self.guild_id,
            channel=self.channel_id,
            member=asker.id,
            action=action,
            name=asker.name,
            parent_channel=parent or "",
        )
