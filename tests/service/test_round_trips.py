"""How often a press goes to Redis, counted on the wire."""

import contextlib
import itertools

import pytest

from bot.store.redis import RedisStore
from tests.club import open_club
from tests.redis_proxy import RedisProxy


@pytest.fixture
async def proxy(shared_redis, redis_url):
    async with RedisProxy(shared_redis.port) as proxy:
        yield proxy


@pytest.fixture
async def club(proxy):
    """Not on a real adapter, whose reports of its communities reach the store at moments of their own."""
    async with contextlib.AsyncExitStack() as stack:
        store = RedisStore(proxy.url)
        stack.push_async_callback(store.close)
        yield await stack.enter_async_context(open_club("memory", store))


async def trips(club, proxy, member, board, label):
    return await proxy.round_trips_around_board(club.chat, club.press(member, board, label))


async def test_a_move_reads_and_commits_before_its_board_and_checks_once_after(club, proxy):
    board, found = await club.deal(variant="quick"), set()
    labels = itertools.cycle(["Flip", "To next war"])
    while "Rematch" not in board.buttons:
        waiting = (await club.match(board)).game.waiting_for
        member, label = ([club.alice, club.bob][waiting[0]], "I declare war!") if waiting else (club.bob, next(labels))
        counted = await trips(club, proxy, member, board, label)
        board = club.chat.now(board)
        found.add((label, "Rematch" in board.buttons, counted))
    assert found == {
        ("Flip", False, (2, 1)),
        ("To next war", False, (2, 1)),
        ("I declare war!", False, (2, 1)),
        ("I declare war!", True, (3, 1)),  # the end also reads the players' records
    }


async def test_autopilot_costs_the_same_though_it_keeps_a_receipt(club, proxy):
    board = await club.deal()
    assert await trips(club, proxy, club.alice, board, "Autopilot") == (2, 1)
    assert await trips(club, proxy, club.bob, board, "Autopilot") == (3, 1)


async def test_a_stale_press_commits_nothing(club, proxy):
    board = await club.deal()
    await club.press(club.alice, board, "Flip")
    assert await trips(club, proxy, club.bob, board, "Flip") == (1, 1)
