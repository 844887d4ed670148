import asyncio
import re

from bot.records import Stats


async def test_an_ignored_invitation_expires_and_is_nobodys_loss(club, chat):
    invitation = await club.post(club.alice, "challenge", opponent=club.bob)
    await club.pass_time(599)
    assert chat.now(invitation).buttons
    await club.pass_time(1)
    assert "expired" in chat.now(invitation).text
    assert not await club.record(Stats, club.bob)
    assert (await club.post(club.alice, "solo")).buttons


async def test_a_lobby_that_nobody_starts_expires(club, chat):
    lobby = await club.post(club.alice, "table")
    await club.press(club.bob, lobby, "Join")
    await club.pass_time(600)
    assert "Nobody started it" in chat.now(lobby).text
    assert (await club.deal()).buttons


async def test_the_turn_timer_starts_only_once_a_person_has_declared(club, chat):
    tie = await club.tie()
    await club.pass_time(600)
    assert chat.now(tie) == tie
    await club.press(club.alice, tie, "I declare war!")
    await club.pass_time(59)
    assert chat.now(tie).buttons == tie.buttons
    await club.press(club.alice, tie, "I declare war!")  # which must not wind it back
    await club.pass_time(1)
    assert re.search("Bob .*\n.*time ran out, so on autopilot", chat.now(tie).text)
    assert "WAR!" in chat.now(tie).text


async def test_an_autopilots_declaration_hurries_nobody(club, chat):
    tie = await club.press(club.alice, await club.post(club.alice, "solo"), "To next war")
    await club.pass_time(3599)
    assert chat.now(tie) == tie


async def test_a_player_outside_the_war_can_hurry_those_in_it(club, chat):
    members = [club.alice, club.bob, club.carol]
    tie = await club.press(club.alice, await club.table(members, rules="fighters=tied"), "To next war")
    [outside] = set(range(3)) - set((await club.match(tie)).game.fighters)
    assert "hurried them" in (await club.told(chat.press(members[outside], tie, "I declare war!"))).text
    await club.pass_time(60)
    assert "WAR!" in chat.now(tie).text


async def test_an_untouched_game_is_played_out_once_by_two_processes_after_a_restart(club, chat):
    board = await club.deal()
    await club.pass_time(3000)
    await club.press(club.alice, board, "Flip")
    await club.restart()
    await club.start_process()
    await club.pass_time(3599)
    assert "Forfeit" in chat.now(board).buttons
    await club.pass_time(1)
    assert "I played it out" in chat.now(board).text
    assert (await club.record(Stats, club.alice)).ranked == 1


async def test_more_timers_than_one_sweep_takes_all_fire_and_are_counted_late(club, chat):
    for number in range(120):
        await club.command(chat.member(number), "table", channel=chat.channel_id(number))
    await club.service.count_live_games()
    assert club.metrics.registry.get_sample_value("warbot_live_games", {"platform": "memory"}) == 120
    await club.pass_time(606)
    await club.service.count_live_games()
    assert not any(message.buttons for message in chat.public())
    assert club.metrics.registry.get_sample_value("warbot_live_games", {"platform": "memory"}) == 0
    assert club.metrics.registry.get_sample_value("warbot_late_timers_total", {"platform": "memory"}) == 120


async def test_the_loop_fires_what_is_due_and_stops_when_told(club, chat):
    invitation = await club.post(club.alice, "challenge", opponent=club.bob)
    club.now += 600
    loop = asyncio.create_task(club.service.run_timers())
    await chat.until(lambda: "expired" in chat.now(invitation).text)
    club.service.stop_timers()
    await loop


async def test_games_have_no_timers_where_the_adapter_has_none(club, chat):
    club.processes[0][1].timed = False
    board = await club.post(club.alice, "solo")
    await club.pass_time(365 * 24 * 3600)
    assert "Battle 1 " in (await club.press(club.alice, board, "Flip")).text


async def test_a_time_out_that_ends_the_game_is_told(club, chat):
    tie = await club.tie()
    await club.press(club.alice, tie, "I declare war!")
    await club.press(club.alice, tie, "Autopilot")
    await club.pass_time(60)
    assert "Rematch" in chat.now(tie).buttons
    assert re.search("Bob .*\n.*time ran out", chat.now(tie).text)


async def test_a_slow_edit_does_not_hold_up_that_games_next_timer(club, chat):
    tie = await club.tie()
    await club.press(club.alice, tie, "I declare war!")
    chat.held_edits.append(landing := asyncio.Event())
    first = asyncio.create_task(club.pass_time(60))
    while chat.held_edits:  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    second = asyncio.create_task(club.pass_time(3600))
    async with asyncio.timeout(10):
        while not (await club.match(tie)).is_over:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
    landing.set()
    await asyncio.gather(first, second)
    assert "Rematch" in chat.now(tie).buttons
