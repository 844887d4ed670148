import re

import pytest

from bot.chat import Press
from bot.games import VARIANTS, verify, verify_code


async def battles(club, board):
    return (await club.match(board)).game.battles


async def test_the_board_gives_each_players_name_and_count(club):
    board = await club.deal()
    assert "The cards are dealt" in board.text
    assert "Alice · 26 cards" in board.text
    assert "Bob · 26 cards" in board.text


async def test_many_presses_on_one_step_play_one_battle_across_processes(club, chat):
    await club.start_process()
    board = await club.deal()
    await club.act(*(chat.press(player, board, "Flip") for player in (club.alice, club.bob) * 5))
    assert await battles(club, board) == 1
    assert "Battle 1 " in chat.now(board).text
    assert len(chat.messages) == 1


async def test_a_stale_press_changes_nothing_and_repaints(club, chat):
    dealt = await club.deal()
    newest = await club.press(club.alice, dealt, "Flip")
    chat.show(dealt)
    stored = await club.dump()
    assert await club.press(club.bob, dealt, "To next war") == newest
    assert await club.dump() == stored


async def test_a_war_waits_for_everyone_and_keeps_its_buttons_meanwhile(club):
    tie = await club.tie()
    for _ in range(2):
        board = await club.press(club.alice, tie, "I declare war!")
        assert board.buttons == tie.buttons
        assert re.search("Alice .*\n.*declared!\nBob .*\n.*yet to declare", board.text)
    board = await club.press(club.bob, tie, "I declare war!")
    assert "I / de / clare" in board.text
    assert "wins the war" in board.text


async def test_two_declarations_at_once_both_count(club, chat):
    await club.start_process()
    tie = await club.tie()
    await club.act(*(chat.press(player, tie, "I declare war!") for player in (club.alice, club.bob)))
    assert "wins the war" in chat.now(tie).text


async def test_moves_out_of_turn_are_refused(club, chat):
    assert "not in a game" in await club.refused(chat.command(club.alice, "flip"))
    invitation = await club.post(club.alice, "challenge", opponent=club.bob)
    assert "aren't dealt" in await club.refused(chat.command(club.alice, "flip"))
    board = await club.press(club.bob, invitation, "Accept")
    assert "no tie" in await club.refused(chat.command(club.alice, "declare"))
    for label in board.buttons:
        assert "somebody else's game" in await club.refused(chat.press(club.carol, board, label))
    await club.press(club.alice, board, "To next war")
    assert "war comes first" in await club.refused(chat.command(club.alice, "flip"))


@pytest.mark.parametrize(
    "id",
    [
        "",
        "flip",
        "w1:flip:x",
        "w1:flip:x:y",
        "w1:dance:x:0",
        "w2:flip:x:0",
        "w1:flip:\ud800:0",
        "w1:flip:x:" + "9" * 99,
    ],
)
async def test_a_button_that_does_not_parse_is_refused(club, chat, id):
    assert "don't know that button" in await club.refused(chat.send(club.alice, Press(id, "handle")))


async def test_a_button_of_a_game_that_is_gone_is_refused(club, chat):
    result = await club.win(club.alice, club.bob)
    await club.pass_time(30 * 24 * 3600 - 1)
    assert await club.match(result)
    await club.pass_time(1)
    assert "no longer exists" in await club.refused(chat.press(club.alice, result, "Rematch"))


async def test_autopilot_declares_until_its_player_presses_another_button(club):
    tie = await club.tie()
    assert "autopilot" in (await club.press(club.bob, tie, "Autopilot")).text
    board = await club.press(club.alice, tie, "I declare war!")
    assert "Flip" in board.buttons
    assert "🤖" not in (await club.press(club.bob, board, "Flip")).text


async def test_autopilot_never_goes_stale_and_plays_out_once_everyone_is_on_it(club):
    dealt = await club.deal()
    await club.press(club.alice, dealt, "Flip")
    await club.press(club.alice, dealt, "Autopilot")
    assert list((await club.press(club.bob, dealt, "Autopilot")).buttons) == ["Rematch"]


async def test_the_forfeit_button_asks_first(club, chat):
    board = await club.deal()
    stored = await club.dump()
    question = await club.told(chat.press(club.bob, board, "Forfeit"))
    assert "Nothing has changed" in (await club.press(club.bob, question, "Cancel")).text
    assert await club.dump() == stored
    await club.press(club.alice, board, "Flip")
    assert "You've forfeited" in (await club.press(club.bob, question, "Forfeit")).text
    assert "Bob forfeited, which leaves Alice" in chat.now(board).text


async def test_the_others_play_on_after_a_forfeit_and_that_seat_is_free(club, chat):
    board = await club.table([club.alice, club.bob, club.carol])
    await club.command(club.bob, "forfeit")
    assert "forfeited" in chat.now(board).text
    assert "You're out" in await club.refused(chat.press(club.bob, chat.now(board), "Flip"))
    solo = await club.post(club.bob, "solo")
    assert "Rematch" in (await club.finish(board)).buttons
    await club.command(club.bob, "flip")
    assert await battles(club, solo) == 1


async def test_show_posts_the_board_again_and_retires_the_old_one(club, chat):
    old = await club.deal()
    new = await club.post(club.bob, "show")
    assert new.buttons == old.buttons
    assert not chat.now(old).buttons
    await club.command(club.alice, "flip")
    assert "Battle 1 " in chat.now(new).text
    assert chat.pings == [club.bob]


@pytest.mark.parametrize("command", ["flip", "show", "forfeit", "stats"])
async def test_a_command_delivered_twice_takes_effect_once_and_earns_no_refusal(club, chat, command):
    await club.win(club.alice, club.bob)
    await club.deal()
    await club.command(club.alice, command)
    stored, messages = await club.dump(), dict(chat.messages)
    await club.act(chat.deliver_again())
    assert (await club.dump(), chat.messages) == (stored, messages)


async def test_several_games_share_a_channel(club):
    first, second = await club.deal(), await club.deal(club.carol, club.dave)
    await club.command(club.dave, "flip")
    assert (await battles(club, first), await battles(club, second)) == (0, 1)


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "casino"])
async def test_every_variant_plays_to_an_end_that_verifies(club, variant):
    rules = "cards=4" if variant == "tactics" else "deck=24"
    result = await club.finish(await club.post(club.alice, "solo", variant=variant, rules=rules))
    game = (await club.match(result)).game
    assert list(result.buttons) == ["Rematch"]
    assert verify(verify_code(game)).counts == game.counts
    proof = (await club.ask(club.alice, "verify")).text
    assert "checks out" in proof
    assert verify_code(game) in proof
    assert "Autopilot" in (await club.posted(club.chat.press(club.alice, result, "Rematch"))).buttons


async def test_a_game_that_would_never_end_is_a_draw_that_says_why(club):
    board = await club.deal(rules="pickup=winner-first face-down=0")
    await club.rig(board, stacks=(bytes([20, 8]), bytes([12, 16, 13])))  # 5 2 against 3 4 3
    await club.press(club.alice, board, "Autopilot")
    await club.press(club.bob, board, "Autopilot")
    result = club.chat.now(board)
    assert "It's a draw" in result.text
    assert "for ever" in result.text
