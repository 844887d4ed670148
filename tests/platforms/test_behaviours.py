"""One suite for every place: the real core and a real Redis, behind the real discord.py and the real Bolt."""

import pytest

from bot.games import verify, verify_code
from bot.records import Stats

PLACES = ["discord", "discord-direct", "slack"]

needs_server = pytest.mark.usefixtures("needs_server")


async def test_a_whole_game_is_one_message_and_one_ping(club, chat):
    board = await club.deal()
    assert board.text.count("Alice") == board.text.count("Bob") == 1
    assert "<@" not in board.text
    result = await club.finish(board)
    assert list(result.buttons) == ["Rematch"]
    assert chat.public() == [result]
    assert chat.pings.count(club.bob) == 1
    assert set(chat.pings) <= {club.alice, club.bob}
    assert "checks out" in (await club.ask(club.bob, "verify")).text
    assert "Accept" in (await club.posted(chat.press(club.bob, result, "Rematch"))).buttons


@pytest.mark.parametrize("variant", ["quick", "tactics"])
async def test_a_board_for_two_is_small(club, chat, variant):
    boards = [await club.deal(variant=variant)]
    chat.listeners.append(boards.append)
    await club.finish(boards[0])
    assert max(len(board.text) for board in boards if "Autopilot" in board.buttons) <= 400


async def test_racing_presses_play_one_battle(club, chat):
    board = await club.deal()
    chat.edit_delays.append(0.05)
    await club.act(*(chat.press(player, board, "Flip") for player in (club.alice, club.bob) * 4))
    assert (await club.match(board)).game.battles == 1
    assert "Battle 1 " in chat.now(board).text
    assert len(chat.messages) == 1


async def test_the_old_buttons_work_after_a_restart_in_the_middle_of_a_war(club):
    tie = await club.tie()
    await club.press(club.alice, tie, "I declare war!")
    await club.restart()
    assert "I / de / clare" in (await club.press(club.bob, tie, "I declare war!")).text


async def test_a_game_by_commands_alone(club, chat):
    invitation = await club.post(club.alice, "challenge", opponent=club.bob, variant="razboi", rules="jokers")
    await club.command(club.bob, "accept", cut="banana")
    assert "Battle 1 " in (await club.ask(club.alice, "flip")).text
    assert "Battle 1 " in chat.now(invitation).text
    board = await club.post(club.bob, "show")
    assert not chat.now(invitation).buttons
    await club.command(club.bob, "forfeit")
    assert "Alice wins" in chat.now(board).text
    assert "banana" in chat.now(board).text


async def test_a_request_delivered_twice_takes_effect_once(club, chat):
    board = await club.post(club.alice, "solo")
    await club.act(chat.deliver_again())
    await club.command(club.alice, "flip")
    await club.act(chat.deliver_again())
    assert (await club.match(board)).game.battles == 1
    assert (len(chat.public()), len(chat.private(club.alice))) == (1, 1)


async def test_refusals_and_confirmations_are_private(club, chat):
    board = await club.deal()
    assert "somebody else's" in await club.refused(chat.press(club.carol, board, "Flip"))
    question = await club.told(chat.press(club.bob, board, "Forfeit"))
    assert chat.now(board) == board
    await club.press(club.bob, question, "Forfeit")
    assert "Alice wins" in chat.now(board).text


async def test_timers_edit_the_board_and_a_late_start_pings(club, chat):
    ignored = await club.post(club.carol, "challenge", opponent=club.dave)
    invitation = await club.post(club.alice, "challenge", opponent=club.bob)
    await club.pass_time(61)
    chat.pings.clear()
    await club.press(club.bob, invitation, "Accept")
    await club.pass_time(3600)
    assert chat.pings == [club.alice]
    assert "expired" in chat.now(ignored).text
    assert "Rematch" in chat.now(invitation).buttons


async def test_names_stay_text(club, chat):
    chat.names[club.alice] = name = f"**@everyone** <@{club.carol}>"[:32]
    result = await club.win(club.alice, club.bob)
    assert name in result.text
    assert name in (await club.post(club.bob, "leaderboard")).text
    assert set(chat.pings) <= {club.alice, club.bob}


async def test_a_table_of_four_plays_to_the_end(club):
    result = await club.finish(await club.table([club.alice, club.bob, club.carol, club.dave], rules="deck=24"))
    game = (await club.match(result)).game
    assert list(result.buttons) == ["Rematch"]
    assert verify(verify_code(game)).outcome == game.outcome


async def test_steal_war_plays_to_the_end(club, chat):
    board = await club.deal(variant="steal", rules="deck=24")
    await club.press(club.alice, await club.told(chat.press(club.alice, board, "Top card")), "Highest")
    result = await club.finish(board)
    game = (await club.match(result)).game
    assert verify(verify_code(game)).counts == game.counts
    assert len(chat.private(club.alice) + chat.private(club.bob)) > 1
    assert chat.public() == [result]


async def test_help_rules_and_odds(club):
    await club.deal(variant="tod-und-leben")
    for command, words in [("help", "/war challenge"), ("rules", "32 cards"), ("odds", "Give or take")]:
        answers = await club.command(club.alice, command)
        assert all(answer.only_for == club.alice for answer in answers)
        assert words in "".join(answer.text for answer in answers)


async def test_records(club, chat):
    await club.win(club.alice, club.bob)
    chat.pings.clear()
    assert "Alice 1, Bob 0" in (await club.post(club.bob, "stats", member=club.alice)).text
    assert "Alice · a streak of 1" in (await club.post(club.bob, "leaderboard", by="streak")).text
    assert not chat.pings


@needs_server
async def test_a_reset(club):
    await club.win(club.alice, club.bob)
    await club.press(club.dave, await club.ask(club.dave, "admin reset"), "Reset")
    assert not await club.record(Stats, club.alice)


@needs_server
async def test_admin_controls_follow_the_platforms_permission(club, chat):
    assert "for admins" in await club.refused(chat.command(club.alice, "admin set", name="casino", value="on"))
    board = await club.deal()
    await club.ask(club.dave, "admin end", member=club.alice)
    assert "stopped" in chat.now(board).text
    await club.set("channels", "here")
    assert "can't start" in await club.refused(chat.command(club.alice, "solo", channel=chat.channel_id(1)))


@needs_server
async def test_the_casino(club):
    await club.set("casino", "on")
    hand = await club.post(club.alice, "casino", bet=10, tie=2, rules="bonus packs=1")
    while "Deal again" in hand.buttons:
        hand = await club.press(club.alice, hand, "Deal again")
    assert "The tie bet wins 20" in (await club.press(club.alice, hand, "Go to war")).text


@needs_server
async def test_a_tournament(club, chat):
    chat.closed_channels.add(closed := chat.channel_id(1))
    assert "post here by myself" in (await club.ask(club.alice, "tournament", channel=closed)).text
    bracket = await club.table([club.alice, club.bob, club.carol], "tournament")
    for _ in range(2):
        await club.finish(chat.public()[-1])
        await club.pass_time(2)
    assert "is the champion" in chat.now(bracket).text
    assert len(chat.pings) == 4


async def test_privacy(club, chat):
    await club.win(club.alice, club.bob)
    await club.press(club.alice, await club.ask(club.alice, "privacy", action="forget"), "Forget me")
    assert club.alice not in repr(await club.dump())


@needs_server
async def test_removal(club, chat):
    await club.win(club.alice, club.bob)
    await club.act(chat.remove_bot())
    await club.pass_time(7 * 24 * 3600)
    assert not await club.dump()
