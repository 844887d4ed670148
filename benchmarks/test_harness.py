"""Keeps the benchmark runnable. Nothing here is timed."""

import pytest

from benchmarks.__main__ import print_table
from benchmarks.copies import multiply
from benchmarks.environment import PLATFORMS, Environment
from benchmarks.load_generator import LoadGenerator
from benchmarks.rows.press import start_floor
from bot.store.redis import RedisStore
from tests.club import open_club
from tests.redis_server import RedisServer


@pytest.fixture
async def redis_store(tmp_path):
    with RedisServer(tmp_path) as server:
        store = RedisStore(server.url)
        yield store
        await store.close()


@pytest.mark.parametrize("platform", PLATFORMS)
async def test_copied_games_play_on_and_the_floor_shows_the_same_board(platform, redis_store):
    async with open_club(platform.lower(), redis_store) as club, Environment() as env:
        load = LoadGenerator(club.chat)
        await load.seat(2)
        await club.chat.until(lambda: club.finished == 4)
        played = await club.dump()
        await multiply(load, redis_store, 3)
        assert len(await club.dump()) == 3 * len(played)

        boards = [(await load.move()).board for _ in range(12)]
        assert len({board.id for board in boards}) == 6
        for table in load.tables:
            match = await club.match(table.board)
            assert tuple(player.id for player in match.players) == table.players
            assert table.board.id in match.handle

        floor, press = await start_floor(env, platform, boards)
        shown = await press(1)
        assert floor.running
        assert (shown.text, shown.buttons) in [(board.text, board.buttons) for board in boards]


async def test_a_row_is_printed_as_a_table(capsys):
    await print_table(["storage"], scale=0.001)
    assert capsys.readouterr().out.count("| Redis memory for a game at battle 200") == len(PLATFORMS)
