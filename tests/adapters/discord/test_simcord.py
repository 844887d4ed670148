"""simcord, a Discord written by others, judges what the adapter sends."""

import io

import discord
import msgspec
import simcord
from simcord.backend.errors import BackendError
from simcord.http import dispatch

from adapters.discord import commands
from adapters.discord.inbox import Inbox
from adapters.discord.rest import PICTURE_NAME, Rest
from adapters.discord.settings import Settings
from bot.chat import Invocation, Picture
from tests.standins.discord_core import PNG, board, note


class SimulatedRest(Rest):
    """simcord has no socket, so the last step is a call."""

    def __init__(self, backend):
        super().__init__(Settings("token"))
        self.backend = backend

    async def _exchange(self, method, path, body, png, headers):
        path, _, query = path.partition("?")
        files = [discord.File(io.BytesIO(png), PICTURE_NAME)] if png else []
        sent = msgspec.json.decode(msgspec.json.encode(body))
        params = dict([query.split("=")]) if query else {}
        try:
            return (
                200,
                {},
                msgspec.json.encode(dispatch(self.backend, method, path, json=sent, params=params, files=files)),
            )
        except BackendError as error:
            return error.status, {}, msgspec.json.encode(error.to_json())


class Game:
    async def handle(self, request, reply):
        if request.action == Invocation("admin set", {"name": "casino", "value": "on"}):
            await reply.tell(note("Set"))
        elif isinstance(request.action, Invocation):
            await reply.post(board(picture=Picture("The deal")))
        else:
            await reply.update(board("Battle 1"))
            await reply.tell(note("Noted"))

    async def draw(self, picture):
        return PNG


async def test_simcord_takes_the_command_a_board_and_a_press():
    client = discord.Client(intents=discord.Intents(guilds=True))
    async with simcord.run(client) as env:
        rest = SimulatedRest(env.backend)
        inbox = Inbox(rest, Game(), defer_after=2)
        client._connection.parsers["INTERACTION_CREATE"] = inbox.receive
        await rest.as_bot("PUT", f"/applications/{client.application_id}/commands", [commands.definition()])
        server = env.create_guild()
        channel, alice = server.create_text_channel("games"), server.add_member(env.create_user("alice"))

        told = await alice.slash(channel, "war admin set", name="casino", value="on")
        assert (told.response.content, told.response.ephemeral) == ("Set", True)

        dealt = await alice.slash(channel, "war solo", variant="quick")
        assert [file.filename for file in dealt.response.attachments] == [PICTURE_NAME]

        pressed = await alice.click(dealt.response.message, label="Flip")
        assert pressed.acknowledged
        assert (pressed.response.content, pressed.response.attachments) == ("Battle 1", [])
        assert [(message.content, message.ephemeral) for message in pressed.followups] == [("Noted", True)]
