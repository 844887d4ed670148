"""Keeps the benchmark runnable. Nothing here is timed."""

import pytest

from benchmarks.__main__ import print_table
from benchmarks.copies import multiply
from benchmarks.crowd import Crowd
from benchmarks.rows.press import start_floor
from benchmarks.stage import PLATFORMS, Stage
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
    async with open_club(platform.lower(), redis_store) as club, Stage() as stage:
        crowd = Crowd(club.chat)
        await crowd.seat(2)
        await club.chat.until(lambda: club.finished == 4)
        played = await club.dump()
        await multiply(crowd, redis_store, 3)
        assert len(await club.dump()) == 3 * len(played)

        boards = [(await crowd.move()).board for _ in range(12)]
        assert len({board.id for board in boards}) == 6
        for table in crowd.tables:
            match = await club.match(table.board)
            assert tuple(player.id for player in match.players) == table.players
            assert table.board.id in match.handle

        floor, press = await start_floor(stage, platform, boards)
        shown = await press(1)
        assert floor.running
        assert (shown.text, shown.buttons) in [(board.text, board.buttons) for board in boards]


async def test_a_row_is_printed_as_a_table(capsys):
    await print_table(["storage"], scale=0.001)
    assert capsys.readouterr().out.count("| Redis memory for a game at battle 200") == len(PLATFORMS)
