"""All that a handler can reach: records, the time, the settings, and a note of what it wants shown.

A handler runs again whenever another commit gets there first, so it is given nothing that can send.
"""

import math
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Protocol
from zoneinfo import ZoneInfo

from bot.chat import Request, View
from bot.chat.settings import AUTO, CommunitySettings
from bot.records import SINGLE_ID, Board, Erasure, Player, Profile, Seating, SettingOverrides
from bot.service.core.defaults import Defaults
from bot.service.core.members import Members
from bot.service.core.transaction import Transaction
from bot.service.core.workers import Workers
from bot.store.interface import Store
from bot.views.buttons import ButtonId, Verb
from bot.views.language import speaking, spoken

DAY = 24 * 3600
KEPT_FOR = 30 * DAY

_NO_BUTTON = ButtonId(Verb.CANCEL)
_SETTINGS_KEY = SettingOverrides.key_of(SINGLE_ID)


class Abilities(Protocol):
    """What a handler may know of the adapter."""

    timed: bool
    knows_every_member: bool
    shows_tips: bool
    shows_pictures: bool
    shows_last_picture: bool


@dataclass(frozen=True, slots=True)
class Runtime:
    store: Store
    defaults: Defaults
    clock: Callable[[], float]
    entropy: Callable[[int], bytes]
    workers: Workers
    abilities: Abilities


class Context(Transaction):
    def __init__(self, runtime: Runtime, community: str) -> None:
        super().__init__(runtime.store, community)
        self.now = runtime.clock()
        self.entropy = runtime.entropy
        self.workers = runtime.workers
        self.defaults = runtime.defaults
        self.settings: CommunitySettings = runtime.defaults
        self.abilities = runtime.abilities
        self.shown: dict[str, Board] = {}
        self.erasure: Erasure | None = None  # to carry out after the commit

    async def begin(self, *keys: str) -> None:
        """Read the community's settings, and with them the records at `keys`."""
        await self.fetch(_SETTINGS_KEY, *keys)
        if overrides := await self.peek(SettingOverrides, SINGLE_ID):
            self.settings = overrides.over(self.defaults)

    @property
    def settings_are_damaged(self) -> bool:
        return self.is_damaged(_SETTINGS_KEY)

    @property
    def today(self) -> int:
        return int(self.now // DAY)

    @property
    def time_zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.time_zone)

    @property
    def local_date(self) -> date:
        return datetime.fromtimestamp(self.now, self.time_zone).date()

    def start_of(self, day: date) -> int:
        return int(datetime.combine(day, time(), self.time_zone).timestamp())

    def after(self, seconds: int) -> int:
        return math.ceil(self.now + seconds)

    def timer(self, seconds: int) -> int:
        """A game's deadline, or none where games have no timers."""
        return self.after(seconds) if self.abilities.timed else 0

    def has_picture(self, board: Board) -> bool:
        can = self.abilities
        return self.settings.pictures and (can.shows_pictures or (can.shows_last_picture and board.is_over))

    def new_id(self) -> str:
        return self.entropy(4).hex()

    def public_language(self, readers: Iterable[str] = ()) -> str:
        """The community's choice; else the one language of a message's readers; else the host's."""
        if self.settings.language != AUTO:
            return self.settings.language
        shared = set(readers)
        return (shared.pop() if len(shared) == 1 else "") or self.defaults.host_language

    def show(self, board: Board) -> None:
        """Store a change that the record's message must come to show."""
        board.language = self.public_language([board.language])
        if board.is_over:
            board.deadline = self.after(KEPT_FOR)
        self.shown[board.key] = board
        self.put(board)


class RequestContext(Context):
    """The context of a member's request, and what they will be answered."""

    def __init__(self, runtime: Runtime, community: str, request: Request, members: Members) -> None:
        super().__init__(runtime, community)
        self.request = request
        self.member = request.member
        self.members = members
        self.language = spoken()  # the asker's
        self.button = _NO_BUTTON
        self.board: Board | None = None  # the one that the request is about
        self.posts_board = False  # as a new message, where it would else be edited
        self.told: list[View] = []
        self.announced: list[View] = []

    async def seating(self) -> Seating:
        return await self.get_or_new(Seating, self.request.channel)

    async def profile(self) -> Profile:
        return await self.get_or_new(Profile, self.member)

    async def player(self) -> Player:
        return Player(self.member, (await self.members.get(self.member)).name, language=self.language)

    async def is_admin(self) -> bool:
        if self.request.is_direct and not self.request.has_bot:  # a conversation that is a community of its own
            return False
        return self.member in self.defaults.admins or await self.members.asker_is_admin()

    @property
    def is_in_allowed_channel(self) -> bool:
        allowed, request = self.settings.channels, self.request
        if request.is_direct:
            return True
        return not self.settings_are_damaged and (
            not allowed or request.channel in allowed or request.parent_channel in allowed
        )

    @property
    def may_post(self) -> bool:
        return self.request.may_post and self.is_in_allowed_channel

    def post_board(self, board: Board) -> None:
        self.board, self.posts_board = board, True

    def announce(self, word: Callable[[], View], language: str) -> None:
        with speaking(language):
            self.announced.append(word())

    def tell(self, view: View) -> None:
        self.told.append(view)

    def only_tell(self, view: View) -> None:
        """Tell the member, and leave the board alone."""
        self.board = None
        self.tell(view)


Work = Callable[[Context], Awaitable[None]]
