"""The two calls that prove a token: who a bot token is, and a socket's address for an app token."""

import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.slack.api import Refused, SlackApi
from adapters.slack.config import APP_TOKEN, BOT_TOKEN, REMEDIES
from adapters.slack.manifest import SCOPES
from bot.chat import SettingError


class TokenRefused(SettingError):
    def __init__(self, setting: str, error: str) -> None:
        super().__init__(f"Slack refused {setting} ({error}). {REMEDIES[setting]}")
        self.error = error


@dataclass(frozen=True, slots=True)
class Identity:
    team: str
    team_name: str
    url: str  # the workspace's own address
    bot: str
    missing_scopes: list[str] | None  # None when Slack did not list the scopes
    clock_offset: int  # seconds by which this host was ahead of Slack; 0 when Slack did not tell the time


async def identify(api: SlackApi) -> Identity:
    answer = await _call(api, "auth.test", BOT_TOKEN)
    scopes = answer.headers.get("x-oauth-scopes")
    missing = None if scopes is None else [s for s in SCOPES if s not in scopes.replace(" ", "").split(",")]
    date = parsedate_tz(answer.headers.get("Date", ""))
    offset = int(time.time()) - mktime_tz(date) if date else 0
    return Identity(answer["team_id"], answer["team"], answer["url"], answer["user_id"], missing, offset)


async def socket_url(api: SlackApi) -> str:
    """An address that opens one socket."""
    return str((await _call(api, "apps.connections.open", APP_TOKEN))["url"])


async def _call(api: SlackApi, method: str, setting: str) -> AsyncSlackResponse:
    try:
        return await api.call(method)
    except Refused as refusal:
        raise TokenRefused(setting, refusal.error) from None
