import asyncio

import pytest

from bot.chat import COMMANDS, Invocation, Member, OptionKind, Press, Undeliverable
from tests.standins.discord_core import board


async def test_one_command_is_registered_for_servers_only(chat, bot):
    (war,) = chat.commands
    assert (war["name"], war["contexts"], war["integration_types"]) == ("war", [0], [0])
    assert "default_member_permissions" not in war
    assert [method for _, method, _ in chat.api.requests].count("PUT") == 1


async def test_every_command_of_the_table_reaches_the_core_with_its_options(chat, bot):
    samples = {OptionKind.MEMBER: chat.bob, OptionKind.NUMBER: "20", OptionKind.WORD: "a", OptionKind.TEXT: "b c"}
    for command in COMMANDS:
        options = {option.name: samples[option.kind] for option in command.options}
        asked = await bot.command(command.name, **options)
        assert asked.request.action == Invocation(command.name, options)


async def test_variants_are_offered_as_choices(chat, bot):
    solo = next(option for option in chat.commands[0]["options"] if option["name"] == "solo")
    variant, rules = solo["options"]
    assert {"name": "razboi", "value": "razboi"} in variant["choices"]
    assert rules["autocomplete"]


async def test_rules_are_completed_without_the_core(chat, bot):
    assert "jokers" in await chat.suggestions(chat.alice, "solo", "rules", "jok")
    assert await chat.suggestions(chat.alice, "solo", "rules", "")
    assert await chat.suggestions(chat.alice, "solo", "rules", "x" * 200) == []
    assert bot.core.asked.empty()


async def test_a_request_says_who_asked_and_where(chat, bot):
    request = (await bot.command()).request
    assert (request.community, request.channel, request.parent_channel) == (chat.community, chat.channel, "")
    assert (request.member, request.name) == (chat.alice, "Alice")


@pytest.mark.parametrize("kind", [10, 11, 12], ids=["announcement", "public or forum post", "private"])
@pytest.mark.parametrize("has_bot", [True, False])
async def test_a_thread_names_its_channel(chat, bot, kind, has_bot):
    chat.thread_type = kind
    if not has_bot:
        await chat.remove_bot()
    thread = chat.channel_id(1)
    chat.threads[thread] = chat.channel
    request = (await bot.command(channel=thread)).request
    assert (request.channel, request.parent_channel) == (thread, chat.channel)


async def test_a_second_delivery_has_the_same_id(chat, bot):
    first = await bot.command()
    assert (await bot.receives(chat.deliver_again())).request == first.request


async def test_a_press_carries_its_button_and_the_handle_that_posting_gave(bot):
    message, handle = await bot.posts(board())
    assert (await bot.press(message)).request.action == Press("flip", handle)
    assert len(handle) < 65


async def test_named_members_are_looked_up_with_no_request(chat, bot):
    chat.bots.add(chat.bob)
    chat.names[chat.alice] = None
    reply = (await bot.command("challenge", opponent=chat.bob)).reply
    assert await reply.member(chat.bob) == Member(chat.bob, "Bob", is_bot=True)
    assert await reply.member(chat.alice) == Member(chat.alice, "user0000")
    with pytest.raises(Undeliverable):
        await reply.member(chat.carol)


async def test_somebody_who_is_not_in_the_server_has_left(chat, bot):
    chat.outsiders.add(chat.bob)
    reply = (await bot.command("challenge", opponent=chat.bob)).reply
    assert await reply.member(chat.bob) == Member(chat.bob, "user0001", has_left=True)


async def test_the_bot_is_not_ready_while_its_command_is_refused(chat, launch):
    chat.api.refuses_commands = True
    bot = launch()
    await chat.until(lambda: bot.core.reports and [method for _, method, _ in chat.api.requests].count("PUT") > 1)
    assert not bot.adapter.ready
    chat.fail(503, on="account")
    await chat.until(lambda: not chat.api.faults)
    await asyncio.sleep(0.05)  # for the answer to arrive: an outage is no acceptance
    assert not bot.adapter.ready
    chat.api.refuses_commands = False
    await bot.becomes(ready=True)
    assert chat.commands


@pytest.mark.parametrize(("permissions", "is_admin"), [(1 << 5, True), (1 << 3, True), (1 << 4 | 1 << 13, False)])
async def test_an_admin_has_manage_server_or_administrator(chat, bot, permissions, is_admin):
    chat.member_permissions[chat.alice] = permissions
    assert await (await bot.command("admin reset")).reply.is_admin() is is_admin


async def test_the_bot_gets_over_an_interaction_that_cannot_be_read(chat, bot):
    under_way = await bot.command()
    await chat.gateway.dispatch(chat.community, "INTERACTION_CREATE", {"id": "1", "type": 2})
    await chat.connected(since=1)
    await under_way.reply.tell(board())
    assert (await bot.command()).request.action == Invocation("solo")
    assert len(chat.private(chat.alice)) == 1
