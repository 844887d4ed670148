import pytest

from adapters.slack import platform
from bot.chat import Verdict


@pytest.fixture
async def chat(start):
    return (await start(run=False)).chat


async def troubles(env):
    findings = await platform.check(env)
    assert findings
    return [(finding.verdict, finding.text) for finding in findings if finding.verdict is not Verdict.OK]


async def test_it_says_nothing_while_slack_is_off():
    assert await platform.check({}) == []


@pytest.mark.parametrize("http", [False, True], ids=["socket", "http"])
async def test_a_sound_app_has_no_trouble_and_is_not_connected_to(start, http):
    chat = (await start(http=http, run=False)).chat
    assert await troubles(chat.env) == []
    assert chat.connections == 0


async def test_each_refused_token_is_named(chat):
    chat.tokens.clear()
    assert [(verdict, text.split(".")[0]) for verdict, text in await troubles(chat.env)] == [
        (Verdict.PROBLEM, "Slack refused SLACK_BOT_TOKEN (invalid_auth)"),
        (Verdict.PROBLEM, "Slack refused SLACK_APP_TOKEN (invalid_auth)"),
    ]


async def test_missing_scopes_are_listed(chat):
    chat.scopes = ["commands", "chat:write.public"]
    assert await troubles(chat.env) == [(Verdict.PROBLEM, "The Slack app lacks chat:write, users:read.")]


@pytest.mark.parametrize(
    ("http", "ahead", "verdict", "says"),
    [
        (True, 400, Verdict.PROBLEM, "ahead of Slack's, so every request from Slack is refused"),
        (True, -400, Verdict.PROBLEM, "behind Slack's"),
        (True, 90, Verdict.WARNING, "Past 300 s"),
        (False, 400, Verdict.WARNING, "ahead of Slack's."),
    ],
)
async def test_a_wrong_clock_is_noticed(start, http, ahead, verdict, says):
    chat = (await start(http=http, run=False)).chat
    chat.clock_behind = ahead
    [(found, text)] = await troubles(chat.env)
    assert found is verdict
    assert says in text


async def test_a_wrong_setting_is_a_finding():
    [(verdict, text)] = await troubles({"SLACK_APP_TOKEN": "xapp-1"})
    assert verdict is Verdict.PROBLEM
    assert "SLACK_BOT_TOKEN" in text


async def test_an_unreachable_slack_is_a_problem(chat):
    await chat.close()
    assert await troubles(chat.env) == [(Verdict.PROBLEM, "Slack did not answer, so its tokens are unchecked.")]


async def test_an_api_url_that_leads_elsewhere_is_not_blamed_on_the_tokens(chat):
    [(_, text)] = await troubles(chat.env | {"SLACK_API_URL": f"http://{chat.address}/"})
    assert "did not answer" in text


@pytest.mark.parametrize(
    ("public_url", "verdicts"),
    [
        ("https://war.example.com", []),
        ("http://war.example.com", [Verdict.WARNING]),
        ("https://localhost:3000", [Verdict.WARNING]),
        ("https://127.0.0.1", [Verdict.WARNING]),
    ],
)
async def test_a_public_url_that_slack_cannot_reach_is_warned_of(chat, public_url, verdicts):
    found = await troubles(chat.env | {"PUBLIC_URL": public_url, "PORT": "3000"})
    assert [verdict for verdict, _ in found] == verdicts
