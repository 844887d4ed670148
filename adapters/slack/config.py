"""Slack's settings in the environment, and what is said of each way to get them wrong."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from bot.chat import Setting, SettingError

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "SLACK_SIGNING_SECRET"
CLIENT_ID, CLIENT_SECRET, SECRET_KEY = "SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET", "WAR_SECRET_KEY"
API_URL, PUBLIC_URL = "SLACK_API_URL", "PUBLIC_URL"

SETTINGS = (
    Setting(BOT_TOKEN, secret=True),
    Setting(APP_TOKEN, secret=True),
    Setting(SIGNING_SECRET, secret=True),
    Setting(CLIENT_ID),
    Setting(CLIENT_SECRET, secret=True),
    Setting(SECRET_KEY, secret=True),
    Setting(API_URL),
    Setting(PUBLIC_URL),
)

REMEDIES = {
    BOT_TOKEN: "Copy the Bot User OAuth Token (xoxb-...) from the Slack app's OAuth & Permissions page.",
    APP_TOKEN: "Generate an app-level token (xapp-...) with connections:write on the app's Basic Information page.",
    SIGNING_SECRET: "Copy the Signing Secret from the Slack app's Basic Information page.",
    CLIENT_ID: "Copy the Client ID (two numbers with a dot between) from the Slack app's Basic Information page.",
    CLIENT_SECRET: "Copy the Client Secret from the Slack app's Basic Information page.",
    SECRET_KEY: "Make one with `openssl rand -hex 32`, and keep it with your backups.",
    PUBLIC_URL: "Set it to the public https address that leads to PORT.",
}
_SHAPES = {BOT_TOKEN: r"xoxb-[!-~]+", APP_TOKEN: r"xapp-[!-~]+", SIGNING_SECRET: r"(?!xox|xapp-)[!-~]+"}
_OAUTH_SHAPES = {CLIENT_ID: r"[0-9]+\.[0-9]+", CLIENT_SECRET: _SHAPES[SIGNING_SECRET]}
_SHORTEST_KEY = 32


@dataclass(frozen=True, slots=True)
class OAuthConfig:
    client_id: str
    client_secret: str = field(repr=False)
    secret_key: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class SlackConfig:
    bot_token: str = field(repr=False)  # for one workspace
    oauth: OAuthConfig | None  # or else for many
    app_token: str = field(repr=False)  # set in Socket Mode, which wins when there is a signing secret too
    signing_secret: str = field(repr=False)
    api_url: str
    public_url: str

    @property
    def over_http(self) -> bool:
        return not self.app_token


def read_config(env: Mapping[str, str]) -> SlackConfig | None:
    """The checked settings, or None when Slack is turned off."""
    given = {name: env[name] for name in _SHAPES if name in env}
    _check_shapes(given)
    oauth = _read_oauth(env)
    if not (given or oauth):
        return None
    if not (BOT_TOKEN in given or oauth):
        raise SettingError(f"{next(iter(given))} is set but {BOT_TOKEN} is not. {REMEDIES[BOT_TOKEN]}")
    if not given.keys() & {APP_TOKEN, SIGNING_SECRET}:
        raise SettingError(
            f"{CLIENT_ID if oauth else BOT_TOKEN} needs {APP_TOKEN} (for Socket Mode) "
            f"or {SIGNING_SECRET} (for HTTP) beside it. "
            "`warbot setup slack` gives the steps."
        )
    if APP_TOKEN not in given and "PORT" not in env:
        raise SettingError(f"Slack over HTTP needs PORT. Set it, or set {APP_TOKEN} to use Socket Mode.")
    public_url = web_address(env, PUBLIC_URL)
    if public_url and "PORT" not in env:
        raise SettingError(
            f"{PUBLIC_URL} needs PORT, where its pages and pictures are served. Set PORT, or unset {PUBLIC_URL}."
        )
    return SlackConfig(
        bot_token=given.get(BOT_TOKEN, ""),
        oauth=oauth,
        app_token=given.get(APP_TOKEN, ""),
        signing_secret=given.get(SIGNING_SECRET, ""),
        api_url=(web_address(env, API_URL) or "https://slack.com/api") + "/",
        public_url=public_url,
    )


def _read_oauth(env: Mapping[str, str]) -> OAuthConfig | None:
    given = {name: env[name] for name in _OAUTH_SHAPES if name in env}
    if BOT_TOKEN in env or not given:
        return None
    _check_shapes(given)
    for name in (CLIENT_ID, CLIENT_SECRET, PUBLIC_URL, SECRET_KEY):
        if name not in env:
            raise SettingError(f"{next(iter(given))} is set but {name} is not. {REMEDIES[name]}")
    if len(env[SECRET_KEY]) < _SHORTEST_KEY:
        raise SettingError(f"{SECRET_KEY} needs {_SHORTEST_KEY} characters or more. {REMEDIES[SECRET_KEY]}")
    return OAuthConfig(env[CLIENT_ID], env[CLIENT_SECRET], env[SECRET_KEY])


def web_address(env: Mapping[str, str], name: str) -> str:
    """A setting that paths are added to, without its last slash; empty when it is unset."""
    address = env.get(name, "")
    if address and not _is_base_address(address):
        example = "https://slack.com/api/" if name == API_URL else "https://war.example.com"
        raise SettingError(f"{name} must be a web address with no ? or # part, such as {example}")
    return address.rstrip("/")


def _is_base_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and not re.search(r"[\s?#]", address)


def _check_shapes(given: Mapping[str, str]) -> None:
    if given.get(BOT_TOKEN, "").startswith("xapp-") and given.get(APP_TOKEN, "").startswith("xoxb-"):
        raise SettingError(f"{BOT_TOKEN} and {APP_TOKEN} are swapped: the bot token is the one that starts with xoxb-.")
    if given.get(BOT_TOKEN, "").startswith("xoxe"):
        raise SettingError(
            f"{BOT_TOKEN} is a rotating token, which expires. Make the app again without token rotation."
        )
    for name, value in given.items():
        if not re.fullmatch((_SHAPES | _OAUTH_SHAPES)[name], value):
            raise SettingError(f"{name} holds the wrong kind of value. {REMEDIES[name]}")
