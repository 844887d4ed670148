"""The answers to one interaction.

An interaction's token can edit one message, its *original*. For a command that is the first response. A press is only
ever acknowledged with an update or a silent deferral, so its original is always the pressed message, whichever
process acknowledged it; anything else that a press brings is a follow-up, which is a new message and so can ping.
"""

import asyncio
import contextlib
from functools import partial
from typing import Any

from adapters.discord import layout
from adapters.discord.acknowledgement import REPLY, UPDATE, Acknowledgement, State
from adapters.discord.interaction import PRESS, Interaction
from adapters.discord.layout import EPHEMERAL, Json
from adapters.discord.messages import Channels, Draft, handle_of
from adapters.discord.rest import Refused, Rest
from bot.chat import Core, Member, RetryLater, Undeliverable, View

UNKNOWN_MESSAGE = 10008
DEAD_TOKEN = {10015, 50027}
_POSTING = {"content": "Posting in the channel."}


class DiscordReply:
    def __init__(self, interaction: Interaction, rest: Rest, core: Core, defer_after: float) -> None:
        self._interaction = interaction
        self._rest = rest
        self._core = core
        self._webhook = f"/webhooks/{interaction.application_id}/{interaction.token}"
        self._first = Acknowledgement(interaction, rest)
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(defer_after, self._defer)

    async def tell(self, view: View) -> None:
        permissions = self._interaction.permissions
        page, *more = layout.pages(view, permissions)
        draft = await Draft.of(page, view, permissions, self._core)
        async with self._first.turn:
            if self._interaction.type == PRESS and not self._interaction.handle:
                await self._replace_private(draft)
            else:
                await self._add(draft, private=True)
            for page in more:
                await self._follow_up(page | {"flags": EPHEMERAL})

    async def post(self, view: View) -> str:
        channel, permissions = self._interaction.channel_id, self._interaction.permissions
        draft = await Draft.of(layout.body(view, permissions, new=True), view, permissions, self._core)
        try:
            async with self._first.turn:
                posted = await self._add(draft, private=False)
        except Refused as refusal:
            if refusal.code not in DEAD_TOKEN:
                raise
            return await Channels(self._rest, self._core).post(channel, view, permissions)
        return handle_of(channel, posted["id"], permissions)

    async def update(self, view: View) -> None:
        if self._interaction.type != PRESS:
            raise Undeliverable("a command has no message to update")
        permissions = self._interaction.permissions
        draft = await Draft.of(layout.body(view, permissions, new=False), view, permissions, self._core)
        try:
            async with self._first.turn:
                await self._replace(draft)
        except Refused as refusal:
            if refusal.code not in DEAD_TOKEN:
                raise
            await Channels(self._rest, self._core).edit(self._interaction.handle, view)

    async def member(self, member: str) -> Member:
        if found := self._interaction.find(member):
            return found
        raise Undeliverable("the request does not name that member")

    async def is_admin(self) -> bool:
        return self._interaction.by_admin

    async def finish(self, stopping: asyncio.Event) -> None:
        """Leave the interaction acknowledged, and nothing "thinking".

        One that is still open was a repeat. Whoever had it first may have something to say, and gets the time to.
        """
        first = self._first
        if first.state is State.OPEN and not self._deferral:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(self._watchdog.when()):
                    await stopping.wait()
                    return
            self._defer()
        if self._deferral:
            await self._deferral
        if first.state is State.THINKING or (first.state is State.MISSED and first.may_have_deferred):
            with contextlib.suppress(Refused, RetryLater):
                await self._clear_thinking()

    def close(self) -> None:
        self._watchdog.cancel()
        if self._deferral:
            self._deferral.cancel()

    def _defer(self) -> None:
        if self._first.state is State.OPEN and not self._deferral:
            self._deferral = asyncio.create_task(self._first.defer_in_time())

    async def _replace(self, draft: Draft) -> None:
        first = self._first
        if first.state is State.OPEN:
            await draft.send(partial(first.give, UPDATE))
            if first.state is not State.MISSED:  # type: ignore[comparison-overlap]  # `give` has changed it
                return
        await draft.send(partial(self._original, "PATCH"))

    async def _replace_private(self, draft: Draft) -> None:
        try:
            await self._replace(draft)
        except Refused as refusal:
            if refusal.code != UNKNOWN_MESSAGE:  # the member has dismissed it
                raise
            await self._add(draft, private=True)

    async def _add(self, draft: Draft, *, private: bool) -> Any:
        """Send a new message, and return it."""
        if private:
            draft.body["flags"] = EPHEMERAL
        if self._interaction.type == PRESS:
            await self._first.defer()
        elif sent := await self._as_original(draft, private=private):
            return sent
        return await draft.send(self._follow_up)

    async def _as_original(self, draft: Draft, *, private: bool) -> Any:
        """Make it a command's first response if it can be, and else make way for a follow-up."""
        first = self._first
        if first.state is State.OPEN and (answer := await draft.send(partial(first.give, REPLY))):
            return answer["resource"]["message"]
        if first.state is State.MISSED:
            original = await self._clear_thinking()
            # An attempt of ours that seemed to fail may have got through, or another process may have said the same.
            return original if original and _words(original) == _words(draft.body) else None
        if first.state is State.THINKING:
            # A deferral stays private and pings nobody, and the first follow-up would only fill it in.
            filling = draft if private else Draft(_POSTING)
            filled = None
            try:
                filled = await filling.send(partial(self._original, "PATCH"))
            except Refused as refusal:
                if refusal.code != UNKNOWN_MESSAGE:
                    raise
            first.state = State.GIVEN
            return filled if private else None
        return None

    async def _clear_thinking(self) -> Any:
        """Delete the original if it is a deferral, and return it if it is an answer."""
        try:
            original = await self._original("GET")
            if any(_words(original)):
                return original
            await self._original("DELETE")
        except Refused as refusal:
            if refusal.code != UNKNOWN_MESSAGE:
                raise
        return None

    async def _original(self, method: str, body: Json | None = None, png: bytes | None = None) -> Any:
        if body:  # an edit may not say who sees the message
            body = {part: value for part, value in body.items() if part != "flags"}
        return await self._rest.as_interaction(method, f"{self._webhook}/messages/@original", body, png)

    async def _follow_up(self, body: Json, png: bytes | None = None) -> Any:
        return await self._rest.as_interaction("POST", self._webhook, body, png)


def _words(message: Json) -> list[str]:
    return [message["content"], *(embed.get("description", "") for embed in message["embeds"])]
