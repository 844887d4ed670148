"""The two sides of the boundary between a chat platform and the core.

A *handle* is a short string, opaque to the core, that lets any process edit a message later. The core stores it
with the game, and exports hold it, so it must name no member and show no credential.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from bot.chat.picture import Picture
from bot.chat.request import Member, Request
from bot.chat.view import Phrase, View

if TYPE_CHECKING:
    from aiohttp.web import RouteDef


class Undeliverable(Exception):
    """The platform will not take this message, and asking again will not help."""


class RetryLater(Exception):
    """The platform is busy or failing. The core waits, then sends whatever is newest by then."""

    def __init__(self, seconds: float = 1.0) -> None:
        super().__init__(f"retry in {seconds:g} s")
        self.seconds = seconds


class Reply(Protocol):
    """The ways to answer one request. The core may use several, in any order, or none for a repeated delivery.

    The adapter acknowledges the request in time whatever the core is doing. Sending raises `Undeliverable` or
    `RetryLater`, never an error of the platform's library.
    """

    async def tell(self, view: View) -> None:
        """Show `view` to the asking member alone. It replaces the pressed message if that was private too."""

    async def post(self, view: View) -> str:
        """Post `view` in the channel as a new message, and return its handle."""

    async def update(self, view: View) -> None:
        """Replace the public message that was pressed."""

    async def member(self, member: str) -> Member:
        """Look up the asking member, or one whom the command names."""

    async def is_admin(self) -> bool:
        """Whether the platform lets the asking member manage the community, at this moment."""


class Core(Protocol):
    """What an adapter may call."""

    async def handle(self, request: Request, reply: Reply) -> None:
        """Carry out a request and answer it. It raises nothing."""

    async def draw(self, picture: Picture) -> bytes | None:
        """The picture as a PNG, or None when it cannot be drawn."""

    async def home(self, community: str, member: str, locale: str = "") -> View:
        """A page of the member's own: how to start, their record and the leaderboard. It has no buttons."""

    def translations(self, text: str, locales: Iterable[str]) -> Mapping[str, str]:
        """A text of the command table, or one marked `translatable`, in those of `locales` that the bot speaks.

        The locale "" stands for the host's language.
        """

    def phrase(self, which: Phrase) -> str:
        """Words to show outside any view."""

    async def added_to(self, community: str) -> None:
        """The bot is in `community`: keep its data, and note that it was seen there."""

    async def removed_from(self, community: str) -> None:
        """The bot was removed from `community`: delete its data, unless the bot is soon added again."""

    async def missing_from(self, community: str) -> None:
        """The bot is not in `community`, and may never have been. It counts as removed only if it was seen there."""

    async def installation(self, community: str) -> str | None:
        """What `keep_installation` was last given."""

    async def keep_installation(self, community: str, encrypted: str | None) -> None:
        """Store one value that any process needs to serve `community`, or delete it. Exports hold it, so encrypt it."""

    def communities(self) -> AsyncIterator[str]:
        """Every community of this platform for which something is stored."""


class ChatAdapter(ABC):
    """A connection to one platform. It translates and delivers, and holds no rule, wording or game."""

    timed: bool = True  # whether games here have timers
    knows_every_member: bool = False  # whether `Reply.member` also finds those whom a request does not name
    shows_tips: bool = True  # they name `/war` commands
    shows_pictures: bool = True  # when false, no view is given one
    shows_last_picture: bool = False  # then the end of a game or tournament has one all the same
    extra_spans: frozenset[type] = frozenset()  # of `Time` and `Link`; the others reach it as their text
    access_help: str = ""  # how an admin lets the bot post in a channel by itself

    @property
    @abstractmethod
    def ready(self) -> bool:
        """Whether requests can reach the bot right now."""

    @property
    @abstractmethod
    def bot_id(self) -> str:
        """The bot's own member id, known from the first moment that it is ready."""

    def routes(self) -> "Sequence[RouteDef]":
        """HTTP routes to serve on `PORT`. They are asked for before `run`."""
        return ()

    async def for_community(self, community: str) -> "ChatAdapter":
        """The adapter whose `bot_id`, `post`, `post_under` and `edit` serve that community.

        Raise `Undeliverable` if it has no way into it.
        """
        return self

    def message_of(self, handle: str) -> str:
        """The part that all handles of one message share; empty when the handle does not tell."""
        return handle

    @abstractmethod
    async def run(self, core: Core) -> None:
        """Connect, and hand requests to `core` until `stop`. Raise `SettingError` when a token is refused."""

    @abstractmethod
    async def stop(self) -> None:
        """Take no more requests, finish those under way, disconnect, and so make `run` return."""

    @abstractmethod
    async def post(self, channel: str, view: View) -> str:
        """Post a message that no request asked for, and return its handle."""

    async def post_under(self, channel: str, handle: str, title: str, view: View) -> str:
        """`post`, but where the bot may, in a thread under the message `handle`. A new thread is named `title`."""
        return await self.post(channel, view)

    @abstractmethod
    async def edit(self, handle: str, view: View) -> None:
        """Replace a message with no press on it to answer. An edit notifies nobody."""
