from bot.records import Stats


async def test_a_result_is_recorded_once_when_two_processes_race_to_end_the_game(club, chat):
    await club.start_process()
    board = await club.deal()
    await club.press(club.alice, board, "Autopilot")
    await club.act(
        *(chat.press(club.bob, board, "Autopilot") for _ in range(3)),
        chat.command(club.bob, "forfeit"),
        chat.command(club.alice, "forfeit"),
    )
    alice, bob = await club.record(Stats, club.alice), await club.record(Stats, club.bob)
    assert (alice.ranked, bob.ranked, alice.wins + bob.wins) == (1, 1, 1)


async def test_stats_hold_the_games_wars_and_the_head_to_head(club):
    game = (await club.match(await club.finish(await club.deal(variant="quick")))).game
    stats = await club.record(Stats, (club.alice, club.bob)[game.outcome.winner])
    assert (stats.wins, stats.wars, stats.biggest_war) == (1, 3, game.biggest_wars[game.outcome.winner])


async def test_streaks_and_the_running_score(club, chat):
    for winner, loser in [(club.alice, club.bob)] * 3 + [(club.bob, club.alice), (club.alice, club.bob)]:
        result = await club.win(winner, loser)
    assert "Head to head: Alice 4, Bob 1." in result.text
    pings = list(chat.pings)
    record = (await club.post(club.bob, "stats", member=club.alice)).text
    assert "4 wins · 1 loss · 0 draws" in record
    assert "1 now, 3 at best" in record
    assert "Head to head: Alice 4, Bob 1" in record
    assert chat.pings == pings


async def test_a_draw_counts_for_both(club):
    board = await club.deal()
    await club.rig(board, stacks=(bytes([8]), bytes([9])))  # two twos
    result = await club.finish(board)
    assert "Alice 0, Bob 0, with 1 draw" in result.text
    assert (await club.record(Stats, club.bob)).draws == 1


async def test_solo_games_and_house_rules_are_counted_apart(club):
    await club.win(club.alice, club.bob, rules="jokers")
    await club.press(club.alice, await club.post(club.alice, "solo"), "Autopilot")
    assert "2 unranked games" in (await club.post(club.alice, "stats")).text
    assert "Nobody has finished a ranked game" in (await club.ask(club.alice, "leaderboard")).text
    assert not await club.record(Stats, club.chat.bot)


async def test_the_communitys_own_rules_are_ranked(club):
    await club.set("variant", "quick")
    await club.set("rules", "jokers")
    result = await club.win(club.alice, club.bob)
    assert (await club.match(result)).game.counts[0] == 27
    assert "Unranked" not in result.text
    assert "Unranked" not in (await club.win(club.alice, club.bob, variant="peace")).text
    assert "Unranked" in (await club.win(club.alice, club.bob, variant="peace", rules="jokers")).text


async def test_a_pair_plays_at_most_ten_ranked_games_a_day(club, chat):
    for _ in range(9):
        await club.win(club.alice, club.bob)
    early = await club.post(club.alice, "challenge", opponent=club.bob, channel=chat.channel_id(1))
    await club.win(club.bob, club.alice)
    assert "Unranked" not in early.text
    assert "today's ten" in (await club.press(club.bob, early, "Accept")).text
    assert "today's ten" in (await club.post(club.alice, "challenge", opponent=club.bob)).text
    await club.pass_time(24 * 3600)
    assert "Unranked" not in (await club.win(club.alice, club.bob)).text
    assert (await club.record(Stats, club.alice)).ranked == 11


async def test_at_a_table_the_winner_wins_and_the_rest_lose_with_no_head_to_head(club):
    members = [club.alice, club.bob, club.carol]
    result = await club.finish(await club.table(members, variant="quick"))
    records = [await club.record(Stats, member) for member in members]
    assert sorted((stats.wins, stats.losses) for stats in records) == [(0, 1), (0, 1), (1, 0)]
    assert "Head to head" not in result.text
    assert "No ranked game against Bob" in (await club.post(club.bob, "stats", member=club.alice)).text


async def test_the_leaderboard_shows_the_top_ten_and_the_askers_place(club, chat):
    for number in range(1, 12):
        for _ in range(1 + (number == 5)):
            await club.win(chat.member(number), club.alice)
    lines = (await club.post(club.alice, "leaderboard")).text.splitlines()
    assert lines[1] == "🥇 Player 0005 · 2 wins"
    assert all(line.startswith("🥈") for line in lines[2:11])
    assert lines[11:] == ["", "#12 Alice · 0 wins"]
    assert "Player 0005 · a streak of 2" in (await club.post(club.bob, "leaderboard", by="streak")).text


async def test_a_member_with_no_games_gets_a_friendly_answer(club, chat):
    assert "haven't finished a game" in await club.refused(chat.command(club.alice, "stats"))
    assert "Bob hasn't finished" in await club.refused(chat.command(club.alice, "stats", member=club.bob))
    assert "played for chips" in await club.refused(chat.command(club.alice, "leaderboard", by="chips"))


async def test_a_table_is_no_way_round_the_daily_limit(club):
    for _ in range(11):
        board = await club.table([club.alice, club.bob, club.carol])
        for member in (club.bob, club.carol):
            await club.command(member, "forfeit")
    assert "today's ten" in board.text
    assert (await club.record(Stats, club.alice)).wins == 10


async def test_a_renamed_member_sees_their_new_name_on_the_leaderboard(club, chat):
    await club.win(club.alice, club.bob)
    chat.names[club.alice] = "Alicia"
    assert "Alicia" in (await club.post(club.alice, "leaderboard")).text
    assert "Alicia" in (await club.post(club.bob, "leaderboard")).text
