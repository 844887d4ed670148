import re
from collections import Counter
from random import Random

import pytest

from bot.chat import RetryLater
from bot.records import Match, Stats, Tournament, decode
from bot.service.play.tournaments import draw_bracket
from tests.club import open_club


async def begin(club, size, **options):
    return await club.table([club.chat.member(number) for number in range(size)], "tournament", **options)


async def records(club, kind):
    return [decode(key, data) for key, data in (await club.dump()).items() if key.startswith(kind.KIND)]


def live_boards(chat):
    return [message for message in chat.public() if "Autopilot" in message.buttons]


@pytest.mark.parametrize("size", [*range(3, 10), 12, 16, 17, 31, 32])
async def test_any_size_ends_with_one_champion_whatever_happens(redis_store, size):
    chance = Random(size)
    async with open_club("memory", redis_store, seed=size) as club:
        chat, bracket = club.chat, await begin(club, size)
        for _ in range(300):
            member = chance.choice(chat.pings[-6:] or [club.alice])  # those whose matches are the newest
            match chance.randrange(6):
                case 0:
                    await club.restart()
                case 1 | 2:
                    await club.command(member, "forfeit")
                case 3:
                    await club.command(member, chance.choice(["solo", "table", "flip"]))
                case _:
                    await club.pass_time(chance.choice([2, 60, 130]))
            if re.search("is the champion|called off", chat.now(bracket).text):
                break
        [tournament] = await records(club, Tournament)
        titled = [stats.id for stats in await records(club, Stats) if stats.titles]
        if tournament.champion:
            assert f"{tournament.champion.name} is the champion" in chat.now(bracket).text
            champion = tournament.champion.id
            own = [match for match in await records(club, Match) if match.rounds_left and champion in match.members]
            assert titled == [champion] * any(match.seat_of(champion) in match.pressed for match in own)
        else:
            assert set(tournament.rounds[-1][0].sides) <= set(tournament.withdrawn)
            assert not titled
        matches = [match for match in await records(club, Match) if match.rounds_left]
        bouts = [bout for bouts in tournament.rounds for bout in bouts if len(bout.sides) == 2]
        played = [bout for bout in bouts if bout.game]
        assert len(bouts) == size - 1
        assert all(bout.game or bout.ready_at or set(bout.sides) & set(tournament.withdrawn) for bout in bouts)
        assert sum(match.game.outcome.winner is not None for match in matches) == len(played)
        assert len(chat.pings) == 2 * sum(bool(bout.game or bout.draws) for bout in bouts)
        assert (await club.post(club.alice, "tournament")).buttons


@pytest.mark.parametrize("size", range(3, 33))
def test_a_bracket_places_everyone_once_and_gives_the_fewest_byes(size):
    first, *later = draw_bracket(size, Random(size))
    assert sorted(side for bout in first for side in bout.sides) == list(range(size))
    assert len(first) < size <= 2 * len(first)
    assert all(bout.sides for bout in first)
    assert sum(len(bouts) for bouts in later) == len(first) - 1


def test_the_bye_is_drawn_fairly():
    byes = Counter(bout.winner for seed in range(900) for bout in draw_bracket(3, Random(seed))[0])
    assert all(250 < byes[player] < 350 for player in range(3))


async def test_matches_start_by_themselves_and_do_not_count_against_the_channel(club, chat):
    await club.set("games-per-channel", 1)
    await begin(club, 4)
    assert len(live_boards(chat)) == 2
    assert sorted(chat.pings) == [chat.member(number) for number in range(4)]
    assert (await club.post(chat.member(9), "solo")).buttons
    result = await club.finish(live_boards(chat)[0])
    assert "Tournament semi-final" in result.text
    assert not result.buttons


async def test_the_lobby_keeps_its_limits(club, chat):
    lobby = await club.post(club.alice, "tournament")
    await club.press(club.bob, lobby, "Join")
    assert "takes 3 players" in await club.refused(chat.press(club.alice, lobby, "Start"))
    assert "already has a tournament" in await club.refused(chat.command(club.carol, "tournament"))
    await club.act(*(chat.press(chat.member(number), lobby, "Join") for number in range(2, 32)))
    assert "All 32 places" in await club.refused(chat.press(chat.member(32), lobby, "Join"))
    assert "Alice's tournament · 31 joined" in (await club.press(club.alice, lobby, "Leave")).text
    await club.pass_time(600)
    assert "expired" in chat.now(lobby).text


async def test_it_is_refused_where_the_bot_cannot_post(club, chat):
    chat.closed_channels.add(chat.channel)
    assert "Open the channel to the bot." in (await club.ask(club.alice, "tournament")).text
    chat.closed_channels.clear()
    assert (await club.post(club.alice, "tournament")).buttons


async def test_a_match_waits_five_minutes_for_another_game_and_then_goes_to_the_free_player(club, chat):
    solo = await club.post(club.alice, "solo")
    bracket = await begin(club, 4)
    await club.pass_time(299)
    assert "after another game" in chat.now(bracket).text
    await club.pass_time(2)
    await club.pass_time(2)
    assert "after another game" not in chat.now(bracket).text
    assert "beat Alice by walkover" in chat.now(bracket).text
    await club.command(club.alice, "flip")
    assert "Battle 1 " in chat.now(solo).text


async def test_a_waiting_match_starts_when_the_other_game_ends(club, chat):
    await club.post(club.alice, "solo")
    await begin(club, 4)
    await club.command(club.alice, "forfeit")
    await club.pass_time(2)
    assert len(live_boards(chat)) == 2


async def test_a_draw_is_dealt_again_and_endless_draws_are_settled_by_lot(club, chat):
    bracket = await begin(club, 3)
    for _ in range(10):
        [board] = live_boards(chat)
        assert len(chat.pings) == 2
        await club.rig(board, stacks=(bytes([8]), bytes([9])))  # two twos
        assert "dealt again" in (await club.finish(board)).text
        await club.pass_time(2)
    assert "by lot" in chat.now(bracket).text


async def test_a_match_whose_post_failed_is_posted_later(club, chat):
    lobby = await club.post(club.alice, "tournament")
    for member in (club.bob, club.carol):
        await club.press(member, lobby, "Join")
    chat.failures += [None, RetryLater(3)]
    await club.press(club.alice, lobby, "Start")
    await club.restart()
    assert not live_boards(chat)
    await club.pass_time(3)
    await club.pass_time(20)
    assert len(live_boards(chat)) == 1
    assert len(chat.pings) == 2


async def test_an_admin_stops_it_and_its_matches(club, chat):
    bracket = await begin(club, 4)
    await club.ask(club.dave, "admin end")
    assert "stopped" in chat.now(bracket).text
    assert not live_boards(chat)
    assert "channel:channel0" not in await club.dump()
    assert not await records(club, Stats)


async def test_an_admin_cannot_take_out_a_beaten_player_or_stop_it_once_it_is_won(club, chat):
    bracket = await begin(club, 3)
    beaten = chat.pings[0]
    await club.command(beaten, "forfeit")
    await club.pass_time(2)
    assert "still in" in await club.refused(chat.command(club.dave, "admin end", member=beaten))
    await club.command(chat.pings[-1], "forfeit")
    assert "just been won" in (await club.ask(club.dave, "admin end")).text
    assert "is the champion" in chat.now(bracket).text


async def test_an_entrant_may_back_out_of_the_lobby_or_between_matches(club, chat):
    lobby = await club.post(club.alice, "tournament", variant="peace")
    for member in (club.bob, club.carol, club.dave):
        await club.press(member, lobby, "Join")
    assert "Peace" in (await club.ask(club.bob, "rules")).text
    await club.command(club.dave, "forfeit")
    assert "3 joined" in chat.now(lobby).text
    await club.press(club.alice, lobby, "Start")
    [waiting] = {club.alice, club.bob, club.carol} - set(chat.pings)
    assert "left the tournament" in (await club.ask(waiting, "forfeit")).text
    await club.command(chat.pings[0], "forfeit")
    await club.pass_time(2)
    assert f"beat {chat.name_of(waiting)} by walkover" in chat.now(lobby).text


async def test_nobody_is_crowned_when_both_finalists_leave(club, chat):
    bracket = await begin(club, 3)
    beaten, winner = chat.pings
    [waiting] = {club.alice, club.bob, club.carol} - {beaten, winner}
    await club.command(waiting, "solo")  # which holds the final up
    for member in (beaten, winner):
        await club.command(member, "forfeit")
    question = await club.ask(waiting, "privacy", action="forget")
    await club.press(waiting, question, "Forget me")
    await club.pass_time(2)
    assert "called off" in chat.now(bracket).text
    assert not any(stats.titles for stats in await records(club, Stats))


async def test_an_unranked_tournament_awards_no_title(club, chat):
    bracket = await begin(club, 3, rules="jokers")
    for _ in range(2):
        await club.command(chat.pings[-2], "flip")
        await club.command(chat.pings[-1], "forfeit")
        await club.pass_time(2)
    assert "is the champion" in chat.now(bracket).text
    assert not any(stats.titles for stats in await records(club, Stats))


async def lobby_of(club, size, **options):
    lobby = await club.post(club.alice, "tournament", **options)
    for number in range(1, size):
        await club.press(club.chat.member(number), lobby, "Join")
    return club.chat.now(lobby)


async def test_a_planned_tournament_starts_by_itself_across_a_restart(club, chat):
    starts_at = int(club.now) + 7200
    lobby = await lobby_of(club, 3, starts="2h")
    assert f"<t:{starts_at}>" in lobby.text
    await club.pass_time(7199)
    assert "Join" in chat.now(lobby).buttons
    await club.restart()
    await club.pass_time(1)
    assert len(live_boards(chat)) == 1


async def test_a_planned_tournament_with_too_few_is_called_off(club, chat):
    lobby = await lobby_of(club, 2, starts="in 30 minutes")
    await club.pass_time(1800)
    assert "Fewer than three" in chat.now(lobby).text
    assert (await club.post(club.alice, "tournament")).buttons


@pytest.mark.parametrize(
    ("starts", "answer"),
    [("0", "from 1 second"), ("-5m", "from 1 second"), ("15d", "14 days"), ("8pm", "5m"), ("121m", "needs an admin")],
)
async def test_a_bad_start_gets_its_reason(club, chat, starts, answer):
    assert answer in await club.refused(chat.command(club.alice, "tournament", starts=starts))
    assert (await club.post(club.dave, "tournament", starts="14d")).buttons


@pytest.mark.parametrize("starter", ["alice", "dave"])
async def test_the_organiser_may_leave_the_draw_and_still_start_it_and_so_may_an_admin(club, chat, starter):
    lobby = await club.press(club.alice, await club.post(club.alice, "tournament"), "Leave")
    for number in range(10, 13):
        await club.press(chat.member(number), lobby, "Join")
    assert "Only Alice" in await club.refused(chat.press(chat.member(10), lobby, "Start"))
    assert "Alice" not in (await club.press(getattr(club, starter), lobby, "Start")).text
    assert len(live_boards(chat)) == 1


async def test_an_admin_takes_one_member_out_of_the_lobby_or_the_bracket(club, chat):
    lobby = await lobby_of(club, 4)
    await club.ask(club.dave, "admin end", member=club.dave)
    assert "3 joined" in chat.now(lobby).text
    await club.press(club.alice, lobby, "Start")
    out, through = chat.pings
    assert "goes on without them" in (await club.ask(club.dave, "admin end", member=out)).text
    await club.pass_time(0)
    assert through in chat.pings[2:]
    assert not any(stats.ranked for stats in await records(club, Stats))


@pytest.mark.parametrize("seat", [0, 1])
async def test_a_player_who_pressed_nothing_forfeits_to_one_who_did(club, chat, seat):
    await begin(club, 3)
    [board], present = live_boards(chat), chat.pings[seat]
    await club.press(present, board, "Flip")
    await club.pass_time(120)
    match = await club.match(board)
    assert (match.game.outcome.winner, match.game.forfeited) == (seat, (1 - seat,))
    assert (await club.record(Stats, present)).wins == 1


async def test_a_press_that_was_a_moment_late_shows_that_the_player_came(club, chat):
    await begin(club, 3)
    [board] = live_boards(chat)
    for member in chat.pings:
        await club.press(member, board, "Flip")
    await club.pass_time(120)
    assert not (await club.match(board)).game.forfeited


async def test_a_tournament_that_nobody_played_gives_no_win_and_no_title(club, chat):
    bracket = await begin(club, 4)
    for _ in range(6):
        await club.pass_time(120)
    assert "is the champion" in chat.now(bracket).text
    assert not any(stats.ranked or stats.titles for stats in await records(club, Stats))


async def test_more_than_four_play_in_a_thread_to_which_the_bracket_leads(club, chat):
    bracket = await begin(club, 8)
    await club.pass_time(2)
    boards = live_boards(chat)
    assert [board.channel for board in boards] == [f"thread of {bracket.id}"] * 4
    assert all(f"]({board.id})" in chat.now(bracket).text for board in boards)
    assert f"]({bracket.id})" in (await club.ask(chat.member(20), "show")).text
    await club.command(chat.pings[0], "forfeit", channel=boards[0].channel)
    await club.pass_time(0)
    assert sum(f"]({board.id})" in chat.now(bracket).text for board in boards) == 3


async def test_a_bracket_rests_while_its_matches_are_played(club, chat):
    await begin(club, 4)
    await club.pass_time(2)
    stored = await club.dump()
    await club.pass_time(100)
    assert await club.dump() == stored


async def test_it_is_refused_where_the_bot_is_no_member(club, chat):
    chat.place = {"has_bot": False}
    assert "has added me" in (await club.ask(club.alice, "tournament")).text
    assert not chat.public()


async def test_a_match_between_two_who_are_both_busy_is_played_out(club, chat):
    for member in (club.alice, club.bob, club.carol):
        await club.post(member, "solo")
    bracket = await begin(club, 3)
    for seconds in (300, 2):
        await club.pass_time(seconds)
    assert re.search("beat \\w+\n", chat.now(bracket).text)


async def test_a_match_that_ends_while_the_bracket_is_looking_is_not_missed(club, chat, store, monkeypatch):
    await begin(club, 4)
    await club.pass_time(2)
    await club.command(chat.pings[0], "forfeit")

    async def overtaken(*arguments, **options):
        monkeypatch.undo()
        await chat.command(chat.pings[2], "forfeit")
        return await store.commit(*arguments, **options)

    monkeypatch.setattr(store, "commit", overtaken)
    await club.pass_time(0)
    assert len(chat.pings) == 6


async def test_a_ban_makes_no_ranked_win_of_a_match_that_nobody_touched(club, chat):
    await begin(club, 4)
    await club.ask(club.dave, "admin ban", member=club.bob)
    assert not any(stats.ranked for stats in await records(club, Stats))


async def test_the_bracket_follows_a_board_that_moves_and_onlookers_get_odds_in_the_thread(club, chat):
    bracket = await begin(club, 5)
    await club.pass_time(2)
    thread = live_boards(chat)[0].channel
    moved = await club.post(chat.pings[0], "show", channel=thread)
    await club.pass_time(2)
    assert f"]({moved.id})" in chat.now(bracket).text
    assert "%" in (await club.ask(chat.member(20), "odds", channel=thread)).text
