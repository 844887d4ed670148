"""What each use of the core works with: a transaction that also knows the time, the settings and what to show."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from bot.chat import ChatAdapter, Reply, Request, View
from bot.records import SINGLE_ID, Board, Match, Mode, Player, Profile, Seating, SettingOverrides
from bot.service.core.settings import CommunitySettings
from bot.service.core.transaction import Transaction, transact
from bot.service.core.workers import Workers
from bot.service.delivery.painter import Painter
from bot.store.interface import Store
from bot.views.buttons import ButtonId, Verb

NO_BUTTON = ButtonId(Verb.CANCEL)
DAY = 24 * 3600
KEPT_FOR = 30 * DAY
REPAINT_AFTER = 4  # seconds in which whoever stored a change is expected to show it
POST_AFTER = 15  # longer, since posting twice does harm


@dataclass(frozen=True, slots=True)
class Runtime:
    adapter: ChatAdapter
    store: Store
    defaults: CommunitySettings
    clock: Callable[[], float]
    entropy: Callable[[int], bytes]
    workers: Workers
    painter: Painter

    async def apply(self, community: str, work: Callable[["Context"], Awaitable[None]], *keys: str) -> None:
        """Commit `work`, which needs the records at `keys`, and show what it changed."""
        await self.paint(community, await self.commit(community, work, *keys))

    async def commit(self, community: str, work: Callable[["Context"], Awaitable[None]], *keys: str) -> list[Board]:
        """Return the records whose messages are now out of date."""

        async def prepared(context: Context) -> None:
            await context.begin(*keys)
            await work(context)

        context = await transact(lambda: Context(self, community), prepared)
        return list(context.shown.values())

    async def paint(self, community: str, records: Iterable[Board]) -> None:
        await asyncio.gather(*(self._paint(community, record) for record in records))

    async def _paint(self, community: str, record: Board) -> None:
        if isinstance(record, Match) and record.mode is Mode.KNOCKOUT:
            await self.painter.post_or_edit(community, record)
        else:
            await self.painter.edit(community, record)


class Context(Transaction):
    """Work done in a context may run several times, so it must leave every effect to the commit."""

    def __init__(self, runtime: Runtime, community: str) -> None:
        super().__init__(runtime.store, community)
        self.runtime = runtime
        self.now = runtime.clock()
        self.settings = runtime.defaults
        self.shown: dict[str, Board] = {}

    async def begin(self, *keys: str) -> None:
        await self.fetch(SettingOverrides.key_of(SINGLE_ID), *keys)
        self.settings = self.settings.under(await self.peek(SettingOverrides, SINGLE_ID))

    @property
    def today(self) -> int:
        return int(self.now // DAY)

    def after(self, seconds: int) -> int:
        return math.ceil(self.now + seconds)

    def timer(self, seconds: int) -> int:
        """A game's deadline, or none where games have no timers."""
        return self.after(seconds) if self.runtime.adapter.timed else 0

    def new_id(self) -> str:
        return self.runtime.entropy(4).hex()

    def show(self, record: Board) -> None:
        """Store a change that the record's message must come to show."""
        if record.key not in self.shown:
            record.revision += 1
        if record.is_over:
            record.deadline = self.after(KEPT_FOR)
        record.repaint_at = self.after(REPAINT_AFTER if record.handle else POST_AFTER)
        self.shown[record.key] = record
        self.put(record)


class Delivery(Enum):
    """How a request's board gets to show it."""

    UPDATE = auto()  # through the press on it
    EDIT = auto()  # through its handle, for a command or a press elsewhere
    REDIRECT = auto()  # the same, for a press on the message that it has moved from
    POST = auto()


class RequestContext(Context):
    """The context of a member's request, and what they will be answered."""

    def __init__(self, runtime: Runtime, community: str, request: Request, reply: Reply) -> None:
        super().__init__(runtime, community)
        self.request = request
        self.reply = reply
        self.member = request.member
        self.button = NO_BUTTON
        self.board: Board | None = None  # the one that the request is about
        self.delivery = Delivery.EDIT
        self.told: list[View] = []
        self.announced: list[View] = []
        self.afterwards: Callable[[], Awaitable[None]] | None = None  # work too large for one commit

    async def seating(self) -> Seating:
        return await self.get_or_new(Seating, self.request.channel)

    async def profile(self) -> Profile:
        return await self.get_or_new(Profile, self.member)

    async def player(self) -> Player:
        return Player(self.member, self.request.name or (await self.reply.member(self.member)).name)

    def post_board(self, record: Board) -> None:
        self.board, self.delivery = record, Delivery.POST

    def tell(self, view: View) -> None:
        self.told.append(view)

    def only_tell(self, view: View) -> None:
        """Tell the member, and leave the board alone."""
        self.board = None
        self.tell(view)
