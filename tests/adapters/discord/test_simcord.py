"""simcord, a Discord written by others, judges what the adapter sends."""

import simcord

from adapters.discord import commands
from adapters.discord.client import Client
from adapters.discord.handler import InteractionHandler
from adapters.discord.messages import PICTURE_NAME, BotMessages
from adapters.discord.reply import ReplyContext
from adapters.discord.sender import Sender
from adapters.discord.tokens import TokenCipher
from bot.chat import Invocation, Picture
from tests.standins.discord_core import PNG, board, challenge, note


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


async def test_simcord_takes_the_command_a_board_a_press_and_the_bots_own_messages():
    client, sender, cipher = Client(), Sender(), TokenCipher("token")
    bot_messages = BotMessages(client, sender, Game(), cipher)
    client.on_interaction = InteractionHandler(ReplyContext(Game(), sender, bot_messages, cipher, defer_after=2)).answer
    async with simcord.run(client) as env:
        await commands.register(client, sender, commands.untranslated)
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

        handle = await bot_messages.post(str(server.id), channel.id, challenge(str(alice.id)))
        assert channel.last_message.content == f"<@{alice.id}> is challenged"
        await bot_messages.edit(handle, board("Battle 2", picture=Picture("The deal")))
        assert [file.description for file in channel.last_message.attachments] == ["The deal"]
        assert (await alice.click(channel.last_message, label="Flip")).response.content == "Battle 1"
