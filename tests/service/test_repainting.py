"""Messages come right though a process dies with an edit on its way, or the platform loses an answer."""

import pytest

from bot.chat import RetryLater, Undeliverable
from bot.service.delivery.repaint import MOST_REFUSED_POSTS, REPEAT_AFTER


def land_late(chat, message):
    """As the edit of a process that has died since."""
    chat.show(message)


def live_boards(chat):
    return [message for message in chat.public() if "Autopilot" in message.buttons]


def post_with_no_answer(chat, board):
    """A second message for the same game, of which the bot never learns."""
    return chat.messages[chat.post(board.channel, board.payload["view"])]


async def test_an_end_that_a_dead_process_overwrote_is_shown_again(club, chat):
    board = await club.post(club.alice, "solo")
    end = await club.press(club.alice, board, "Autopilot")
    land_late(chat, board)
    await club.restart()
    await club.pass_time(REPEAT_AFTER)
    assert chat.now(board) == end


async def test_an_end_that_a_timer_brought_is_shown_again_too(club, chat):
    board = await club.post(club.alice, "solo")
    await club.pass_time(club.defaults.idle_seconds)
    land_late(chat, board)
    await club.pass_time(REPEAT_AFTER)
    assert "Rematch" in chat.now(board).buttons


async def test_an_end_is_repeated_once_however_often_the_platform_is_busy(club, chat):
    await club.press(club.alice, await club.post(club.alice, "solo"), "Autopilot")
    chat.listeners.append((painted := []).append)
    await club.pass_time(REPEAT_AFTER - 1)
    assert not painted
    chat.failures += [RetryLater(1)] * 3
    for _ in range(10):
        await club.pass_time(60)
    assert len(painted) == 1


async def test_an_old_board_is_retired_however_long_the_platform_is_busy(club, chat):
    old = await club.deal()
    chat.failures += [None, RetryLater(60)]
    new = await club.post(club.alice, "show")
    for _ in range(20):
        chat.failures.append(RetryLater(60))
        await club.pass_time(60)
    assert live_boards(chat) == [old, new]
    await club.restart()
    await club.pass_time(60)
    assert live_boards(chat) == [new]
    assert not (await club.match(new)).retiring


async def test_an_old_board_that_a_dead_process_revived_is_retired_again(club, chat):
    old = await club.deal()
    new = await club.post(club.alice, "show")
    land_late(chat, old)
    await club.pass_time(REPEAT_AFTER)
    assert live_boards(chat) == [new]


async def test_an_old_board_that_was_deleted_is_let_go(club, chat):
    old = await club.deal()
    new = await club.post(club.alice, "show")
    del chat.messages[old.id]
    await club.pass_time(REPEAT_AFTER)
    assert not (await club.match(new)).retiring


async def test_a_late_press_on_any_old_board_leaves_the_game_on_the_newest(club, chat):
    oldest = await club.deal()
    await club.post(club.alice, "show")
    newest = await club.post(club.alice, "show")
    await club.press(club.bob, oldest, "Flip")
    assert [board.id for board in live_boards(chat)] == [newest.id]


@pytest.mark.parametrize("is_stale", [False, True])
async def test_a_press_on_a_message_that_was_never_known_makes_it_the_only_board(club, chat, is_stale):
    known = await club.deal()
    unknown = post_with_no_answer(chat, known)
    if is_stale:
        await club.press(club.alice, known, "Flip")
    await club.press(club.alice, unknown, "Flip")
    await club.pass_time(REPEAT_AFTER)
    assert [board.id for board in live_boards(chat)] == [unknown.id]


async def begin_tournament(club, failures):
    lobby = await club.post(club.alice, "tournament")
    for member in (club.bob, club.carol):
        await club.press(member, lobby, "Join")
    club.chat.failures += [None, *failures]  # the bracket comes first
    await club.press(club.alice, lobby, "Start")
    assert not live_boards(club.chat)
    for _ in range(30):
        await club.pass_time(1)


async def test_a_tournament_match_that_may_not_have_been_posted_is_posted_again(club, chat):
    await begin_tournament(club, [Undeliverable()])
    assert len(live_boards(chat)) == 1
    assert len(chat.pings) == 2


async def test_a_tournament_match_that_is_refused_every_time_is_given_up(club, chat):
    await begin_tournament(club, [Undeliverable()] * 10)
    assert len(chat.failures) == 10 - 1 - MOST_REFUSED_POSTS
