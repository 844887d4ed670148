"""All that the adapter holds for one workspace. Slack's tokens and rate limits are each workspace's own."""

from collections.abc import Callable
from typing import Protocol

from adapters.slack.api import SlackApi
from adapters.slack.delivery import Delivery
from adapters.slack.handle import Handle
from adapters.slack.tokens import Identity
from adapters.slack.users import Users
from bot.chat import ChatAdapter, Core, Link, Time, View, translatable


class SlackSide(ChatAdapter):
    """What the core reads alike from the whole adapter and from one workspace."""

    extra_spans = frozenset({Time, Link})
    knows_every_member = True
    access_help = translatable(
        "Invite the bot to this channel with /invite @War, and let it post if posting here is restricted. "
        "It cannot be added to a direct message."
    )

    def message_of(self, handle: str) -> str:
        return Handle.parse(handle).ts


class Workspace(SlackSide):
    """The adapter for one community. It has no connection of its own to run or stop."""

    def __init__(self, identity: Identity, delivery: Delivery, users: Users) -> None:
        self.team = identity.team
        self.delivery = delivery
        self.users = users
        self._bot = identity.bot

    @property
    def ready(self) -> bool:
        return True

    @property
    def bot_id(self) -> str:
        return self._bot

    async def run(self, core: Core) -> None:
        pass

    async def stop(self) -> None:
        pass

    async def post(self, channel: str, view: View) -> str:
        return str(await self.delivery.post(channel, view))

    async def post_under(self, channel: str, handle: str, title: str, view: View) -> str:
        return str(await self.delivery.post(channel, view, thread=Handle.parse(handle).ts if handle else ""))

    async def edit(self, handle: str, view: View) -> None:
        await self.delivery.edit(Handle.parse(handle), view)


OpenWorkspace = Callable[[Identity, SlackApi], Workspace]


class Workspaces(Protocol):
    """Where the bot is installed: in the one workspace of its token, or in any that has added it."""

    @property
    def only(self) -> Workspace | None:
        """The workspace, where there can be no other."""

    async def start(self) -> None:
        """Wait until requests can be served. Raises `SettingError`."""

    async def watch(self) -> None:
        """Look out for dead tokens until it is cancelled."""

    async def check_tokens(self) -> object:
        """Look for them now."""

    async def find(self, team: str) -> Workspace | None:
        """The workspace that serves a request from `team`. It may raise whatever the store does."""

    async def uninstalled(self, team: str, at: float) -> None:
        """Slack says that the app was removed, at this time by Slack's clock."""

    def tokens(self) -> list[str]:
        """The bot tokens that this process has read."""
