"""The longest stall of the real process's event loop, from its first request on."""

import asyncio
import signal
import sys
from pathlib import Path

import benchmarks
from benchmarks.environment import PLATFORMS, Environment
from benchmarks.figures import Figure, ms, scaled

SEATS, GAMES = 8, 6
TERMS = ({}, {"rules": "packs=2 jokers"}, {"variant": "razboi"})
MOST_SECONDS = 0.05


async def measure(scale):
    games, over = scaled(GAMES, scale), asyncio.Event()
    command = sys.executable, Path(benchmarks.__file__).with_name("stall_monitor.py"), "serve"
    async with Environment() as env:
        loads = [await env.load_on(platform) for platform in PLATFORMS]
        bot = await env.bot(*loads, pictures=True, command=command, REDIS_URL=env.redis().url)
        bot.signal(signal.SIGUSR1)
        await bot.logged('"stall"')
        asking = asyncio.gather(*(_ask_odds_until(over, load) for load in loads))
        await asyncio.gather(*(_play_out(load, games) for load in loads))
        over.set()
        asked = sum(await asking)
        longest = max(event.get("stall", 0) for event in bot.events)
    yield Figure(
        "Longest stall of the event loop",
        f"{ms(longest)}, over {games * len(loads)} eight-seat games and {asked} odds",
        f"under {ms(MOST_SECONDS)}",
        longest < MOST_SECONDS,
    )


async def _play_out(load, games):
    for number in range(games):
        table = await load.deal_table(load.new_channel(), load.newcomers(SEATS), **TERMS[number % len(TERMS)])
        await load.put_on_autopilot(table)
        assert table.is_over


async def _ask_odds_until(over, load):
    table, asked = await load.deal_table(load.new_channel(), load.newcomers(SEATS)), 0
    while not (asked and over.is_set()):
        answer = await load.post(table.players[0], "odds", table.board.channel)
        assert "%" in answer.text, answer.text
        asked += 1
    return asked
