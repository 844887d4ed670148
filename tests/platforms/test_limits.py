"""The fullest boards fit in one message, whole. The stand-ins note anything that a platform would refuse."""

import re

import pytest

from bot.chat.topics import LISTS
from bot.games import VARIANTS, seat_range

LONGEST_NAME = "*_<&>~`|" * 10  # every character needs escaping somewhere
FULLEST_VARIANTS = "classic", "razboi", "steal", "tactics"  # the usual wars, the longest, and each mechanic


def crowd(chat, size):
    members = [chat.member(number) for number in range(size)]
    chat.names.update(dict.fromkeys(members, LONGEST_NAME[: 32 if chat.platform == "discord" else 80]))
    return members


@pytest.mark.parametrize("variant", FULLEST_VARIANTS)
async def test_a_full_table_with_the_longest_names(club, chat, variant):
    await club.set("pictures", "off")
    members = crowd(chat, seat_range(VARIANTS[variant].rules)[-1])
    rules = "cards=13" if variant == "tactics" else "fighters=all goal=wars:2"
    board = await club.table(members, variant=variant, rules=rules)
    boards = []
    chat.listeners.append(lambda message: message.id == board.id and boards.append(message))
    for member in members[1:]:
        await club.press(member, board, "Autopilot")
    for card in ["A", *"23456789", "10", *"JQ"] if variant == "tactics" else ():
        if "I declare war!" in chat.now(board).buttons:
            await club.press(members[0], chat.now(board), "I declare war!")
        await club.press(members[0], chat.now(board), card)
    await club.finish(board)
    assert "Rematch" in boards[-1].buttons
    for shown in boards:
        assert len(re.findall(r"· \d+ (of 2 wars|point)", shown.text)) == len(members)
        assert "\n…\n" not in shown.text


async def test_help_fits_one_message_in_a_language_a_third_longer(club):
    for options in ({}, *({"topic": topic} for topic in LISTS)):
        [answer] = [message for message in await club.command(club.dave, "help", **options) if message.text]
        assert len(answer.text) <= 2000 * 3 / 4


@pytest.fixture(autouse=True)
def no_wait_for_slacks_minute(monkeypatch):
    """The adapter counts its edits by the real clock, while these tests wind the core's and the stand-in's."""
    monkeypatch.setattr("adapters.slack.rate_limit.UpdateRateLimit.count_call", lambda _: None)


async def test_a_full_bracket_with_the_longest_names(club, chat):
    await club.set("pictures", "off")
    bracket = await club.table(crowd(chat, 32), "tournament", variant="tod-und-leben")
    for _ in range(40):
        if "is the champion" in chat.now(bracket).text:
            break
        if chat.platform == "slack":
            chat.pass_time(61)
        await club.pass_time(120)
    assert chat.now(bracket).text.count(" beat ") == 31
