"""The longest stall of the real process's event loop, from its first request on."""

import asyncio
import signal
import sys
from pathlib import Path

import benchmarks
from benchmarks.figures import Figure, ms, scaled
from benchmarks.stage import PLATFORMS, Stage

SEATS, GAMES = 8, 6
TERMS = ({}, {"rules": "packs=2 jokers"}, {"variant": "razboi"})
MOST_SECONDS = 0.05


async def measure(scale):
    games, over = scaled(GAMES, scale), asyncio.Event()
    command = sys.executable, Path(benchmarks.__file__).with_name("watched.py"), "serve"
    async with Stage() as stage:
        crowds = [await stage.crowd(platform) for platform in PLATFORMS]
        bot = await stage.bot(*crowds, pictures=True, command=command, REDIS_URL=stage.redis().url)
        bot.signal(signal.SIGUSR1)
        await bot.logged('"stall"')
        asking = asyncio.gather(*(_ask_odds_until(over, crowd) for crowd in crowds))
        await asyncio.gather(*(_play_out(crowd, games) for crowd in crowds))
        over.set()
        asked = sum(await asking)
        longest = max(event.get("stall", 0) for event in bot.events)
    yield Figure(
        "Longest stall of the event loop",
        f"{ms(longest)}, over {games * len(crowds)} eight-seat games and {asked} odds",
        f"under {ms(MOST_SECONDS)}",
        longest < MOST_SECONDS,
    )


async def _play_out(crowd, games):
    for number in range(games):
        table = await crowd.deal_table(crowd.new_channel(), crowd.newcomers(SEATS), **TERMS[number % len(TERMS)])
        for seat in range(SEATS):
            await crowd.press(table, seat, "Autopilot")
        assert table.is_over


async def _ask_odds_until(over, crowd):
    table, asked = await crowd.deal_table(crowd.new_channel(), crowd.newcomers(SEATS)), 0
    while not (asked and over.is_set()):
        answer = await crowd.post(table.players[0], "odds", table.board.channel)
        assert "%" in answer.text, answer.text
        asked += 1
    return asked
