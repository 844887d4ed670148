"""Tactics in chat: secret picks, timers and ratings."""

from bot.records import Stats


async def pick_through(club, board, hands):
    """Each member picks their cards in the order given. Return the last board."""
    hands = {member: iter(hand) for member, hand in hands.items()}
    while not {"Rematch", "Share"} & set((board := club.chat.now(board)).buttons):
        for member, hand in hands.items():
            await club.press(member, board, "I declare war!" if "I declare war!" in board.buttons else next(hand))
    return board


async def alice_wins(club, **options):
    board = await club.deal(variant="tactics", **options)
    return await pick_through(club, board, {club.alice: "234567A", club.bob: "A234567"})


async def ratings(club):
    return [(await club.record(Stats, member)).rating for member in (club.alice, club.bob)]


async def test_a_kill_between_two_picks_loses_neither(club, chat):
    board = await club.deal(variant="tactics")
    await club.press(club.alice, board, "5")
    await club.restart()
    assert "I declare war!" in (await club.press(club.bob, board, "5")).buttons


async def test_a_second_pick_or_a_spent_card_changes_nothing(club, chat):
    board = await club.deal(variant="tactics")
    await club.press(club.alice, board, "5")
    assert not await club.act(chat.deliver_again())
    assert "5" in await club.refused(chat.press(club.alice, board, "6"))
    assert "somebody else's" in await club.refused(chat.press(club.carol, board, "6"))
    board = await club.press(club.bob, board, "2")
    assert "7" in await club.refused(chat.press(club.alice, board, "5"))


async def test_the_timer_starts_at_the_first_persons_pick_and_the_other_is_nudged(club, chat):
    board = await club.deal(variant="tactics")
    await club.pass_time(600)
    await club.press(club.alice, board, "5")
    await club.pass_time(30)
    assert chat.pings == [club.bob] * 2
    await club.pass_time(30)
    match = await club.match(board)
    assert [player.autopilot for player in match.players] == [False, True]
    assert match.game.step > 0


async def test_an_autopilot_picks_last_so_a_card_pressed_before_then_counts(club):
    board = await club.press(club.alice, await club.deal(variant="tactics"), "Autopilot")
    await club.press(club.alice, board, "7")
    await club.press(club.bob, board, "A")
    match = await club.match(board)
    assert not match.players[0].autopilot
    assert match.game.scores[0] > match.game.scores[1] == 0


async def test_a_ranked_game_for_two_moves_both_ratings(club):
    assert "1,016" in (await alice_wins(club)).text
    assert await ratings(club) == [1016, 984]
    await alice_wins(club)
    assert await ratings(club) == [1031, 969]
    assert "rating: 1,031" in (await club.post(club.alice, "stats")).text
    assert "🥇 Alice · 1,031" in (await club.post(club.bob, "leaderboard", by="rating")).text


async def test_no_other_game_does(club):
    await alice_wins(club, rules="ties=discard")
    await club.win(club.alice, club.bob)
    await club.table([club.alice, club.bob, club.carol], variant="tactics")
    await club.command(club.alice, "flip")
    await club.deal(variant="tactics", channel="untouched")
    await club.pass_time(3600)
    assert await ratings(club) == [None, None]
    assert (await club.record(Stats, club.alice)).ranked == 1


async def test_a_member_has_a_record_against_each_level_of_bot(club):
    for level in ("easy", "steady", "steady"):
        board = await club.post(club.alice, "solo", variant="tactics", rules=f"bot={level}")
        await club.press(club.alice, board, "A")
        await club.command(club.alice, "forfeit")
    assert (await club.record(Stats, club.alice)).against_bot == {"easy": (0, 1, 0), "steady": (0, 2, 0)}
    assert "Against the steady bot: 0 wins · 2 losses" in (await club.post(club.alice, "stats")).text
