"""Redis round trips for a press that nothing contends with."""

import asyncio

from benchmarks.figures import Figure, scaled
from benchmarks.stage import PLATFORMS, SETTLE_SECONDS, Stage
from tests.redis_proxy import RedisProxy

GAMES = 2


async def measure(scale):
    counts = {False: [], True: []}  # by whether the press ended its game
    for platform in PLATFORMS:
        async with Stage() as stage:
            proxy = await stage.enter_async_context(RedisProxy(stage.redis().port))
            crowd = await stage.crowd(platform)
            await stage.bot(crowd, REDIS_URL=proxy.url)
            await crowd.seat(40)  # has the bot open its connections, whose greetings would be counted
            for _ in range(scaled(GAMES, scale)):
                crowd.tables.clear()
                table = await crowd.invite(crowd.new_channel(), crowd.newcomers(2), variant="quick")
                await _settled(crowd.press(table, 1, "Accept"))
                crowd.tables.append(table)
                while crowd.tables:
                    trips = await proxy.round_trips_around_board(crowd.chat, _settled(crowd.move()))
                    counts[not crowd.tables].append(trips)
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
