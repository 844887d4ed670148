"""The real command with the real Discord and Slack adapters, against their stand-ins."""

import aiohttp
import pytest

from tests.process import BotProcess, run_warbot
from tests.redis_server import RedisServer, free_port
from tests.standins.discord import DiscordChat
from tests.standins.slack import SlackChat


@pytest.fixture
async def chats():
    chats = DiscordChat(), SlackChat()
    for chat in chats:
        await chat.start()
    yield chats
    for chat in chats:
        await chat.close()


@pytest.fixture
def env(chats):
    return {name: value for chat in chats for name, value in chat.env.items()}


async def test_one_process_serves_both_platforms_and_counts_their_games(chats, env):
    port = free_port()
    async with BotProcess(env | {"PORT": port}) as bot:
        for chat in chats:
            await chat.connected()
            await chat.command(chat.alice, "solo")
            await chat.until(chat.public)
        await bot.logged("Listening")
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
            metrics = await response.text()
        for chat in chats:
            assert f'warbot_presses_total{{platform="{chat.platform}"}} 1.0' in metrics
            assert f'warbot_live_games{{platform="{chat.platform}"}} 1.0' in metrics
        assert await bot.stop() == 0
        assert {event["level"] for event in bot.events} == {"info"}


async def test_a_token_refused_at_start_is_named_and_the_other_platform_plays_on(chats, env):
    _, slack = chats
    wrong = env["DISCORD_TOKEN"][:-3] + "xyz"
    async with BotProcess(env | {"DISCORD_TOKEN": wrong}) as bot:
        await bot.logged("DISCORD_TOKEN")
        await slack.connected()
        await slack.command(slack.alice, "solo")
        await slack.until(slack.public)
        assert await bot.stop() == 0
        assert wrong not in bot.log
        assert "Traceback" not in bot.log


async def test_doctor_passes_a_sound_host(env, tmp_path):
    with RedisServer(tmp_path / "redis", appendonly="yes", appendfsync="always") as redis:
        status, output, errors = await run_warbot("doctor", folder=tmp_path, REDIS_URL=redis.url, **env)
    assert (status, errors) == (0, "")
    assert [line for line in output.splitlines() if line[:1].isalpha()] == [
        "Settings",
        "Store",
        "Discord",
        "Slack",
        "No problem found.",
    ]


async def test_doctor_reports_every_problem_in_one_run(env, tmp_path):
    swapped = {"SLACK_BOT_TOKEN": env["SLACK_APP_TOKEN"], "SLACK_APP_TOKEN": env["SLACK_BOT_TOKEN"]}
    wrong = {"DISCORD_TOKEN": env["DISCORD_TOKEN"][:-3] + "xyz", "WAR_CASINO": "maybe", "WAR_TURN_SECOND": "5"}
    with RedisServer(tmp_path / "redis", requirepass="other") as redis:
        wrong["REDIS_URL"] = redis.url.replace("other", "hunter2")
        status, output, errors = await run_warbot("doctor", folder=tmp_path, **env | swapped | wrong)
    problems = [line for line in output.splitlines() if line.startswith("  problem")]
    assert (status, errors) == (1, "")
    for words, problem in zip(["WAR_CASINO", "Redis", "DISCORD_TOKEN", "SLACK_BOT_TOKEN"], problems, strict=True):
        assert words in problem
    assert "Did you mean WAR_TURN_SECONDS?" in output
    assert not any(secret in output for secret in ("hunter2", wrong["DISCORD_TOKEN"], *swapped.values()))
