"""The bot's CPU for a press, against a bot on the bare library."""

import io
import json
import sys
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

from PIL import Image

from benchmarks import floors
from benchmarks.environment import Environment
from benchmarks.figures import Figure, Ratio, interleaved, ms, scaled
from benchmarks.load_generator import FLIP
from benchmarks.usage import cpu_seconds
from tests.process import BotProcess

GAMES, WARM_UP, PRESSES = 50, 200, 80
TARGETS = ("Discord", False, 2, 1.5), ("Slack", False, 2, 1.5), ("Discord", True, 3, 2.5)


async def measure(scale):
    for platform, pictures, most, aim in TARGETS:
        floor, on_redis, on_sqlite = await compare(platform, pictures, scale)
        name = f"CPU for a press: {platform}, {'picture' if pictures else 'text'}"
        ratio = Ratio.of(on_redis, floor)
        found = f"{ratio}: {ms(median(on_redis))} against {ms(median(floor))}"
        yield Figure(f"{name}, Redis", found, f"at most {most}× the floor; aim {aim}×", ratio.middle <= most)
        yield Figure(f"{name}, SQLite", f"{Ratio.of(on_sqlite, floor)}: {ms(median(on_sqlite))}")


async def compare(platform, pictures, scale):
    """The CPU seconds for a press in each round: of the floor, of the bot on Redis, and of the bot on SQLite."""
    presses, trials = scaled(PRESSES, scale), []
    async with Environment() as env:
        for store in ({"REDIS_URL": env.redis().url}, {}):
            load = await env.load_on(platform)
            bot = await env.bot(load, pictures=pictures, **store)
            await load.seat(scaled(GAMES, scale, least=4))
            boards = [(await load.move()).board for _ in range(scaled(WARM_UP, scale, least=8))]
            trials.append(partial(_cost, bot, load.play, presses, load.replace_ended))
        floor, play = await start_floor(env, platform, boards)
        await play(scaled(WARM_UP, scale))
        return await interleaved(partial(_cost, floor, play, presses), *trials)


async def _cost(bot, play, presses, tidy_up=None):
    before = cpu_seconds(bot.pid)
    await play(presses)
    spent = cpu_seconds(bot.pid) - before
    if tidy_up:
        await tidy_up()
    return spent / presses


async def start_floor(env, platform, boards):
    """A bot whose fixed answer is the middling one of `boards`, and a way to press that."""
    chat, folder = (await env.load_on(platform)).chat, env.folder()
    boards = [board for board in boards if board.has_picture] or boards  # a new one gets its picture after its words
    between_battles = sorted((board for board in boards if FLIP in board.buttons), key=lambda board: len(board.text))
    board = between_battles[len(between_battles) // 2]
    files = {"BOARD": json.dumps(board.payload).encode()}
    if board.has_picture:
        files["PICTURE"] = _png_of(mean(board.payload["attachments"][0]["size"] for board in boards))
    for name, content in files.items():
        (folder / name).write_bytes(content)
    command = sys.executable, Path(floors.__file__).with_name(f"{chat.platform}_bot.py")
    bot = await env.enter_async_context(BotProcess(chat.env | {name: folder / name for name in files}, command))
    await bot.logged("Ready")
    chat.show(board)

    async def play(presses):
        for _ in range(presses):
            old = chat.now(board)
            await chat.press(chat.alice, old, FLIP)
            await chat.until(lambda old=old: chat.now(board) is not old)
        return chat.now(board)

    return bot, play


def _png_of(size):
    """Noise does not compress, so it takes a byte for each pixel."""
    pixels, file = round(size), io.BytesIO()
    Image.frombytes("L", (pixels, 1), Random(0).randbytes(pixels)).save(file, "PNG")
    return file.getvalue()
