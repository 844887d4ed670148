import pytest

from bot.records import Profile, Stats
from tests.club import open_club
from tests.service.test_privacy import forget


async def leaders(club, **options):
    return (await club.post(club.dave, "leaderboard", **options)).text


@pytest.mark.parametrize("command", ["remove", "ban", "unban"])
async def test_it_is_for_admins(club, chat, command):
    await club.win(club.alice, club.bob)
    assert "for admins" in await club.refused(chat.command(club.alice, f"admin {command}", member=club.bob))


async def test_the_hosts_admins_count_but_not_in_a_conversation_of_its_own(store):
    async with open_club("memory", store, admins=frozenset({"member0000"})) as club:
        assert "Settings" in (await club.ask(club.alice, "admin settings")).text
        club.chat.place = {"has_bot": False, "is_direct": True}
        assert "for admins" in (await club.ask(club.alice, "admin settings")).text


async def test_a_departed_member_is_found_by_their_place_and_removed_after_a_confirmation(club, chat):
    await club.win(club.alice, club.bob)
    await club.win(club.carol, club.bob)
    await club.ask(club.alice, "privacy", action="mute")
    chat.departed.add(club.alice)
    assert f"#1 Alice · {club.alice}" in (await club.ask(club.dave, "admin remove")).text
    question = await club.ask(club.dave, "admin remove", member=club.alice)
    assert "Alice" in await leaders(club)
    await club.press(club.dave, question, "Clear records")
    for period in ("all", "month"):
        assert "Alice" not in await leaders(club, period=period)
        assert "Carol · 1 win" in await leaders(club, period=period)
    assert len([key for key in await club.dump() if key.startswith("pair")]) == 1
    assert (await club.record(Profile, club.alice)).muted
    assert "no record for" in await club.refused(chat.command(club.dave, "admin remove", member=club.alice))


async def test_an_earlier_question_removes_nobody(club, chat):
    await club.win(club.alice, club.bob)
    earlier = await club.ask(club.dave, "admin remove", member=club.alice)
    await club.ask(club.dave, "admin remove", member=club.bob)
    assert "out of date" in await club.refused(chat.press(club.dave, earlier, "Clear records"))


async def test_a_ban_takes_a_member_out_everywhere_while_the_others_play_on(club, chat):
    members = [club.alice, club.bob, club.carol]
    duel = await club.deal(channel="one")
    table = await club.table(members, channel="two")
    lobby = await club.press(club.bob, await club.post(club.alice, "table", channel="three"), "Join")
    cup = await club.press(club.bob, await club.post(club.alice, "tournament", channel="four"), "Join")
    bracket = await club.table(members, "tournament", channel="five")
    await club.ask(club.dave, "admin ban", member=club.alice)
    assert "Bob wins" in chat.now(duel).text
    assert (await club.match(table)).game.playing == (1, 2)
    assert "Alice" not in chat.now(lobby).text + chat.now(cup).text
    for _ in range(4):
        await club.pass_time(120)
    assert "is the champion" in chat.now(bracket).text
    assert "Alice is the champion" not in chat.now(bracket).text


async def test_a_banned_member_cannot_play_or_be_challenged_until_it_is_lifted(club, chat):
    await club.set("casino", "on")
    await club.ask(club.dave, "admin ban", member=club.alice)
    for command, options in [("solo", {}), ("challenge", {}), ("tournament", {}), ("casino", {"bet": 2})]:
        assert "banned you" in await club.refused(chat.command(club.alice, command, **options))
    for host, command, label in [
        (club.bob, "challenge", "Accept"),
        (club.carol, "table", "Join"),
        (club.bob, "tournament", "Join"),
    ]:
        assert "banned you" in await club.refused(chat.press(club.alice, await club.post(host, command), label))
    assert "can't be challenged" in await club.refused(chat.command(club.dave, "challenge", opponent=club.alice))
    assert f"<@{club.alice}> {club.alice}" in (await club.ask(club.dave, "admin settings")).text
    await club.ask(club.dave, "admin unban", member=club.alice)
    assert (await club.post(club.alice, "solo")).buttons
    assert "isn't banned" in await club.refused(chat.command(club.dave, "admin unban", member=club.alice))
    assert "can't ban myself" in await club.refused(chat.command(club.dave, "admin ban", member=chat.bot))


async def test_a_ban_hides_a_member_from_the_boards_and_their_place_with_them(club, chat):
    for number in range(10, 22):
        await club.win(chat.member(number), club.dave)
    await club.win(club.alice, club.bob)
    await club.ask(club.dave, "admin ban", member=club.alice)
    for period in ("all", "month"):
        board = await leaders(club, period=period)
        assert "Alice" not in board
        assert board.count("1 win") == 10
        assert "#13 Dave" in board
    await club.ask(club.dave, "admin unban", member=club.alice)
    assert "#14 Dave" in await leaders(club)


async def test_a_ban_outlasts_forgetting_and_a_reset(club, chat):
    await club.win(club.alice, club.bob)
    await club.ask(club.dave, "admin ban", member=club.alice)
    assert "in an admin's ban" in (await forget(club, club.alice)).text
    await club.press(club.dave, await club.ask(club.dave, "admin reset"), "Reset")
    assert not await club.record(Stats, club.alice)
    assert "has banned you" in (await club.ask(club.alice, "privacy")).text
    assert "banned you" in await club.refused(chat.command(club.alice, "solo"))


async def test_outside_the_allowed_channels_answers_are_private_but_a_direct_message_is_free(club, chat):
    await club.win(club.alice, club.bob)
    await club.set("channels", "<#games>")
    for command in ("stats", "leaderboard"):
        assert "1 win" in await club.refused(chat.command(club.alice, command))
    chat.place = {"is_direct": True}
    assert (await club.post(club.alice, "solo")).buttons


async def test_the_id_of_one_who_leads_only_the_month_is_listed_too(club, chat):
    for number in 2 * list(range(10, 21)):
        await club.win(chat.member(number), chat.member(number + 20))
    await club.pass_time(40 * 24 * 3600)
    await club.win(chat.member(5), chat.member(6))
    assert f"wins month #1 Player 0005 · {chat.member(5)}" in (await club.ask(club.dave, "admin remove")).text
