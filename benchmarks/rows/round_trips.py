"""Redis round trips for a press that nothing contends with."""

import asyncio

from benchmarks.environment import PLATFORMS, SETTLE_SECONDS, Environment
from benchmarks.figures import Figure, scaled
from tests.redis_proxy import RedisProxy

GAMES = 2


async def measure(scale):
    counts = {False: [], True: []}  # by whether the press ended its game
    for platform in PLATFORMS:
        async with Environment() as env:
            proxy = await env.enter_async_context(RedisProxy(env.redis().port))
            load = await env.load_on(platform)
            await env.bot(load, REDIS_URL=proxy.url)
            await load.seat(40)  # has the bot open its connections, whose greetings would be counted
            for _ in range(scaled(GAMES, scale)):
                load.tables.clear()
                table = await load.invite(load.new_channel(), load.newcomers(2), variant="quick")
                await _settled(load.press(table, 1, "Accept"))
                load.tables.append(table)
                while load.tables:
                    trips = await proxy.round_trips_around_board(load.chat, _settled(load.move()))
                    counts[not load.tables].append(trips)
    for ends, most in ((False, 2), (True, 3)):
        before, after = map(max, zip(*counts[ends], strict=True))
        yield Figure(
            f"Redis round trips for a press{' that ends the game' if ends else ''}",
            f"{before} and {after}: the most in {len(counts[ends]):,} presses",
            f"at most {most} before the board, and 1 after",
            before <= most and after <= 1,
        )


async def _settled(action):
    await action
    await asyncio.sleep(SETTLE_SECONDS)
