import pytest

from bot.chat import Member, RetryLater


async def test_a_member_goes_by_their_display_name_or_else_their_real_one(bot, chat):
    chat.profiles[chat.bob] = {"profile": {"display_name": "", "real_name": "Robert"}}
    reply = await bot.command()
    assert await reply.member(chat.alice) == Member(chat.alice, "Alice")
    assert await reply.member(chat.bob) == Member(chat.bob, "Robert")


async def test_bots_are_known_as_such_and_so_is_slackbot(bot, chat):
    reply = await bot.command()
    assert bot.adapter.bot_id == chat.bot
    assert (await reply.member(chat.bot)).is_bot
    assert (await reply.member("USLACKBOT")).is_bot


async def test_a_deactivated_member_has_left(bot, chat):
    chat.profiles[chat.bob] = {"deleted": True}
    assert await (await bot.command()).member(chat.bob) == Member(chat.bob, "Bob", has_left=True)


async def test_members_whom_slack_will_not_describe_can_still_play(bot, chat):
    chat.profiles = {chat.alice: None, chat.bob: None}
    reply = await bot.command()
    assert await reply.member(chat.alice) == Member(chat.alice, chat.alice.lower())
    assert await reply.member(chat.bob) == Member(chat.bob, "Guest")
    assert not await reply.is_admin()


async def test_an_outage_costs_the_asker_no_seat_but_guesses_nothing_else(bot, chat):
    chat.errors["users.info"] = "service_unavailable"
    reply = await bot.command()
    assert await reply.member(chat.alice) == Member(chat.alice, chat.alice.lower())
    with pytest.raises(RetryLater):
        await reply.member(chat.bob)
    with pytest.raises(RetryLater):
        await reply.is_admin()


async def test_admins_are_asked_about_afresh_for_each_request(bot, chat):
    assert not await (await bot.command()).is_admin()
    chat.admins.add(chat.alice)
    assert await (await bot.command()).is_admin()
    chat.admins.clear()
    assert not await (await bot.command()).is_admin()


@pytest.mark.parametrize(
    ("profile", "is_admin"),
    [
        ({"is_owner": True}, True),
        ({"is_admin": True, "team_id": "T0ELSEWHERE"}, False),
        ({"is_admin": True, "team_id": "T0SISTER", "enterprise_user": {"teams": ["T0SISTER", "T0LOOPBACK"]}}, True),
    ],
    ids=["owner", "admin of another organisation", "admin on Enterprise Grid"],
)
async def test_only_this_workspaces_admins_count(bot, chat, profile, is_admin):
    chat.profiles[chat.alice] = profile
    assert await (await bot.command()).is_admin() is is_admin
