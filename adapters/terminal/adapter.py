"""Runs one player's game: by single keys in a terminal, and on autopilot without one."""

import sys
from collections.abc import Mapping
from uuid import uuid4

from rich.console import Console

from adapters.terminal.bindings import AUTOPILOT, COMMAND_KEYS, DISMISS, QUIT, buttons_by_key
from adapters.terminal.displays import drawing, printing
from adapters.terminal.keyboard import Keyboard
from adapters.terminal.screen import Screen, scrollback
from adapters.terminal.session import BOT, Session
from adapters.terminal.text import plain, printable
from bot.chat import ChatAdapter, Core, Member, Phrase, SettingError, View

_PLAYER = "player"
_CHANNEL = "table"


class TerminalAdapter(ChatAdapter):
    timed = False
    shows_tips = False
    _session: Session

    def __init__(self, options: Mapping[str, str]) -> None:
        self._options = options
        self._keyboard = Keyboard()

    @property
    def ready(self) -> bool:
        return True

    @property
    def bot_id(self) -> str:
        return BOT.id

    async def run(self, core: Core) -> None:
        if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            await self._play(core, Console(highlight=False, markup=False, emoji=False))
        else:
            await self._play_unattended(core)

    async def stop(self) -> None:
        self._keyboard.quit()

    async def post(self, channel: str, view: View) -> str:
        return await self._session.post(view)

    async def edit(self, handle: str, view: View) -> None:
        await self._session.edit(handle, view)

    async def _play(self, core: Core, console: Console) -> None:
        session = self._session = Session(core, Member(_PLAYER, core.phrase(Phrase.PLAYER)), _CHANNEL)
        await session.command("show")
        if session.board:
            resumed = core.phrase(Phrase.RESUMED_INSTEAD if self._options else Phrase.RESUMED)
            await session.tell(View(lines=((resumed,),)))
        else:
            await self._deal()
        try:
            with self._keyboard.listening(), (printing if console.is_dumb_terminal else drawing)(console) as show:
                while True:
                    show(Screen(session.board, session.private, core.phrase, session.has_picks))
                    key = await self._keyboard.next_key()
                    if key == QUIT:
                        break
                    await self._act_on(key)
        finally:
            if session.playing:
                console.print(printable(core.phrase(Phrase.SAVED), console.encoding))
            elif session.board and not console.is_dumb_terminal:
                console.print(scrollback(session.board, console, core.phrase(Phrase.VERSUS)), soft_wrap=True)
        if not session.playing:
            await self._print_proof()

    async def _print_proof(self) -> None:
        print()
        for view in await self._session.proof():
            print(plain(view, sys.stdout.encoding))

    async def _act_on(self, key: str) -> None:
        session = self._session
        if button := buttons_by_key(session.board, session.private, has_picks=session.has_picks).get(key):
            await session.press(button)
        elif key in COMMAND_KEYS:
            await session.command(COMMAND_KEYS[key])
        elif key == DISMISS:
            session.private = None

    async def _play_unattended(self, core: Core) -> None:
        # A member and a channel of its own keep it clear of a paused game, and of any other run.
        run = uuid4().hex
        session = self._session = Session(core, Member(run, core.phrase(Phrase.PLAYER)), run)
        board = await self._deal()
        for button in (button for row in board.buttons for button in row if button.action == AUTOPILOT):
            await session.press(button)
        if session.playing or not session.board:
            raise self._refusal()
        print(plain(session.board, sys.stdout.encoding))
        await self._print_proof()

    async def _deal(self) -> View:
        await self._session.command("solo", self._options)
        if not self._session.board:
            raise self._refusal()
        return self._session.board

    def _refusal(self) -> SettingError:
        """What the core said instead of playing, as the one line that the command ends with."""
        return SettingError(" ".join(plain(self._session.private or View(), "utf-8").split()))
