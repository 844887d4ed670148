import asyncio

import pytest

from bot.chat import RetryLater
from tests.standins.discord_core import board, challenge, note
from tests.standins.discord_limits import CREATE_THREADS, SEND_IN_THREADS


def round_of(bots, chat, handle, size=4):
    posts = (bot.adapter.post_under(chat.channel, handle, "🂡" * 60, board()) for bot in bots for _ in range(size))
    return asyncio.gather(*posts, return_exceptions=True)


async def test_one_thread_is_started_by_whichever_process_is_first(chat, start):
    bots = await start(), await start()
    handle = await bots[0].adapter.post(chat.channel, note("Bracket"))
    await round_of(bots, chat, handle)
    bracket, *matches = chat.public()
    assert [match.channel for match in matches] == [bracket.id] * 8
    assert (chat.thread_names, chat.api.refusals) == ({bracket.id: "🂡" * 49 + "…"}, 1)


async def test_a_match_in_a_thread_pings_and_is_edited_and_linked_to(chat, bot):
    bracket, _ = await bot.posts(note("Bracket"))
    adapter = await bot.adapter.for_community(chat.community)
    handle = await adapter.post_under(chat.channel, f"{chat.channel}/{bracket.id}/3", "Matches", challenge(chat.bob))
    await adapter.edit(handle, board("Battle 1"))
    asked = await bot.press(match := chat.public()[-1])
    assert (match.text, chat.pings, asked.request.action.handle) == ("Battle 1", [chat.bob], handle)
    assert (asked.request.channel, asked.request.parent_channel) == (bracket.id, chat.channel)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda chat: setattr(chat, "permissions", chat.permissions & ~CREATE_THREADS),
        lambda chat: setattr(chat, "permissions", chat.permissions & ~SEND_IN_THREADS),
        lambda chat: chat.threads.update({chat.channel: chat.channel_id(1)}),
        lambda chat: chat.delete(chat.public()[0]),
    ],
    ids=["may not start one", "may not write in it", "already in one", "message deleted"],
)
async def test_with_no_thread_two_rounds_go_in_the_channel_for_one_refusal(chat, bot, spoil):
    _, handle = await bot.posts(note("Bracket"))
    spoil(chat)
    for _ in range(2):
        await round_of([bot], chat, handle)
    assert [message.channel for message in chat.public() if message.buttons] == [chat.channel] * 8
    assert chat.api.refusals == 1


async def test_a_thread_that_is_locked_later_gives_way_to_the_channel(chat, bot):
    bracket, handle = await bot.posts(note("Bracket"))
    await round_of([bot], chat, handle, 1)
    chat.fail(403, 160005, on="channel")
    for _ in range(2):
        await round_of([bot], chat, handle, 1)
    assert [message.channel for message in chat.public()[1:]] == [bracket.id, chat.channel, chat.channel]


async def test_a_busy_discord_is_asked_once_and_does_not_cost_the_thread(chat, bot):
    bracket, handle = await bot.posts(note("Bracket"))
    chat.fail(503, on="channel")
    assert [type(outcome) for outcome in await round_of([bot], chat, handle)] == [RetryLater] * 4
    await round_of([bot], chat, handle, 1)
    assert [message.channel for message in chat.public()[1:]] == [bracket.id]


async def test_with_no_message_to_go_under_it_goes_in_the_channel(chat, bot):
    await round_of([bot], chat, "", 1)
    assert [message.channel for message in chat.public()] == [chat.channel]
