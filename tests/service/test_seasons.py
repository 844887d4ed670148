from datetime import datetime

import pytest

from bot.records import MonthStats
from bot.store import Change

DAY = 24 * 3600


def at(moment):
    return datetime.fromisoformat(moment).timestamp()


async def month(club, by="wins"):
    return (await club.post(club.dave, "leaderboard", by=by, period="month")).text


@pytest.mark.parametrize(
    ("zone", "midnight", "next_midnight"),
    [
        ("UTC", "2027-03-01T00:00Z", "2027-04-01T00:00Z"),
        ("tokyo", "2028-01-01T00:00+09:00", "2028-02-01T00:00+09:00"),
        ("america/new york", "2027-03-01T00:00-05:00", "2027-04-01T00:00-04:00"),
    ],
)
async def test_a_month_ends_at_the_communitys_midnight(club, zone, midnight, next_midnight):
    await club.set("time-zone", zone)
    club.now = at(midnight) - 1
    await club.win(club.alice, club.bob)
    before = await month(club)
    assert "🥇 Alice · 1 win" in before
    assert f"<t:{at(midnight):.0f}>" in before
    await club.pass_time(1)
    await club.win(club.carol, club.bob)
    after = await month(club)
    assert "🥇 Carol · 1 win\n#2 Bob · 0 wins\nThe month ends" in after
    assert f"<t:{at(next_midnight):.0f}>" in after
    assert "Last month's winner: Alice" in after
    assert "Alice · 1 win" in (await club.post(club.dave, "leaderboard")).text


async def test_a_months_scores_go_a_year_after_its_end(club):
    club.now = at("2027-03-15T00:00Z")
    await club.win(club.alice, club.bob)
    await club.pass_time(at("2028-04-01T00:00Z") - club.now - 1)
    assert await club.record(MonthStats, f"2027-03:{club.alice}")
    await club.pass_time(1)
    assert not await club.record(MonthStats, f"2027-03:{club.alice}")
    assert not await club.store.top(club.community, "wins:2027-03", 10)


async def test_only_wins_and_wars_have_months(club, chat):
    assert "Only wins and wars" in await club.refused(
        chat.command(club.alice, "leaderboard", by="chips", period="month")
    )
    await club.finish(await club.deal(variant="quick"))
    assert "3 wars" in await month(club, "wars")


async def test_titles_from_format_1_are_ranked_and_its_first_month_is_empty(club):
    old = b'{"v":1,"id":"veteran","name":"Vera","wins":9,"titles":2}'
    assert await club.store.commit(club.community, [Change("stats:veteran", None, old, {}, {"wins": 9})])
    for _ in range(2):
        assert "🥇 Vera · 2 titles" in (await club.post(club.alice, "leaderboard", by="titles")).text
    assert "Vera · 9 wins" in (await club.post(club.alice, "leaderboard")).text
    assert "Nobody has finished a ranked game this month" in await month(club)


@pytest.mark.parametrize(("typed", "answer"), [("Europe/Berlinn", "Europe/Berlin"), ("GMT+2", "by a big city")])
async def test_an_unknown_time_zone_gets_the_nearest(club, chat, typed, answer):
    assert answer in await club.refused(chat.command(club.dave, "admin set", name="time-zone", value=typed))
