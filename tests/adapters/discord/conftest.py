import pytest

from tests.standins.discord import DiscordChat
from tests.standins.discord_core import PROMPT, Bot


@pytest.fixture
async def chat():
    chat = DiscordChat()
    await chat.start()
    yield chat
    await chat.close()
    assert not chat.violations


@pytest.fixture
async def launch(chat):
    """Starts a process, and does not wait for it."""
    bots = []

    def launch(timing=PROMPT, **env):
        bots.append(Bot(chat, timing, env))
        return bots[-1]

    yield launch
    for bot in bots:
        await bot.stop()


@pytest.fixture
def start(chat, launch):
    async def start(timing=PROMPT, **env):
        bot = launch(timing, **env)
        await bot.becomes(ready=True)
        await chat.connected()
        return bot

    return start


@pytest.fixture
async def bot(start):
    return await start()
