import pytest

from bot.chat import Undeliverable
from bot.games import commitment
from bot.service import Defaults
from tests.club import open_club


async def test_a_challenge_pings_the_opponent_and_says_what_to_expect(club, chat):
    invitation = await club.post(club.alice, "challenge", opponent=club.bob, variant="Război", rules="JOKERS")
    assert chat.pings == [club.bob]
    assert list(invitation.buttons) == ["Accept", "Decline"]
    assert "Război: jokers;" in invitation.text
    assert "Expect about" in invitation.text
    assert "Unranked" in invitation.text


async def test_the_hash_on_the_invitation_is_that_of_the_secret_dealt_from(club):
    invitation = await club.post(club.alice, "challenge", opponent=club.bob)
    await club.command(club.bob, "accept", cut="banana")
    board = club.chat.now(invitation)
    game = (await club.match(board)).game
    assert game.cut == "banana"
    assert commitment(game.secret)[:12] in invitation.text
    assert commitment(game.secret)[:12] in board.text
    assert game.secret.hex() not in board.text


async def test_challenging_the_bot_starts_a_solo_game(club, chat):
    board = await club.post(club.alice, "challenge", opponent=chat.bot)
    assert "Flip" in board.buttons
    assert not chat.pings


async def test_nobody_challenges_themselves_or_another_bot(club, chat):
    chat.bots.add(club.carol)
    assert "yourself" in await club.refused(chat.command(club.alice, "challenge", opponent=club.alice))
    assert "Carol is a bot" in await club.refused(chat.command(club.alice, "challenge", opponent=club.carol))


@pytest.mark.parametrize(("command", "options"), [("challenge", {"opponent": "other"}), ("solo", {}), ("table", {})])
async def test_a_seated_member_starts_nothing_else_in_that_channel(club, chat, command, options):
    await club.deal()
    assert "already in a game" in await club.refused(chat.command(club.bob, command, **options))
    assert (await club.post(club.bob, command, channel=chat.channel_id(1), **options)).buttons


async def test_an_invitation_holds_only_the_challengers_seat(club, chat):
    invitation = await club.post(club.alice, "challenge", opponent=club.bob)
    assert "already waiting" in await club.refused(chat.command(club.alice, "solo"))
    await club.post(club.bob, "solo")
    assert "already in a game" in await club.refused(chat.press(club.bob, invitation, "Accept"))


async def test_accepting_withdraws_ones_own_invitation(club, chat):
    own = await club.post(club.bob, "challenge", opponent=club.carol)
    await club.deal(club.alice, club.bob)
    assert "withdrawn" in chat.now(own).text
    assert not chat.now(own).buttons


async def test_crossed_challenges_are_an_acceptance_only_with_the_same_rules(club, chat):
    first = await club.post(club.alice, "challenge", opponent=club.bob, variant="quick")
    second = await club.post(club.bob, "challenge", opponent=club.alice)
    assert "Accept" in chat.now(first).buttons
    await club.command(club.bob, "challenge", opponent=club.alice, rules="goal=wars:3")
    assert "Flip" in chat.now(first).buttons
    assert "withdrawn" in chat.now(second).text


async def test_challenges_that_cross_at_the_same_moment_make_one_game(club, chat):
    await club.act(
        chat.command(club.alice, "challenge", opponent=club.bob),
        chat.command(club.bob, "challenge", opponent=club.alice),
    )
    [board] = chat.public()
    assert "Flip" in board.buttons


async def test_the_commands_answer_the_newest_invitation(club, chat):
    older = await club.post(club.alice, "challenge", opponent=club.carol)
    newer = await club.post(club.bob, "challenge", opponent=club.carol)
    await club.command(club.carol, "decline")
    assert "Carol turned Bob down" in chat.now(newer).text
    await club.command(club.carol, "accept")
    assert "Flip" in chat.now(older).buttons
    assert "no invitation" in await club.refused(chat.command(club.dave, "accept"))


async def test_only_the_opponent_accepts_and_the_challenger_may_withdraw(club, chat):
    invitation = await club.post(club.alice, "challenge", opponent=club.bob)
    assert "for Bob" in await club.refused(chat.press(club.carol, invitation, "Accept"))
    assert "for Bob" in await club.refused(chat.press(club.carol, invitation, "Decline"))
    assert "for Bob to accept" in await club.refused(chat.press(club.alice, invitation, "Accept"))
    assert "withdrawn" in (await club.press(club.alice, invitation, "Decline")).text
    assert "withdrawn" in (await club.press(club.bob, invitation, "Accept")).text


@pytest.mark.parametrize("cut", ["two words", "x" * 33])
async def test_a_cut_is_one_short_word(club, chat, cut):
    await club.post(club.alice, "challenge", opponent=club.bob)
    assert "one word of up to 32" in await club.refused(chat.command(club.bob, "accept", cut=cut))


async def test_a_late_start_pings_those_who_waited_once(club, chat):
    invitation = await club.post(club.alice, "challenge", opponent=club.bob)
    await club.pass_time(61)
    await club.press(club.bob, invitation, "Accept")
    await club.press(club.bob, invitation, "Accept")
    assert chat.pings == [club.bob, club.alice]


async def test_a_challenge_that_came_to_nothing_does_not_ping_again_for_ten_minutes(club, chat):
    await club.press(club.bob, await club.post(club.alice, "challenge", opponent=club.bob), "Decline")
    await club.post(club.alice, "challenge", opponent=club.bob)
    await club.pass_time(600)  # which expires it
    await club.press(club.alice, await club.post(club.alice, "challenge", opponent=club.bob), "Decline")
    assert chat.pings == [club.bob]
    await club.pass_time(600)
    await club.post(club.alice, "challenge", opponent=club.bob)
    assert chat.pings == [club.bob, club.bob]


async def test_a_game_that_cannot_be_posted_frees_its_seats(club, chat):
    chat.failures.append(Undeliverable())
    assert "nothing was started" in (await club.ask(club.alice, "solo")).text
    assert not [key for key in await club.dump() if not key.startswith("member:")]
    assert "Flip" in (await club.post(club.alice, "solo")).buttons


async def test_a_rematch_leaves_the_result_standing_and_the_other_press_accepts_it(club, chat):
    result = await club.win(club.alice, club.bob, variant="peace")
    assert "somebody else's" in await club.refused(chat.press(club.carol, result, "Rematch"))
    invitation = await club.posted(chat.press(club.bob, result, "Rematch"))
    assert "Bob challenges Alice" in invitation.text
    assert await club.press(club.alice, result, "Rematch") == result
    assert "Flip" in chat.now(invitation).buttons
    assert "Peace" in chat.now(invitation).text


async def test_a_rematch_of_a_table_gathers_it_in_one_lobby(club, chat):
    board = await club.table([club.alice, club.bob, club.carol])
    for member in (club.alice, club.bob):
        await club.command(member, "forfeit")
    lobby = await club.posted(chat.press(club.bob, chat.now(board), "Rematch"))
    await club.press(club.carol, chat.now(board), "Rematch")
    assert "Bob's table · 2 of 8" in chat.now(lobby).text


async def test_a_lobby_passes_to_the_next_member_and_closes_when_empty(club, chat):
    lobby = await club.post(club.alice, "table")
    assert "takes 2 players" in await club.refused(chat.press(club.alice, lobby, "Start"))
    assert "haven't joined" in await club.refused(chat.press(club.bob, lobby, "Leave"))
    await club.press(club.bob, lobby, "Join")
    assert "It's for Alice" in await club.refused(chat.press(club.bob, lobby, "Start"))
    assert "Bob's table · 1 of 8" in (await club.press(club.alice, lobby, "Leave")).text
    assert "Everybody left" in (await club.press(club.bob, lobby, "Leave")).text
    assert "channel:channel0" not in await club.dump()


async def test_a_crowd_joining_at_once_fills_the_table_exactly(club, chat):
    lobby = await club.post(club.alice, "table", variant="steal")
    await club.act(*(chat.press(chat.member(number), lobby, "Join") for number in range(1, 9)))
    assert "4 of 4 seats" in chat.now(lobby).text
    assert sum("places are taken" in message.text for message in chat.messages.values()) == 5


async def test_a_big_table_gets_two_packs_unless_told_otherwise(club, chat):
    five = [chat.member(number) for number in range(5)]
    usual = await club.table(five)
    assert (await club.match(usual)).game.counts == (20,) * 5
    assert "Unranked" not in usual.text
    chosen = await club.table(five, rules="packs=1", channel=chat.channel_id(1))
    assert (await club.match(chosen)).game.counts == (10,) * 5
    assert "Unranked" in chosen.text


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({"variant": "razbio"}, "Did you mean razboi?"),
        ({"rules": "jokrs"}, "Did you mean jokers?"),
        ({"rules": "packs=3"}, "at most 2 packs"),
        ({"variant": "razboi", "rules": "auto-war=2"}, "can't go with"),
        ({"variant": "casino"}, "/war casino"),
    ],
)
async def test_rules_that_cannot_be_played_get_the_reason(club, chat, options, answer):
    assert answer in await club.refused(chat.command(club.alice, "solo", **options))


async def test_somebody_who_has_left_is_not_invited(club, chat):
    result = await club.win(club.alice, club.bob)
    chat.departed.add(club.bob)
    assert "isn't a member here" in await club.refused(chat.press(club.alice, result, "Rematch"))
    assert "isn't a member here" in await club.refused(chat.command(club.alice, "challenge", opponent=club.bob))


async def test_the_first_to_accept_an_open_challenge_plays_and_the_other_is_told(club, chat):
    invitation = await club.post(club.alice, "challenge")
    assert "somebody else to accept" in await club.refused(chat.press(club.alice, invitation, "Accept"))
    assert "no need to decline" in await club.refused(chat.press(club.bob, invitation, "Decline"))
    await club.act(*(chat.press(member, invitation, "Accept") for member in (club.bob, club.carol)))
    [late] = [member for member in (club.bob, club.carol) if "got there first" in repr(chat.private(member))]
    assert {player.id for player in (await club.match(chat.now(invitation))).players} == {
        club.alice,
        club.bob,
        club.carol,
    } - {late}
    assert not chat.pings


async def test_an_open_challenge_is_accepted_by_command_withdrawn_or_left_to_expire(club, chat):
    taken = await club.post(club.alice, "challenge")
    await club.command(club.bob, "accept", cut="banana")
    assert (await club.match(chat.now(taken))).game.cut == "banana"
    assert "withdrawn" in (await club.press(club.carol, await club.post(club.carol, "challenge"), "Decline")).text
    ignored = await club.post(club.carol, "challenge")
    await club.pass_time(600)
    assert "expired" in chat.now(ignored).text


async def test_anyone_seated_starts_a_table_a_minute_after_the_last_join(club, chat):
    lobby = await club.press(club.bob, await club.post(club.alice, "table"), "Join")
    await club.pass_time(59)
    await club.press(club.carol, lobby, "Join")
    await club.pass_time(59)
    assert "It's for Alice" in await club.refused(chat.press(club.bob, lobby, "Start"))
    await club.pass_time(1)
    assert "It's for Alice" in await club.refused(chat.press(club.dave, lobby, "Start"))
    assert "Flip" in (await club.press(club.bob, lobby, "Start")).buttons


async def test_quick_is_the_default_unless_a_community_chose_and_a_rematch_keeps_its_rules(store):
    async with open_club("memory", store, variant=Defaults().variant) as club:
        result = await club.win(club.alice, club.bob)
        assert (await club.match(result)).variant == "quick"
        await club.set("variant", "classic")
        assert (await club.match(await club.post(club.carol, "solo"))).variant == "classic"
        rematch = await club.posted(club.chat.press(club.alice, result, "Rematch"))
        assert (await club.match(rematch)).variant == "quick"


async def test_a_members_first_three_games_carry_a_tip(club):
    assert [(await club.match(await club.win(club.alice, club.bob))).tip for _ in range(4)] == [1, 2, 3, 0]
    assert (await club.match(await club.win(club.alice, club.carol))).tip == 1


async def test_show_leads_to_a_game_in_another_channel(club, chat):
    board = await club.deal(channel="games")
    answer = (await club.ask(club.bob, "show")).text
    assert "<#games>" in answer
    assert f"]({board.id})" in answer
    await club.command(club.bob, "forfeit", channel="games")
    assert "not in a game" in await club.refused(chat.command(club.bob, "show"))


async def test_no_public_game_starts_where_every_answer_is_private(club, chat):
    chat.place = {"may_post": False}
    assert "only in private" in await club.refused(chat.command(club.alice, "solo"))


async def test_a_game_whose_post_half_worked_stands_once_it_has_been_pressed(club, chat, monkeypatch):
    async def post_and_fail(reply, view):
        monkeypatch.undo()
        await reply.post(view)
        await chat.press(club.alice, chat.public()[0], "Flip")
        raise Undeliverable("no answer came")

    await club.start_process()  # which takes the press
    monkeypatch.setattr("tests.standins.memory._Reply.post", post_and_fail)
    board = await club.post(club.alice, "solo")
    assert (await club.match(board)).game.battles == 1
    assert not chat.private(club.alice)
