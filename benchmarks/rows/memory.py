"""The memory of one process that serves both platforms, with pictures."""

import asyncio
from statistics import mean

from benchmarks.environment import PLATFORMS, PLAYED, Environment
from benchmarks.figures import Figure, scaled
from benchmarks.load_generator import AT_ONCE
from benchmarks.usage import peak_bytes, resident_bytes

GAMES, PRESSES, SAMPLES = 10_000, 200_000, 100
IN_A_READING = 5  # samples, since the size swings as freed memory is handed back
ENDINGS = 3  # in each sample. The games are of one age, so else none would end in the first 80,000 presses
MOST_MB, AIM_MB = 110, 80
MOST_GROWTH_MB = 1  # over the second half of the presses


async def measure(scale):
    games = PLAYED * scaled(GAMES / len(PLATFORMS) / PLAYED, scale)
    presses = scaled(PRESSES / len(PLATFORMS) / SAMPLES, scale)
    async with Environment() as env:
        loads = [await env.load_on(platform) for platform in PLATFORMS]
        bot = await env.bot(*loads, pictures=True, REDIS_URL=env.redis().url, WAR_POSTS_PER_MINUTE=60)
        await asyncio.gather(*(env.populate(load, bot, games) for load in loads))
        sizes = []
        for _ in range(SAMPLES):
            await asyncio.gather(*(load.play(presses, AT_ONCE) for load in loads))
            for load in loads:
                for _ in range(ENDINGS):
                    await load.play_out()
                await load.replace_ended()
            sizes.append(resident_bytes(bot.pid) / 1e6)
        peak = peak_bytes(bot.pid) / 1e6
    early, halfway, last = (mean(sizes[end - IN_A_READING : end]) for end in (SAMPLES // 10, SAMPLES // 2, SAMPLES))
    total = presses * len(loads) * SAMPLES
    yield Figure(
        f"The bot's memory: {games * len(loads):,} live games, after {total:,} presses",
        f"{last:.1f} MB; {early:.1f} after a tenth of them, peak {max(peak, *sizes):.1f}",
        f"at most {MOST_MB} MB; aim {AIM_MB}",
        last <= MOST_MB,
    )
    grown = last - halfway
    yield Figure(
        f"Its growth over the last {total // 2:,}",
        f"{grown:.1f} MB",
        f"under {MOST_GROWTH_MB} MB",
        grown < MOST_GROWTH_MB,
    )
