import re
from datetime import date, timedelta

import pytest

from bot.chat import Undeliverable
from bot.records import DailyRun
from bot.views import standings
from tests.service.test_privacy import forget
from tests.service.test_seasons import at
from tests.service.test_tactics import pick_through
from tests.standins.memory import text_of

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def noon(club):
    club.now = at("2027-03-10T12:00Z")


async def play(club, member, hand="4A73625"):
    return await pick_through(club, await club.ask(member, "daily"), {member: hand})


async def game_of(club, board):
    return (await club.match(board)).game


async def test_equal_picks_give_equal_games_and_nothing_is_public_until_it_is_shared(club, chat):
    ends = [await play(club, member) for member in (club.alice, club.bob)]
    assert await game_of(club, ends[0]) == await game_of(club, ends[1])
    assert not chat.public()
    shared = await club.posted(chat.press(club.alice, ends[0], "Share"))
    assert "2027-03-10" in shared.text
    assert len(re.findall("[🟩🟥⬜]", shared.text)) == 7
    assert "shared this one already" in await club.refused(chat.press(club.alice, ends[0], "Share"))
    assert "A" in (await club.told(chat.press(club.carol, shared, "Play"))).buttons
    today = (await club.post(club.dave, "leaderboard", by="daily")).text
    assert "Alice" in today
    assert "Bob" in today
    assert "Carol" not in today


async def test_it_is_taken_up_again_anywhere_beside_any_game_and_has_no_timer(club, chat):
    await club.set("channels", "<#games>")
    await club.post(club.alice, "solo", channel="games")
    first = await club.ask(club.alice, "daily", channel="games")
    assert not {"Autopilot", "Forfeit"} & set(first.buttons)
    moved = await club.press(club.alice, first, "4")
    await club.restart()
    await club.pass_time(4 * 3600)
    second = await club.ask(club.alice, "daily")
    assert second.buttons == moved.buttons
    assert (await club.press(club.alice, first, "7")).buttons == moved.buttons


async def test_a_share_obeys_the_channels_and_one_that_failed_can_be_made_again(club, chat):
    end = await play(club, club.alice)
    await club.set("channels", "<#games>")
    assert "Try <#games>" in await club.refused(chat.press(club.alice, end, "Share"))
    await club.set("channels", "all")
    chat.failures.append(Undeliverable())
    await club.press(club.alice, end, "Share")
    assert "Play" in (await club.posted(chat.press(club.alice, end, "Share"))).buttons


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_no_new_time_zone_or_reset_gives_another_try_but_forgetting_does(club, zone):
    await play(club, club.alice)
    await club.set("time-zone", zone)
    await club.press(club.dave, await club.ask(club.dave, "admin reset"), "Reset")
    assert list((await club.ask(club.alice, "daily")).buttons) == ["Share"]
    assert "Nobody has finished" in (await club.post(club.dave, "leaderboard", by="daily")).text
    await forget(club, club.alice)
    assert club.alice not in repr(await club.dump())
    assert "A" in (await club.ask(club.alice, "daily")).buttons


@pytest.mark.parametrize("timers_fire", [True, False])
async def test_a_try_that_spans_midnight_does_not_count(club, timers_fire):
    await club.set("time-zone", "Europe/Berlin")
    await play(club, club.bob)
    club.now = at("2027-03-10T23:59:59+01:00")
    board = await club.press(club.alice, await club.ask(club.alice, "daily"), "4")
    club.now += 1
    if timers_fire:
        await club.pass_time(0)
    assert "doesn't count" in (await club.press(club.alice, board, next(iter(board.buttons)))).text
    assert (await game_of(club, await club.ask(club.alice, "daily"))).secret != (await game_of(club, board)).secret
    leaders = (await club.post(club.dave, "leaderboard", by="daily")).text
    assert "Yesterday's best: Bob" in leaders
    assert "Alice" not in leaders


async def test_a_run_shows_in_the_record_the_home_page_and_what_is_stored(club, chat):
    for _ in range(2):
        await club.pass_time(DAY)
        await play(club, club.alice)
    assert "a run of 2 days" in (await club.post(club.alice, "stats")).text
    assert "a run of 2 days" in (await club.ask(club.alice, "privacy")).text
    home = text_of(await club.service.home(chat.community, club.alice))
    assert "a run of 2 days" in home
    assert "in place 1" in home


@pytest.mark.parametrize(
    ("days", "run"), [("xxx", 3), ("xx.x", 3), ("xx..x", 1), ("x.xxxxx.x", 1), ("x.xxxxxx.x", 8), ("x.x..x.x", 2)]
)
def test_a_run_survives_one_missed_day_in_seven(days, run):
    record = DailyRun(id="member")
    for number, mark in enumerate(days):
        if mark == "x":
            record.add(date(2027, 1, 1) + timedelta(days=number))
    assert record.days == run


@pytest.mark.parametrize(("score", "words"), [(-1, "-1 point"), (-6, "-6 points")])
def test_a_negative_score_takes_the_plural_of_its_size(score, words):
    assert standings.LEADERBOARDS["daily"][1].text(count=score) == words
