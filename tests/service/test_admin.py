import pytest

from bot.records import Stats


@pytest.mark.parametrize(
    ("command", "options"),
    [("settings", {}), ("set", {"name": "casino", "value": "on"}), ("end", {"member": "anyone"}), ("reset", {})],
)
async def test_admin_commands_are_for_admins(club, chat, command, options):
    assert "for admins" in await club.refused(chat.command(club.alice, f"admin {command}", **options))


@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [
        ("variant", "Tod und Leben", "tod-und-leben"),
        ("rules", "Jokers", "jokers"),
        ("invite-seconds", "1,200", "1200 (20 minutes)"),
        ("turn-seconds", "1", "1"),
        ("turn-seconds", "5m", "300 (5 minutes)"),
        ("channels", "<#!games:example.org>", "<#!games:example.org>"),
        ("channels", "<#C1|games>, here", "<#C1>, <#channel0>"),
        ("pictures", "OFF", "off"),
    ],
)
async def test_a_setting_is_changed_and_put_back(club, name, value, shown):
    before = (await club.ask(club.dave, "admin settings")).text
    assert await club.set(name, value) == f"{name} is now {shown}."
    assert f"{name} {shown} ·" in (await club.ask(club.dave, "admin settings")).text
    await club.set(name, "default")
    assert (await club.ask(club.dave, "admin settings")).text == before


@pytest.mark.parametrize(
    ("name", "value", "answer"),
    [
        ("turn-seconds", "0", "from 1 to 86,400"),
        ("games-per-channel", "101", "from 1 to 100"),
        ("games-per-channel", "²", "whole number"),
        ("idle-seconds", "soon", "written as 90, 90s, 5m, 2h or 1d"),
        ("casino", "maybe", "on, off, or default"),
        ("channels", "#games", "picked with #"),
        ("variant", "quik", "Did you mean quick?"),
        ("rules", "packs=8", "at most 2 packs"),
        ("timer", "5", "Choose from variant"),
    ],
)
async def test_a_bad_setting_gets_what_is_valid(club, chat, name, value, answer):
    assert answer in await club.refused(chat.command(club.dave, "admin set", name=name, value=value))


async def test_the_default_variant_must_suit_the_default_rules(club, chat):
    await club.set("rules", "auto-war=2")
    assert "can't go with" in await club.refused(chat.command(club.dave, "admin set", name="variant", value="razboi"))


async def test_the_timers_follow_the_settings(club, chat):
    await club.set("invite-seconds", 5)
    lobby = await club.post(club.alice, "table")
    await club.pass_time(5)
    assert not chat.now(lobby).buttons


async def test_pictures_can_be_turned_off_in_the_middle_of_a_game(club):
    board = await club.deal()
    await club.set("pictures", "off")
    assert board.has_picture
    assert not (await club.press(club.alice, board, "Flip")).has_picture


async def test_games_start_only_in_the_allowed_channels(club, chat):
    await club.set("casino", "on")
    await club.set("channels", "<#games>")
    for command, options in [("solo", {}), ("tournament", {}), ("casino", {"bet": 2})]:
        assert "Try <#games>" in await club.refused(chat.command(club.alice, command, **options))
    assert (await club.post(club.alice, "solo", channel="games")).buttons


async def test_a_channel_holds_ten_games(club, chat):
    await club.act(*(chat.command(chat.member(number), "challenge") for number in range(11)))
    assert len(chat.public()) == 10
    assert "allows 10 games" in await club.refused(chat.command(chat.member(20), "table"))
    assert (await club.post(chat.member(20), "solo")).buttons


async def test_games_against_the_bot_take_up_no_room(club, chat):
    await club.set("games-per-channel", 1)
    for member in (club.carol, club.dave):
        await club.post(member, "solo")
    assert "Flip" in (await club.deal()).buttons


async def test_a_member_may_post_only_so_often(club, chat):
    await club.set("posts-per-minute", 2)
    await club.post(club.alice, "solo")
    await club.pass_time(15)
    await club.post(club.alice, "show")
    assert "Try again in 45 seconds" in await club.refused(chat.command(club.alice, "show"))
    await club.pass_time(45)
    assert (await club.post(club.alice, "show")).buttons


async def test_a_game_that_an_admin_ends_counts_for_nobody(club, chat):
    board = await club.deal()
    assert "Carol has no game" in await club.refused(chat.command(club.dave, "admin end", member=club.carol))
    await club.ask(club.dave, "admin end", member=club.bob)
    assert "counts for nobody" in (await club.press(club.alice, board, "Flip")).text
    assert not await club.record(Stats, club.alice)
    assert (await club.deal()).buttons


async def test_reset_asks_first_and_checks_the_permission_again(club, chat):
    await club.win(club.alice, club.bob)
    question = await club.ask(club.dave, "admin reset")
    chat.admins.clear()
    assert "for admins" in await club.refused(chat.press(club.dave, question, "Reset"))
    chat.admins.add(club.dave)
    await club.press(club.dave, question, "Reset")
    assert "Nobody has finished" in (await club.ask(club.alice, "leaderboard")).text
    assert "Alice 1, Bob 0" in (await club.win(club.alice, club.bob)).text


async def test_here_in_a_thread_allows_its_whole_channel(club, chat):
    chat.threads = {"post": "forum", "another post": "forum"}
    await club.ask(club.dave, "admin set", channel="post", name="channels", value="here")
    assert (await club.post(club.alice, "solo", channel="another post")).buttons
