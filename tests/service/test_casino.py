import itertools

import pytest

from bot.chat import Undeliverable
from bot.games.casino import CasinoRules, Result, deal_hand, go_to_war
from bot.records import Purse


def dealing(club, *results):
    """Make the coming hands end in `results`, going to war at a tie."""
    secrets = (number.to_bytes(16) for number in itertools.count())

    def ends_in(secret):
        hand = deal_hand(CasinoRules(), 2, 0, secret)
        return (go_to_war(hand) if hand.waiting else hand).result

    queue = [next(secret for secret in secrets if ends_in(secret) is result) for result in results]
    ids, hands = club.entropy, itertools.chain(queue, itertools.repeat(queue[-1]))
    club.entropy = lambda count: next(hands) if count == 16 else ids(count)


async def chips(club):
    return (await club.record(Purse, club.alice)).chips


@pytest.fixture(autouse=True)
async def open_casino(club):
    await club.set("casino", "on")


async def test_the_casino_is_closed_until_an_admin_opens_it(club, chat):
    hand = await club.post(club.alice, "casino", bet=2)
    await club.set("casino", "default")
    assert "closed" in await club.refused(chat.command(club.alice, "casino", bet=2))
    assert "closed" in await club.refused(chat.press(club.alice, hand, "Deal again"))


@pytest.mark.parametrize(
    ("result", "choice", "balance"),
    [
        (Result.WON, None, 1000 + 100 - 5),
        (Result.LOST, None, 1000 - 100 - 5),
        (Result.WON_WAR, "Go to war", 1000 + 100 + 50),
        (Result.LOST_WAR, "Go to war", 1000 - 200 + 50),
        (Result.WON_WAR, "Surrender", 1000 - 50 + 50),
    ],
)
async def test_a_hand_is_paid(club, result, choice, balance):
    dealing(club, result)
    hand = await club.post(club.alice, "casino", bet=100, tie=5)
    if choice:
        hand = await club.press(club.alice, hand, choice)
    assert await chips(club) == balance
    assert f"now has {balance:,} chips" in hand.text
    assert f"Alice · {balance:,} chips" in (await club.post(club.bob, "leaderboard", by="chips")).text


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({"bet": 3}, "even number"),
        ({"bet": 0}, "even number"),
        ({"bet": -2}, "even number"),
        ({"bet": "lots"}, "whole number"),
        ({"bet": 502}, "The most that you can bet is 500"),
        ({"bet": 500, "tie": 1}, "needs 1,001 chips"),
        ({"bet": 2, "tie": -1}, "below 0"),
        ({"bet": 2, "rules": "deck=24"}, "no rule"),
    ],
)
async def test_a_bad_bet_is_refused(club, chat, options, answer):
    assert answer in await club.refused(chat.command(club.alice, "casino", **options))


async def test_two_processes_racing_at_a_bet_pay_it_once(club, chat):
    await club.start_process()
    dealing(club, Result.WON_WAR, Result.WON)
    tie = await club.post(club.alice, "casino", bet=100)
    await club.act(*(chat.press(club.alice, tie, "Go to war") for _ in range(4)))
    assert await chips(club) == 1100
    await club.act(*[chat.press(club.alice, chat.now(tie), "Deal again") for _ in range(4)])
    assert await chips(club) == 1200
    assert "somebody else's hand" in await club.refused(chat.press(club.bob, chat.now(tie), "Deal again"))


async def test_hands_open_in_two_channels_cannot_take_a_balance_below_zero(club, chat):
    await club.start_process()
    dealing(club, Result.LOST_WAR)
    await club.act(*(chat.command(club.alice, "casino", bet=250, channel=chat.channel_id(n)) for n in range(4)))
    assert len(chat.public()) == 2
    await club.pass_time(3600)  # an abandoned tie goes to war
    assert all("The war is lost" in hand.text for hand in chat.public())
    assert await chips(club) == 0


async def test_a_member_is_topped_up_once_a_day(club, chat):
    dealing(club, Result.LOST_WAR)
    for bet in (500, 50):
        await club.press(club.alice, await club.post(club.alice, "casino", bet=bet), "Go to war")
        assert await chips(club) == 0
    assert "Once a day" in await club.refused(chat.command(club.alice, "casino", bet=2))
    await club.pass_time(24 * 3600)
    await club.post(club.alice, "casino", bet=2)
    assert await chips(club) == 100


async def test_a_hand_left_open_over_a_reset_does_not_touch_the_new_chips(club):
    dealing(club, Result.LOST_WAR, Result.WON)
    tie = await club.post(club.alice, "casino", bet=500)
    await club.press(club.dave, await club.ask(club.dave, "admin reset"), "Reset")
    await club.post(club.alice, "casino", bet=2)
    await club.press(club.alice, tie, "Go to war")
    assert await chips(club) == 1002


async def test_a_hand_that_cannot_be_posted_is_played_in_private(club, chat):
    dealing(club, Result.LOST_WAR)
    chat.failures.append(Undeliverable())
    tie = await club.ask(club.alice, "casino", bet=100)
    assert "The war is lost" in (await club.act(chat.press(club.alice, tie, "Go to war")))[-1].text
    assert await chips(club) == 800
