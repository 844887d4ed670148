"""The ways to answer one Slack command or press."""

from dataclasses import dataclass, field

from adapters.slack.api import Json
from adapters.slack.inbound import Interaction
from adapters.slack.users import Lookup
from adapters.slack.workspace import Workspace
from bot.chat import Member, Press, RetryLater, Undeliverable, View

_SLACKBOT = "USLACKBOT"  # whose `is_bot` is false
_UNKNOWN_NAME = "Guest"


@dataclass(slots=True)
class SlackReply:
    workspace: Workspace
    interaction: Interaction
    _lookups: dict[str, Lookup] = field(default_factory=dict)

    async def tell(self, view: View) -> None:
        asked = self.interaction
        on_private_message = isinstance(asked.action, Press) and asked.pressed is None
        await self.workspace.delivery.tell(
            asked.channel, asked.member, view, asked.response_url, asked.thread, replace=on_private_message
        )

    async def post(self, view: View) -> str:
        asked = self.interaction
        return str(
            await self.workspace.delivery.post(asked.channel, view, asked.member, asked.response_url, asked.thread)
        )

    async def update(self, view: View) -> None:
        if self.interaction.pressed is None:
            raise Undeliverable("no public message was pressed")
        await self.workspace.delivery.edit(self.interaction.pressed, view)

    async def member(self, member: str) -> Member:
        is_asker = member == self.interaction.member
        try:
            user = await self._user(member)
        except RetryLater:
            if not is_asker:
                raise
            user = {}  # the asker is no bot, and their username will do
        profile = user.get("profile", {})
        name = profile.get("display_name") or profile.get("real_name") or user.get("name")
        fallback = (self.interaction.username if is_asker else "") or _UNKNOWN_NAME
        is_bot = bool(user.get("is_bot")) or member == _SLACKBOT
        return Member(member, name or fallback, is_bot=is_bot, has_left=bool(user.get("deleted")))

    async def is_admin(self) -> bool:
        user = await self._user(self.interaction.member)
        # In a shared channel, someone may be the admin of another organisation's workspace.
        teams = (user.get("team_id"), *user.get("enterprise_user", {}).get("teams", ()))
        return self.workspace.team in teams and bool(user.get("is_admin") or user.get("is_owner"))

    async def locale(self) -> str:
        return await self.workspace.users.locale(self.interaction.member, self._lookups)

    async def _user(self, member: str) -> Json:
        return await self.workspace.users.user(member, self._lookups)
