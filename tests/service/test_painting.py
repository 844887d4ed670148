"""The message ends up showing the newest state, whatever happens to the edits."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.chat import RetryLater, Undeliverable


async def held(chat, action):
    """Start `action`, and return once its edit is on its way; with the event that lets it land."""
    chat.held_edits.append(landing := asyncio.Event())
    task = asyncio.create_task(action)
    while chat.held_edits:  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    return landing, task


async def test_a_slow_edit_from_another_process_does_not_leave_an_old_board(club, chat):
    await club.start_process()
    board = await club.deal()
    landing, slow = await held(chat, chat.press(club.alice, board, "Flip"))
    await chat.command(club.bob, "forfeit")
    assert "Rematch" in chat.now(board).buttons
    landing.set()
    await slow
    assert "Rematch" in chat.now(board).buttons


async def test_the_end_is_shown_though_the_process_died_before_showing_it(club, chat):
    board = await club.post(club.alice, "solo")
    _, dying = await held(chat, chat.press(club.alice, board, "Autopilot"))
    dying.cancel()
    await club.restart()
    assert chat.now(board) == board
    await club.pass_time(5)
    assert "Rematch" in chat.now(board).buttons


async def test_an_end_that_was_shown_twice_is_not_painted_again(club, chat):
    await club.press(club.alice, await club.post(club.alice, "solo"), "Autopilot")
    await club.pass_time(60)
    chat.listeners.append((painted := []).append)
    await club.pass_time(3600)
    assert not painted


async def test_a_busy_platform_gets_the_board_after_its_wait(club, chat):
    board = await club.deal()
    chat.failures.append(RetryLater(0.001))
    assert "Battle 1 " in (await club.press(club.alice, board, "Flip")).text


async def test_a_long_wait_is_left_to_the_timers(club, chat):
    board = await club.deal()
    chat.failures += [RetryLater(30), RetryLater(1)]
    assert await club.press(club.alice, board, "Flip") == board
    await club.pass_time(30)
    assert chat.now(board) == board
    await club.pass_time(2)
    assert "Battle 1 " in chat.now(board).text


async def test_a_platform_that_never_recovers_is_given_up_on(club, chat):
    await club.post(club.alice, "table")
    chat.failures += [RetryLater(1)] * 50
    for _ in range(30):
        await club.pass_time(5000)
    assert len(chat.failures) == 50 - 13


async def test_where_no_edit_is_allowed_the_next_press_repaints(club, chat):
    board = await club.deal()
    chat.failures.append(Undeliverable())
    await club.pass_time(3600)
    assert chat.now(board) == board
    assert "Rematch" in (await club.press(club.alice, board, "Flip")).buttons


@pytest.mark.parametrize("failure", [Undeliverable(), RetryLater(60)])
async def test_a_command_that_cannot_edit_the_board_posts_it_anew(club, chat, failure):
    await club.deal()
    chat.failures.append(failure)
    assert "Battle 1 " in (await club.posted(chat.command(club.alice, "flip"))).text


async def test_a_picture_that_cannot_be_drawn_is_left_out(club):
    picture = (await club.deal()).payload["view"].picture
    assert (await club.service.draw(picture)).startswith(b"\x89PNG")
    club.expect_errors("picture")
    assert await club.service.draw(replace(picture, places=None)) is None


async def test_boards_posted_anew_keep_to_the_members_limit(club, chat):
    await club.set("posts-per-minute", 2)
    await club.post(club.alice, "solo")
    for _ in range(2):
        chat.failures.append(Undeliverable())
        answer = await club.ask(club.alice, "flip")
    assert len(chat.public()) == 2
    assert "Battle 2 " in answer.text


async def test_a_late_press_on_a_retired_board_moves_the_game_on_the_new_one(club, chat):
    old = await club.deal()
    new = await club.post(club.alice, "show")
    assert "has moved" in (await club.press(club.bob, old, "Flip")).text
    assert "Battle 1 " in chat.now(new).text
    await club.command(club.bob, "forfeit")
    assert "Rematch" in chat.now(new).buttons


async def test_two_shows_at_once_leave_one_board(club, chat):
    await club.start_process()
    await club.deal()
    await club.act(chat.command(club.alice, "show"), chat.command(club.bob, "show"))
    await club.command(club.alice, "flip")
    [board] = [message for message in chat.public() if message.buttons]
    assert "Battle 1 " in board.text


async def test_a_command_that_overtakes_the_first_post_leaves_one_board(club, chat):
    await club.start_process()
    chat.held_posts.append(landing := asyncio.Event())
    challenge = asyncio.create_task(chat.command(club.alice, "challenge", opponent=club.bob))
    while chat.held_posts:  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    await chat.command(club.bob, "accept")
    landing.set()
    await challenge
    await club.command(club.bob, "forfeit")
    assert [list(message.buttons) for message in chat.public()] == [[], ["Rematch"]]


async def test_a_rate_limit_is_waited_out_however_often_it_comes_and_no_longer(club, chat):
    lobby = await club.post(club.alice, "table")
    chat.failures += [RetryLater(20)] * 15
    await club.pass_time(600)
    for _ in range(15):
        await club.pass_time(20)
    assert not chat.now(lobby).buttons
