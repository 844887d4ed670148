"""The calls that prove a credential: who a bot token is, a socket's address, and the token for an OAuth code."""

import time
from base64 import b64encode
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple

from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.slack.api import Refused, SlackApi
from adapters.slack.config import APP_TOKEN, BOT_TOKEN, REMEDIES, OAuthConfig
from adapters.slack.manifest import SCOPES
from bot.chat import SettingError


class TokenRefused(SettingError):
    def __init__(self, setting: str, error: str) -> None:
        super().__init__(f"Slack refused {setting} ({error}). {REMEDIES[setting]}")
        self.error = error


class Identity(NamedTuple):
    team: str
    url: str  # the workspace's own address
    bot: str


class SignIn(NamedTuple):
    identity: Identity
    team_name: str
    missing_scopes: list[str] | None  # None when Slack did not list the scopes
    time: int  # by Slack's clock, or by this host's when Slack did not tell it
    clock_offset: int  # seconds by which this host was ahead


async def identify(api: SlackApi) -> SignIn:
    """Also brings `api.scopes` up to date."""
    answer = await _call(api, "auth.test", BOT_TOKEN)
    listed = answer.headers.get("x-oauth-scopes")
    api.scopes = scopes = None if listed is None else listed.replace(" ", "").split(",")
    missing = None if scopes is None else [scope for scope in SCOPES if scope not in scopes]
    date, now = parsedate_tz(answer.headers.get("Date", "")), int(time.time())
    slack_time = mktime_tz(date) if date else now
    identity = Identity(answer["team_id"], answer.get("url", ""), answer["user_id"])
    return SignIn(identity, answer["team"], missing, slack_time, now - slack_time)


async def socket_url(api: SlackApi) -> str:
    """An address that opens one socket."""
    return str((await _call(api, "apps.connections.open", APP_TOKEN))["url"])


async def exchange_code(api: SlackApi, oauth: OAuthConfig, code: str, redirect_uri: str) -> AsyncSlackResponse:
    client = {"Authorization": "Basic " + b64encode(f"{oauth.client_id}:{oauth.client_secret}".encode()).decode()}
    return await api.call("oauth.v2.access", data={"code": code, "redirect_uri": redirect_uri}, headers=client)


async def _call(api: SlackApi, method: str, setting: str) -> AsyncSlackResponse:
    try:
        return await api.call(method)
    except Refused as refusal:
        raise TokenRefused(setting, refusal.error) from None
