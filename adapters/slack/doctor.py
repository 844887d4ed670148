"""What `warbot doctor` says of Slack."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import ClientSession

from adapters.slack.api import SlackApi, open_session
from adapters.slack.clock import check_clock
from adapters.slack.config import API_URL, APP_TOKEN, BOT_TOKEN, PUBLIC_URL, SIGNING_SECRET, SlackConfig
from adapters.slack.manifest import EVENTS_PATH
from adapters.slack.tokens import identify, socket_url
from bot.chat import Finding, RetryLater, SettingError, Verdict


async def check_slack(config: SlackConfig) -> list[Finding]:
    findings = []
    session = open_session()
    try:
        for check in (_bot_token,) if config.over_http else (_bot_token, _app_token):
            try:
                findings += await check(session, config)
            except SettingError as error:
                findings.append(Finding(Verdict.PROBLEM, str(error)))
    except RetryLater:
        remedy = f"Check this machine's connection, and {API_URL} if you set it, then try again."
        findings.append(Finding(Verdict.PROBLEM, "Slack did not answer, so its tokens are unchecked.", remedy))
    finally:
        await session.close()
    if config.over_http:
        text = f"Slack is over HTTP at {EVENTS_PATH}. Only a request from Slack can prove {SIGNING_SECRET} right."
        findings.append(Finding(Verdict.OK, text))
    return [*findings, _pictures(config.public_url)]


async def _bot_token(session: ClientSession, config: SlackConfig) -> list[Finding]:
    identity = await identify(SlackApi(session, config.api_url, config.bot_token))
    if identity.missing_scopes is None:
        remedy = "Compare its OAuth & Permissions page with `warbot setup slack`."
        scopes = Finding(Verdict.WARNING, "Slack did not list the app's scopes.", remedy)
    elif identity.missing_scopes:
        remedy = "Add each under OAuth & Permissions > Bot Token Scopes, then reinstall the app to the workspace."
        scopes = Finding(Verdict.PROBLEM, f"The Slack app lacks {', '.join(identity.missing_scopes)}.", remedy)
    else:
        scopes = Finding(Verdict.OK, "The Slack app has every scope that it needs.")
    works = Finding(Verdict.OK, f"{BOT_TOKEN} works, in the workspace {identity.team_name}.")
    wrong_clock = check_clock(identity.clock_offset, over_http=config.over_http)
    return [works, scopes, wrong_clock] if wrong_clock else [works, scopes]


async def _app_token(session: ClientSession, config: SlackConfig) -> list[Finding]:
    await socket_url(SlackApi(session, config.api_url, config.app_token))
    return [Finding(Verdict.OK, f"{APP_TOKEN} works, for Socket Mode.")]


def _pictures(public_url: str) -> Finding:
    if not public_url:
        return Finding(Verdict.OK, f"Slack boards are text, as {PUBLIC_URL} is unset.")
    address = urlsplit(public_url)
    if address.scheme != "https" or _is_private(address.hostname or ""):
        remedy = "Set it to an https address that the internet can reach, or unset it for text boards."
        return Finding(Verdict.WARNING, f"Slack may not be able to fetch pictures from {PUBLIC_URL}.", remedy)
    return Finding(Verdict.OK, f"Slack is to fetch pictures from {address.hostname}.")


def _is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".internal"))
