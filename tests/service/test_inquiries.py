import re

from bot.chat import COMMANDS


async def test_help_lists_every_command(club, chat):
    text = await club.refused(chat.command(club.alice, "help"))
    assert all(f"/war {command.name}" in text for command in COMMANDS)


async def test_rules_explains_those_in_force(club):
    assert "three cards face down" in (await club.ask(club.alice, "rules")).text
    assert "dealer" in (await club.ask(club.alice, "rules", variant="casino")).text
    await club.post(club.alice, "challenge", opponent=club.bob, rules="face-down=7")
    for member in (club.alice, club.bob):
        assert "seven cards face down" in (await club.ask(member, "rules")).text
    assert "five cards face down" in (await club.ask(club.alice, "rules", variant="Peace")).text


async def test_odds_follow_the_counts_and_not_the_hidden_order(club, chat):
    assert "not in a game" in await club.refused(chat.command(club.alice, "odds"))
    board = await club.deal(variant="tod-und-leben")
    before = await club.refused(chat.command(club.alice, "odds"))
    first, second = (await club.match(board)).game.stacks
    await club.rig(board, stacks=(second[::-1], first), secret=bytes(16))
    assert (await club.ask(club.carol, "odds")).text == before
    assert 98 <= sum(map(int, re.findall(r"(\d+)%", before))) <= 102
    assert "Give or take" in before


async def test_only_a_few_inquiries_run_at_once(club, chat):
    await club.deal(variant="tod-und-leben")
    answers = await club.act(*(chat.command(club.alice, "odds") for _ in range(8)))
    assert {"Ask again" in answer.text for answer in answers} == {True, False}


async def test_verify_keeps_a_live_games_secret(club, chat):
    assert "no finished game" in await club.refused(chat.command(club.alice, "verify"))
    assert "I have no game nope" in await club.refused(chat.command(club.alice, "verify", game="nope"))
    match = await club.match(await club.deal())
    assert "stays sealed" in await club.refused(chat.command(club.alice, "verify", game=match.id))
    await club.command(club.bob, "forfeit")
    proof = await club.refused(chat.command(club.carol, "verify", game=match.id.upper()))
    assert "checks out" in proof
    assert "Nobody cut the deck" in proof


async def test_verify_notices_a_game_that_was_tampered_with(club):
    board = await club.deal()
    first, second = (await club.match(board)).game.stacks
    await club.rig(board, stacks=(first + second[1:], second[:1]))
    await club.finish(board)
    assert "does not replay" in (await club.ask(club.alice, "verify")).text
