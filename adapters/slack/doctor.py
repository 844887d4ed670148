"""What `warbot doctor` says of Slack."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from adapters.slack.api import SlackApi
from adapters.slack.config import API_URL, APP_TOKEN, BOT_TOKEN, PUBLIC_URL, SIGNING_SECRET, SlackConfig
from adapters.slack.manifest import EVENTS_PATH
from bot.chat import Finding, RetryLater, SettingError, Verdict


async def check_slack(config: SlackConfig) -> list[Finding]:
    findings = []
    api = SlackApi(config)
    try:
        for check in (_bot_token, _app_token) if config.app_token else (_bot_token,):
            try:
                findings += await check(api)
            except SettingError as error:
                findings.append(Finding(Verdict.PROBLEM, str(error)))
    except RetryLater:
        remedy = f"Check this machine's connection, and {API_URL} if you set it, then try again."
        findings.append(Finding(Verdict.PROBLEM, "Slack did not answer, so its tokens are unchecked.", remedy))
    finally:
        await api.close()
    if not config.app_token:
        text = f"Slack is over HTTP at {EVENTS_PATH}. Only a request from Slack can prove {SIGNING_SECRET} right."
        findings.append(Finding(Verdict.OK, text))
    return [*findings, _pictures(config.public_url)]


async def _bot_token(api: SlackApi) -> list[Finding]:
    installation = await api.installation()
    if installation.missing_scopes is None:
        remedy = "Compare its OAuth & Permissions page with `warbot setup slack`."
        scopes = Finding(Verdict.WARNING, "Slack did not list the app's scopes.", remedy)
    elif installation.missing_scopes:
        remedy = "Add each under OAuth & Permissions > Bot Token Scopes, then reinstall the app to the workspace."
        scopes = Finding(Verdict.PROBLEM, f"The Slack app lacks {', '.join(installation.missing_scopes)}.", remedy)
    else:
        scopes = Finding(Verdict.OK, "The Slack app has every scope that it needs.")
    return [Finding(Verdict.OK, f"{BOT_TOKEN} works, in the workspace {installation.team_name}."), scopes]


async def _app_token(api: SlackApi) -> list[Finding]:
    await api.socket_url()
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
