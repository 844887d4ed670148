import re

import pytest

from bot.chat import COMMANDS, Undeliverable
from bot.chat.topics import RULE_NAMES
from bot.games import VARIANTS, commitment, verify_code
from bot.views.cards import spoken
from tests.standins import memory


async def test_help_lists_every_command_but_the_admins_only_to_them(club, chat):
    to_member, to_admin = [await club.refused(chat.command(member, "help")) for member in (club.alice, club.dave)]
    for command in COMMANDS:
        assert f"/war {command.name}" in to_admin
        assert (f"/war {command.name}" in to_member) != command.name.startswith("admin")
    assert "Tactics" in to_member
    assert "/war admin set name value" in (await club.ask(club.dave, "help", topic="admin")).text
    assert "for admins" in await club.refused(chat.command(club.alice, "help", topic="admin"))


async def test_help_is_given_when_the_platform_cannot_say_who_is_an_admin(club, monkeypatch):
    async def fail(_):
        raise Undeliverable("no answer")

    monkeypatch.setattr(memory._Reply, "is_admin", fail)
    assert "How to play" in (await club.ask(club.alice, "help")).text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("help tournament", "such as 30m"),
        ("help casino", "/war casino bet"),
        ("help Steal War", "face-up pile"),
        ("rules daily", "today's deal"),
        ("rules jokers", "above the ace"),
        ("rules Face Down", "0 to 9"),
        ("rules goal=shed", "first out of cards"),
        ("rules quick jokers", "Quick War, as played here"),
        ("rules jokres", "Did you mean jokers?"),
    ],
)
async def test_help_and_rules_explain_a_topic(club, chat, text, answer):
    assert answer in await club.refused(chat.type(club.alice, text))


async def test_help_lists_the_variants_and_house_rules(club):
    for topic, names in (("variants", VARIANTS), ("rules", RULE_NAMES)):
        listing = (await club.ask(club.alice, "help", topic=topic)).text
        assert re.findall(r"(?m)^(\S+) · ", listing) == list(names)


async def test_typed_quit_asks_and_cancel_withdraws(club, chat):
    await club.post(club.alice, "challenge", opponent=club.bob)
    await club.act(chat.type(club.alice, "cancel my challenge"))
    board = await club.deal()
    assert "Forfeit" in (await club.told(chat.type(club.alice, "I give up"))).buttons
    assert not (await club.match(board)).is_over


async def test_status_tells_a_game_from_its_invitation_to_its_end(club, chat):
    async def status():
        return await club.refused(chat.command(club.bob, "status"))

    assert "not in a game" in await status()
    invitation = await club.post(club.alice, "challenge", opponent=club.bob, variant="quick")
    assert "aren't dealt yet" in await status()
    board = await club.press(club.bob, invitation, "Accept")
    assert "You hold 26 cards." in await status()
    board = await club.press(club.alice, board, "To next war")
    text, game = await status(), (await club.match(board)).game
    assert all(spoken(play.up) in text for play in game.battle.rounds[0])
    assert "Alice has yet to declare" in text
    game = (await club.match(await club.finish(board))).game
    text = await status()
    assert f"There have been {game.wars} wars." in text
    assert "has won 3 wars." in text
    assert not set(text) & set("♣♦♥♠")


async def test_status_does_not_follow_the_hidden_cards(club):
    board = await club.tie()
    before = (await club.ask(club.alice, "status")).text
    stacks = (await club.match(board)).game.stacks
    await club.rig(board, stacks=tuple(stack[::-1] for stack in stacks), secret=bytes(16))
    assert (await club.ask(club.alice, "status")).text == before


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
    for asking in (chat.command(club.alice, "verify"), chat.command(club.carol, "verify", game=match.id)):
        sealed = await club.refused(asking)
        assert "stays sealed" in sealed
        assert commitment(match.game.secret) in sealed
        assert "warbot verify" not in sealed
    await club.command(club.bob, "forfeit")
    proof = await club.refused(chat.command(club.carol, "verify", game=match.id.upper()))
    assert "checks out" in proof
    assert "Nobody cut the deck" in proof


async def test_verify_gives_the_hash_of_an_invitation_and_points_to_the_last_game(club):
    finished = await club.match(await club.win(club.alice, club.bob))
    invitation = await club.match(await club.post(club.alice, "challenge", opponent=club.bob))
    text = (await club.ask(club.bob, "verify")).text
    assert commitment(invitation.secret) in text
    assert f"/war verify {finished.id}" in text


async def test_verify_notices_a_game_that_was_tampered_with(club):
    board = await club.deal()
    first, second = (await club.match(board)).game.stacks
    await club.rig(board, stacks=(first + second[1:], second[:1]))
    await club.finish(board)
    assert "does not replay" in (await club.ask(club.alice, "verify")).text


async def test_a_pending_pick_shows_in_its_owners_status_alone(club, chat):
    seen = []
    for number, card in enumerate("27"):
        club.entropy, channel = lambda count, number=number: bytes([number * (count == 4)] * count), f"room{number}"
        invitation = await club.post(club.alice, "challenge", opponent=club.bob, variant="tactics", channel=channel)
        await club.press(club.alice, await club.press(club.bob, invitation, "Accept"), card)
        seen.append([(await club.ask(club.bob, command, channel=channel)).text for command in ("status", "odds")])
    assert seen[0] == seen[1]
    assert "Your cards: Ace of" in seen[0][0]
    assert "picks at random" in seen[0][1]
    assert "You have picked the Seven of" in (await club.ask(club.alice, "status", channel=channel)).text


async def test_a_daily_trys_code_is_sealed_until_its_day_ends(club):
    board = await club.ask(club.alice, "daily")
    assert "Your cards" in (await club.ask(club.alice, "status")).text
    while "Share" not in board.buttons:
        await club.press(club.alice, board, next(iter(board.buttons)))
        board = await club.ask(club.alice, "daily")
    match = await club.match(board)
    club.now = match.ends_at - 1
    for member, options in ((club.alice, {}), (club.alice, {"game": match.id}), (club.bob, {"game": match.id})):
        assert verify_code(match.game) not in (await club.ask(member, "verify", **options)).text
    assert commitment(match.game.secret) in (await club.ask(club.alice, "verify", game=match.id)).text
    await club.pass_time(1)
    assert verify_code(match.game) in (await club.ask(club.bob, "verify", game=match.id)).text


async def test_status_tells_the_wars_before_the_last_one(club):
    board, wars = await club.deal(), []
    while len(wars) < 3:
        if "To next war" in board.buttons:
            board = await club.press(club.alice, board, "To next war")
        for member in (club.alice, club.bob):
            await club.press(member, board, "I declare war!")
        board, game = club.chat.now(board), (await club.match(board)).game
        wars += [game.battle] if game.battle.winner is not None else []
    status = (await club.ask(club.bob, "status")).text
    for war in wars[:2]:
        name, card = ("Alice", "Bob")[war.winner], war.rounds[-1][war.winner].up
        assert f"In battle {war.number}, {name} won a war for {war.taken} cards with the {card.name}." in status
    assert status.count("won a war for") == 2
