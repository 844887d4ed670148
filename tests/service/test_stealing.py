import re

import pytest

from bot.cards import Card
from bot.chat import Undeliverable
from bot.games import Phase, TopChoice, offer, standing_choice, top_options


@pytest.fixture
async def choice(club):
    """A board at which one player may steal: with that member, and the other."""
    board = await club.deal(variant="steal")
    while True:
        game = (await club.match(board)).game
        members = [club.alice, club.bob]
        if game.phase is Phase.CHOICE and len(game.waiting_for) == 1:
            return board, members.pop(game.waiting_for[0]), members.pop()
        assert game.phase is not Phase.CHOICE, "pick another seed"
        for member in members:
            await club.press(member, board, next(iter(board.buttons)))
        board = club.chat.now(board)


async def test_the_board_does_not_say_who_can_steal_or_with_what(club, choice):
    board, _, _ = choice
    game = (await club.match(board)).game
    assert list(board.buttons) == ["Look at my card", "Top card", "Autopilot", "Forfeit"]
    await club.rig(board, waiting_for=(1 - game.waiting_for[0],), stacks=tuple(stack[::-1] for stack in game.stacks))
    repainted = await club.post(club.alice, "show")
    assert repainted.payload["view"] == board.payload["view"]
    spans = [span for line in board.payload["view"].lines for span in line]
    assert not {offer(game, seat).card for seat in (0, 1)} & {span for span in spans if isinstance(span, Card)}


async def test_only_the_thief_is_offered_the_steal(club, chat, choice):
    board, thief, victim = choice
    assert "Look at my card" in await club.refused(chat.command(victim, "flip"))
    assert not (await club.told(chat.press(victim, board, "Look at my card"))).buttons
    card = await club.told(chat.press(thief, board, "Look at my card"))
    assert list(card.buttons) == ["Steal", "Play it"]
    assert not (await club.press(thief, card, "Steal")).buttons
    assert re.search(f"{chat.name_of(thief)} .*\n💰 steals", chat.now(board).text)
    assert re.search(f"{chat.name_of(victim)} .*\nrobbed of", chat.now(board).text)


async def test_a_card_that_is_played_steals_nothing_and_cannot_steal_afterwards(club, chat, choice):
    board, thief, _ = choice
    card = await club.told(chat.press(thief, board, "Look at my card"))
    await club.press(thief, card, "Play it")
    stored = await club.dump()
    assert "moved on" in (await club.press(thief, card, "Steal")).text
    assert "steals" not in chat.now(board).text
    assert await club.dump() == stored


async def test_a_slow_chooser_is_put_on_autopilot(club, chat, choice):
    board, thief, _ = choice
    await club.pass_time(60)
    assert re.search(f"{chat.name_of(thief)} .*\n.*time ran out", chat.now(board).text)


async def test_a_player_chooses_the_top_card(club, chat):
    board = await club.press(club.alice, await club.deal(variant="steal"), "Flip")
    game = (await club.match(board)).game
    seat, member = game.battle.winner, (club.alice, club.bob)[game.battle.winner]
    other = next(card for card in top_options(game, seat) if card != game.piles[seat].top)
    menu = await club.told(chat.press(member, board, "Top card"))
    await club.press(member, menu, str(other))
    assert f"under {other}" in chat.now(board).text
    await club.press(member, board, "Flip")
    assert "moved on" in await club.refused(chat.press(member, menu, str(other)))
    await club.press(member, menu, "Lowest")
    assert standing_choice((await club.match(board)).game, seat) is TopChoice.LOWEST


async def test_a_choice_posts_nothing_even_where_the_board_cannot_be_edited(club, chat, choice):
    board, thief, _ = choice
    card = await club.told(chat.press(thief, board, "Look at my card"))
    chat.failures.append(Undeliverable())
    await club.press(thief, card, "Play it")
    assert chat.public() == [board]
