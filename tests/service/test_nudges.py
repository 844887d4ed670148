import pytest

from bot.records import Nudge


async def kept_waiting(club, tie, seconds=30):
    """Alice declares, and Bob looks away. Return the new public messages."""
    before = len(club.chat.public())
    await club.press(club.alice, tie, "I declare war!")
    await club.pass_time(seconds)
    return club.chat.public()[before:]


async def test_a_player_is_called_back_once_and_learns_the_result(club, chat):
    tie = await club.tie()
    assert not await kept_waiting(club, tie, 29)
    [nudge] = await kept_waiting(club, tie, 1)
    assert f"]({tie.id})" in nudge.text
    assert chat.pings == [club.bob] * 2
    board = await club.press(club.bob, tie, "I declare war!")
    if "To next war" in board.buttons:
        board = await club.press(club.bob, board, "To next war")
    assert not await kept_waiting(club, board)
    await club.command(club.bob, "forfeit")
    assert "Alice won" in chat.now(nudge).text
    assert chat.pings == [club.bob] * 2


async def test_a_player_who_answers_in_time_is_not_nudged(club, chat):
    tie = await club.tie()
    await kept_waiting(club, tie, 10)
    await club.press(club.bob, tie, "I declare war!")
    await club.pass_time(600)
    assert len(chat.public()) == 1


@pytest.mark.parametrize("action", ["quiet", "mute"])
async def test_a_member_can_turn_nudges_off_and_on(club, action):
    tie = await club.tie()
    await club.ask(club.bob, "privacy", action=action)
    assert not await kept_waiting(club, tie)
    await club.ask(club.bob, "privacy", action="unmute")
    assert await kept_waiting(club, await club.tie(channel="another"))


async def test_a_community_can_turn_them_off(club):
    await club.set("nudges", "off")
    assert not await kept_waiting(club, await club.tie())


async def test_there_are_none_where_the_bot_cannot_post(club, chat):
    chat.place = {"has_bot": False}
    assert not await kept_waiting(club, await club.tie())


async def test_one_that_could_not_be_posted_is_not_posted_as_a_result(club, chat):
    tie = await club.tie()
    chat.closed_channels.add(chat.channel)
    assert not await kept_waiting(club, tie)
    chat.closed_channels.clear()
    await club.command(club.bob, "forfeit")
    await club.pass_time(60)
    assert len(chat.public()) == 1


async def test_a_tournaments_matches_have_none(club, chat):
    await club.table([club.alice, club.bob, club.carol], "tournament")
    tie = await club.press(chat.pings[0], chat.public()[-1], "To next war")
    await club.press(chat.pings[0], tie, "I declare war!")
    await club.pass_time(59)
    assert len(chat.pings) == 2


async def test_a_stopped_game_says_so_and_its_nudge_is_deleted_in_time(club, chat):
    [nudge] = await kept_waiting(club, await club.tie())
    await club.ask(club.dave, "admin end", member=club.bob)
    assert "was stopped" in chat.now(nudge).text
    await club.pass_time(30 * 24 * 3600)
    assert not [key for key in await club.dump() if key.startswith(Nudge.KIND)]
