"""One player's exchange with the core: their requests, and the messages that those leave on the screen."""

from collections.abc import Mapping
from uuid import uuid4

from adapters.terminal.bindings import offers_picks
from bot.chat import Button, Core, Invocation, Member, Press, Request, Tone, View

COMMUNITY = "terminal"
BOT = Member("bot", "warbot", is_bot=True)


class Session:
    """It is also the `Reply` to each of its requests."""

    def __init__(self, core: Core, player: Member, channel: str) -> None:
        self._core = core
        self._player = player
        self._channel = channel
        self._handle = ""
        self.board: View | None = None
        self.private: View | None = None
        self.has_picks = False  # once any board has offered them
        self._told: list[View] = []

    @property
    def playing(self) -> bool:
        return self.board is not None and self.board.tone is not Tone.OVER

    async def command(self, name: str, options: Mapping[str, str] | None = None) -> None:
        await self._send(Invocation(name, options or {}))

    async def proof(self) -> list[View]:
        """The hash and the code of the game that has just ended. A long code takes several messages."""
        await self.command("verify")
        return self._told

    async def press(self, button: Button) -> None:
        is_private = self.private is not None and any(button in row for row in self.private.buttons)
        await self._send(Press(button.id, "" if is_private else self._handle))

    async def tell(self, view: View) -> None:
        self.private = view
        self._told.append(view)

    async def post(self, view: View) -> str:
        self.board, self._handle = view, uuid4().hex
        return self._handle

    async def update(self, view: View) -> None:
        self.board = view

    async def edit(self, handle: str, view: View) -> None:
        if handle == self._handle:  # any other message has left the screen
            self.board = view

    async def member(self, member: str) -> Member:
        return BOT if member == BOT.id else self._player

    async def is_admin(self) -> bool:
        return False

    async def _send(self, action: Invocation | Press) -> None:
        self.private, self._told = None, []
        request = Request(
            id=uuid4().hex,
            community=COMMUNITY,
            channel=self._channel,
            member=self._player.id,
            name=self._player.name,
            action=action,
        )
        await self._core.handle(request, self)
        self.has_picks |= offers_picks(self.board)
