import asyncio

import pytest

from adapters.discord import commands
from bot.chat import COMMANDS, MEMBER_COMMANDS, Invocation, Member, OptionKind, Press, Undeliverable
from tests.club import open_club
from tests.standins.discord_core import board
from tests.standins.discord_limits import broken_by_command, tree


def choices_in(command):
    return [choice for node in tree(command) for choice in node.get("choices", ())]


@pytest.mark.parametrize(("user_install", "installs", "contexts"), [(True, [0, 1], [0, 1, 2]), (False, [0], [0])])
async def test_the_commands_are_registered_wherever_the_portal_allows(chat, start, user_install, installs, contexts):
    chat.api.allows_user_install = user_install
    await start()
    assert [command["name"] for command in chat.commands] == ["war", *MEMBER_COMMANDS]
    for command in chat.commands:
        assert (command["integration_types"], command["contexts"]) == (installs, contexts)
        assert "default_member_permissions" not in command
    assert [method for _, method, _ in chat.api.requests].count("PUT") == (1 if user_install else 2)


async def test_a_right_click_is_a_command_about_that_member(chat, bot):
    asked = await bot.receives(chat.right_click(chat.alice, chat.bob, "Challenge to War"))
    assert asked.request.action == Invocation("challenge", {"opponent": chat.bob})
    assert await asked.reply.member(chat.bob) == Member(chat.bob, "Bob")


async def test_the_picker_is_translated_but_for_its_names_and_what_is_too_long(chat, launch):
    launch().core.catalogues = {"de": str.upper, "es-419": lambda text: "x" * 101, "xx": str.lower}
    await chat.connected()
    war = chat.commands[0]
    for node in tree(war):
        assert node["description_localizations"] == {"de": node["description"].upper()}
        assert "name_localizations" not in node
    hinted = [choice for choice in choices_in(war) if choice["name"] != choice["value"]]
    assert hinted
    for choice in hinted:
        value, _, hint = choice["name"].partition(": ")
        assert choice["name_localizations"] == {"de": f"{value}: {hint.upper()}"}


async def test_the_picker_fits_in_every_language_that_the_bot_has(redis_store, monkeypatch):
    monkeypatch.setattr(commands, "_fitting", lambda texts, limit: dict(texts))
    async with open_club("memory", redis_store) as club:
        war, *_ = commands.definitions(club.service.translations)
    assert not broken_by_command(war)
    wordy, *_ = commands.definitions(lambda text, locales: {"de": "x" * 200})
    assert broken_by_command(wordy) == ["a description or choice not 1 to 100 long", "a command over 8,000"]


async def test_every_command_of_the_table_reaches_the_core_with_its_options(chat, bot):
    samples = {OptionKind.MEMBER: chat.bob, OptionKind.NUMBER: "20", OptionKind.WORD: "a", OptionKind.TEXT: "b c"}
    for command in COMMANDS:
        options = {option.name: samples[option.kind] for option in command.options}
        asked = await bot.command(command.name, **options)
        assert asked.request.action == Invocation(command.name, options)


async def test_every_choice_is_offered_with_its_hint(chat, bot):
    options = [option for command in COMMANDS for option in command.options]
    hints = [(value, option.choice_hints.get(value)) for option in options for value in option.choices]
    offered = [(choice["value"], choice["name"]) for choice in choices_in(chat.commands[0])]
    assert sorted(offered) == sorted((value, f"{value}: {hint}" if hint else value) for value, hint in hints)
    completed = [node["name"] for node in tree(chat.commands[0]) if node.get("autocomplete")]
    assert sorted(completed) == sorted(option.name for option in options if option.suggest)


async def test_rules_are_completed_without_the_core(chat, bot):
    assert "jokers" in await chat.suggestions(chat.alice, "solo", "rules", "jok")
    assert await chat.suggestions(chat.alice, "solo", "rules", "")
    assert await chat.suggestions(chat.alice, "solo", "rules", "x" * 200) == []
    assert bot.core.asked.empty()


async def test_a_request_says_who_asked_and_where(chat, bot):
    chat.locales[chat.alice] = "es-419"
    request = (await bot.command()).request
    assert (request.community, request.channel, request.parent_channel) == (chat.community, chat.channel, "")
    assert (request.member, request.name, request.locale) == (chat.alice, "Alice", "es-419")
    assert (request.has_bot, request.is_direct, request.may_post) == (True, False, True)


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
