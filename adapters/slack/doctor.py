"""What `warbot doctor` says of Slack."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import ClientSession

from adapters.slack.api import Refused, SlackApi, open_session
from adapters.slack.clock import check_clock
from adapters.slack.config import (
    API_URL,
    APP_TOKEN,
    BOT_TOKEN,
    CLIENT_ID,
    CLIENT_SECRET,
    PUBLIC_URL,
    SECRET_KEY,
    SIGNING_SECRET,
    SlackConfig,
)
from adapters.slack.manifest import EVENTS_PATH, INSTALL_PATH, REDIRECT_PATH, UPLOAD_SCOPE
from adapters.slack.tokens import TokenRefused, exchange_code, identify, socket_url
from bot.chat import Finding, RetryLater, SettingError, Verdict

_CLIENT_ERRORS = {"invalid_client_id": CLIENT_ID, "bad_client_secret": CLIENT_SECRET}


async def check_slack(config: SlackConfig) -> list[Finding]:
    findings = []
    session = open_session()
    try:
        credentials = _client if config.oauth else _bot_token
        for check in (credentials,) if config.over_http else (credentials, _app_token):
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
    return [*findings, _public_url(config)] if config.public_url else findings


async def _bot_token(session: ClientSession, config: SlackConfig) -> list[Finding]:
    api = SlackApi(session, config.api_url, config.bot_token)
    answer = await identify(api)
    if answer.missing_scopes is None:
        remedy = "Compare its OAuth & Permissions page with `warbot setup slack`."
        scopes = Finding(Verdict.WARNING, "Slack did not list the app's scopes.", remedy)
    elif answer.missing_scopes:
        remedy = "Add each under OAuth & Permissions > Bot Token Scopes, then reinstall the app to the workspace."
        scopes = Finding(Verdict.PROBLEM, f"The Slack app lacks {', '.join(answer.missing_scopes)}.", remedy)
    else:
        scopes = Finding(Verdict.OK, "The Slack app has every scope that it needs.")
    works = Finding(Verdict.OK, f"{BOT_TOKEN} works, in the workspace {answer.team_name}.")
    wrong_clock = check_clock(answer.clock_offset, over_http=config.over_http)
    uploads = None if config.public_url else _uploads(api.scopes or [])
    return [finding for finding in (works, scopes, wrong_clock, uploads) if finding]


async def _client(session: ClientSession, config: SlackConfig) -> list[Finding]:
    """A made-up code installs nothing, but Slack's refusal tells whether it knows the client."""
    assert config.oauth
    try:
        await exchange_code(SlackApi(session, config.api_url, ""), config.oauth, "0", config.public_url + REDIRECT_PATH)
    except Refused as refusal:
        if setting := _CLIENT_ERRORS.get(refusal.error):
            raise TokenRefused(setting, refusal.error) from None
    client = f"Slack has no objection to {CLIENT_ID} or {CLIENT_SECRET}."
    key = f"{SECRET_KEY} is long enough. `warbot serve` checks that it opens the stored tokens."
    link = f"Workspaces add the bot at {config.public_url}{INSTALL_PATH}"
    return [Finding(Verdict.OK, text) for text in (client, key, link)]


async def _app_token(session: ClientSession, config: SlackConfig) -> list[Finding]:
    await socket_url(SlackApi(session, config.api_url, config.app_token))
    return [Finding(Verdict.OK, f"{APP_TOKEN} works, for Socket Mode.")]


def _uploads(scopes: list[str]) -> Finding:
    text = f"Slack boards are text, as {PUBLIC_URL} is unset."
    if UPLOAD_SCOPE in scopes:
        return Finding(Verdict.OK, f"{text} The last picture of a game is uploaded.")
    return Finding(Verdict.OK, f"{text} With the scope {UPLOAD_SCOPE}, each game would end with a picture.")


def _public_url(config: SlackConfig) -> Finding:
    address = urlsplit(config.public_url)
    if address.scheme != "https" or _is_private(address.hostname or ""):
        if config.oauth:
            text = f"Workspaces may not be able to install the app, or fetch pictures, at {PUBLIC_URL}."
            return Finding(Verdict.WARNING, text, "Set it to an https address that the internet can reach.")
        remedy = "Set it to an https address that the internet can reach, or unset it for text boards."
        return Finding(Verdict.WARNING, f"Slack may not be able to fetch pictures from {PUBLIC_URL}.", remedy)
    return Finding(Verdict.OK, f"Slack is to fetch pictures from {address.hostname}.")


def _is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".internal"))
