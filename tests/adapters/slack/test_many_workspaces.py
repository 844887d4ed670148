import asyncio
import logging

import aiohttp
import pytest
from structlog.testing import capture_logs

from adapters.slack import platform
from adapters.slack.many_workspaces import FRESH_SECONDS
from adapters.slack.oauth import STATE_SECONDS
from adapters.slack.pictures import PictureAddresses
from bot.chat import Picture, RetryLater, SettingError, Undeliverable, Verdict, View
from tests.redis_server import free_port
from tests.standins.slack_workspaces import CLIENT_ID, CLIENT_SECRET, SECRET_KEY, SlackWorkspaces

HELLO = View(title="Hello")


@pytest.fixture
async def slack(request):
    slack = SlackWorkspaces(free_port(), http=getattr(request, "param", False))
    await slack.start()
    yield slack
    await slack.close()


@pytest.fixture
async def bot(slack, start):
    return await start(slack)


@pytest.fixture
async def first(slack, bot):
    return await installed(slack, "T1")


@pytest.fixture
async def second(slack, bot):
    return await installed(slack, "T2")


async def installed(slack, team, bot_token=None):
    workspace = slack.workspace(team, bot_token)
    assert (await slack.install(team))[0] == 200
    return workspace


async def another_process(start, bot, **settings):
    """One with the same store, in the place of `bot`. It is running, but may not be ready."""
    await bot.adapter.stop()
    await bot.server.cleanup()
    later = await start(bot.chat, run=False, **settings)
    later.core = bot.core
    later.run()
    return later


async def post(bot, workspace, view=HELLO):
    return await (await bot.adapter.for_community(workspace.community)).post(workspace.channel, view)


async def token_is_deleted(bot, team):
    async with asyncio.timeout(10):
        while await bot.core.installations.get() != ("removed", team):
            pass
    assert team not in bot.core.kept


@pytest.mark.parametrize("slack", [False, True], ids=["socket", "http"], indirect=True)
async def test_each_workspace_is_served_with_its_own_token(bot, first, second):
    for workspace in (first, second):
        request, reply = await bot.receives(workspace.command(workspace.alice, "solo"))
        assert request.community == workspace.community
        await reply.post(View(title=workspace.community))
    assert [message.text for each in (first, second) for message in each.public()] == ["T1", "T2"]
    assert (await bot.adapter.for_community("T1")).bot_id == first.bot


async def test_the_link_asks_for_the_bots_scopes_only_and_stores_nothing(slack, bot):
    query, _ = await slack.follow_install_link()
    assert query.pop("state")
    assert query == {
        "client_id": CLIENT_ID,
        "scope": "commands,chat:write,chat:write.public,users:read",
        "redirect_uri": f"{slack.public_url}/slack/oauth_redirect",
    }
    assert not bot.core.kept


async def test_an_installation_begun_in_one_process_ends_in_another(start, slack, bot):
    workspace, (query, cookie) = slack.workspace("T1"), await slack.follow_install_link()
    later = await another_process(start, bot)
    status, page = await slack.come_back({"code": "T1", "state": query["state"]}, cookie, "de-DE,en;q=0.5")
    assert (status, page[:9]) == (200, "[de] War ")
    await post(later, workspace)
    assert len(workspace.public()) == 1


@pytest.mark.parametrize(
    ("change", "status", "says"),
    [
        ({"state": "wrong"}, 400, "expired"),
        ({"state": "é<b>"}, 400, "expired"),
        ({"state": None}, 400, "expired"),
        ({"cookie": ""}, 400, "another browser"),
        ({"state": "forged", "cookie": "slack-app-oauth-state=forged"}, 401, "expired"),
        ({"wait": STATE_SECONDS + 2}, 401, "expired"),
        ({"code": "<b>refused"}, 401, "did not confirm"),
        ({"code": None}, 401, "did not confirm"),
        ({"error": "access_denied"}, 200, "change your mind"),
        ({"error": "<b>call us</b>"}, 200, "change your mind"),
        ({"grant": {"team": None, "is_enterprise_install": True}}, 400, "whole organisation"),
        ({"grant": {"refresh_token": "xoxe-1"}}, 400, "token rotation"),
        ({"store_failures": 1}, 503, "down just now"),
    ],
)
async def test_a_bad_callback_gets_a_plain_page_and_stores_nothing(slack, bot, change, status, says):
    slack.workspace("T1")
    sent, cookie = await slack.follow_install_link()
    visit = {"code": "T1", "state": sent["state"], "cookie": cookie} | change
    slack.pass_time(visit.pop("wait", 0))
    slack.grant, bot.core.store_failures = visit.pop("grant", {}), visit.pop("store_failures", 0)
    cookie = visit.pop("cookie")
    got, page = await slack.come_back({name: value for name, value in visit.items() if value}, cookie)
    assert got == status
    assert says in page
    assert page.endswith("/slack/install\n")
    assert "<b>" not in page
    assert not bot.core.kept


async def test_a_workspace_with_no_installation_is_told_how_to_install(slack, bot):
    stranger = slack.workspace("T9")
    await stranger.command(stranger.alice, "solo")
    [told] = await stranger.until(lambda: stranger.private(stranger.alice))
    assert f"<{slack.public_url}/slack/install>" in told.text
    assert bot.core.requests.empty()
    with pytest.raises(Undeliverable):
        await bot.adapter.for_community("T9")


async def test_a_member_is_told_when_the_installation_cannot_be_read(slack, bot, first):
    await post(bot, first, bot.board())
    [board] = first.public()
    slack.pass_time(FRESH_SECONDS)
    bot.core.store_failures = 100
    await first.press(first.alice, board, "Flip")
    [told] = await first.until(lambda: first.private(first.alice))
    assert "try again" in told.text
    assert first.public() == [board]


async def test_a_press_in_a_shared_channel_goes_to_the_workspace_whose_board_it_is(bot, first, second):
    await post(bot, first, bot.board())
    await bot.receives(first.press(first.alice, first.public()[0], "Flip"))
    kind, press = first.last_delivery
    from_second = {"team": {"id": "T2"}, "user": press["user"] | {"team_id": "T2"}}
    assert (await bot.receives(first.deliver(kind, press | from_second)))[0].community == "T1"
    del press["actions"][0]["value"]  # as on a board of format 1
    assert (await bot.receives(first.deliver(kind, press)))[0].community == "T1"


async def test_each_workspace_has_its_own_rate_budget_which_outlives_a_new_read(slack, bot, first, second):
    handles = {each: await post(bot, each) for each in (first, second)}

    async def edit(workspace):
        await (await bot.adapter.for_community(workspace.community)).edit(handles[workspace], HELLO)

    first.failures, first.retry_after = [429], 30
    for _ in range(2):
        with pytest.raises(RetryLater):
            await edit(first)
        await edit(second)
        slack.pass_time(FRESH_SECONDS)
    assert (first.calls["chat.update"], second.calls["chat.update"]) == (1, 2)


async def test_a_reinstall_through_another_process_is_noticed(slack, bot, first):
    old = bot.core.kept["T1"]
    renewed = await installed(slack, "T1", "xoxb-renewed")
    new, bot.core.kept["T1"] = bot.core.kept["T1"], old
    slack.pass_time(FRESH_SECONDS)
    await bot.adapter.for_community("T1")
    bot.core.kept["T1"] = new
    slack.pass_time(FRESH_SECONDS)
    await post(bot, renewed)
    assert len(renewed.public()) == 1


@pytest.mark.parametrize("event", [{"type": "app_uninstalled"}, {"type": "tokens_revoked", "tokens": {"bot": ["U1"]}}])
async def test_a_removal_deletes_that_workspaces_token_at_once(bot, first, second, event):
    await first.event(event)
    await token_is_deleted(bot, "T1")
    with pytest.raises(Undeliverable):
        await post(bot, first)
    assert await post(bot, second)


async def test_a_removal_from_before_the_installation_or_of_a_users_token_changes_nothing(bot, first):
    await first.event({"type": "app_uninstalled"}, age=60)
    await first.event({"type": "tokens_revoked", "tokens": {"oauth": ["U1"]}})
    await bot.adapter.stop()
    assert "T1" in bot.core.kept


async def test_a_token_that_dies_in_use_removes_that_workspace_alone(bot, first, second):
    first.revoke_bot_token()
    with pytest.raises(Undeliverable):
        await post(bot, first)
    await token_is_deleted(bot, "T1")
    assert await post(bot, second)
    assert bot.adapter.ready


async def test_a_removal_while_offline_is_found_but_a_token_that_is_only_unknown_is_kept(start, bot, first, second):
    first.revoke_bot_token("invalid_auth")
    second.revoke_bot_token()
    await token_is_deleted(await another_process(start, bot), "T2")
    assert "T1" in bot.core.kept


async def test_a_wrong_key_is_named_at_the_start_and_loses_nothing(start, bot, first):
    kept = dict(bot.core.kept)
    wrong = await another_process(start, bot, WAR_SECRET_KEY="x" * 32)
    with pytest.raises(SettingError, match="WAR_SECRET_KEY is not the key"):
        await wrong.running
    assert bot.core.kept == kept
    right = await another_process(start, wrong)
    await right.becomes_ready()
    assert await post(right, first)


async def test_a_token_is_bound_to_its_workspace(start, bot, first, second):
    bot.core.kept["T1"] = bot.core.kept["T2"]
    later = await another_process(start, bot)
    await later.becomes_ready()
    with pytest.raises(Undeliverable):
        await post(later, first)
    assert await post(later, second)


async def test_no_secret_is_stored_or_logged(slack, bot, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    workspace = await installed(slack, "T1")
    await slack.install("a-refused-code")
    await bot.receives(workspace.command(workspace.alice, "solo"))
    written = repr(bot.core.kept) + caplog.text + "".join(capsys.readouterr())
    assert "invalid_code" in written
    for secret in (workspace.bot_token, CLIENT_SECRET, SECRET_KEY, "a-refused-code"):
        assert secret not in written


async def test_pictures_are_signed_with_the_key_or_else_by_a_workspace_that_once_ran_on_its_token(slack, bot, first):
    async with aiohttp.ClientSession() as browser:
        for secret, status in {SECRET_KEY: 200, first.bot_token: 200, "xoxb-another": 404}.items():
            async with browser.get(PictureAddresses(slack.public_url, secret).address(Picture("An ace"))) as answer:
                assert answer.status == status


@pytest.mark.parametrize(
    ("change", "problems"),
    [
        ({}, []),
        ({"SLACK_CLIENT_ID": "1.1"}, ["Slack refused SLACK_CLIENT_ID (invalid_client_id)"]),
        ({"SLACK_CLIENT_SECRET": "wrong"}, ["Slack refused SLACK_CLIENT_SECRET (bad_client_secret)"]),
        ({"WAR_SECRET_KEY": "short"}, ["WAR_SECRET_KEY needs 32 characters or more"]),
    ],
)
async def test_the_doctor_checks_the_settings(slack, change, problems):
    findings = await platform.check(slack.env | change)
    assert [each.text.split(".")[0] for each in findings if each.verdict is Verdict.PROBLEM] == problems


@pytest.mark.parametrize("slack", [True], indirect=True)
async def test_a_wrong_clock_is_logged_once(slack, bot):
    with capture_logs() as logged:
        for team in ("T1", "T2"):
            slack.workspace(team).clock_behind = 400
            await slack.install(team)
    [warning] = [line["event"] for line in logged if line["log_level"] == "warning"]
    assert "every request from Slack is refused" in warning
