"""The settings whose names begin with DISCORD_, and the proxy."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

from bot.chat import Setting, SettingError

SETTINGS = (
    Setting("DISCORD_TOKEN", secret=True),
    Setting("DISCORD_SHARD_COUNT"),
    Setting("DISCORD_SHARD_IDS"),
    Setting("DISCORD_API_URL"),
    Setting("DISCORD_GATEWAY_URL"),
)
DEFAULT_API_URL = "https://discord.com/api/v10"
MOST_SHARDS = 10_000
NEW_TOKEN = "Press Reset Token on the Bot page at https://discord.com/developers/applications, and copy the new one."
TOKEN_REFUSED = f"Discord refused DISCORD_TOKEN. {NEW_TOKEN}"
NOT_THE_API = "DISCORD_API_URL does not answer as Discord's API does. It should end in /api/v10."


@dataclass(frozen=True, slots=True)
class DiscordSettings:
    token: str = field(repr=False)
    api_url: str = DEFAULT_API_URL
    gateway_url: str | None = None  # None: wherever the API says
    shard_count: int | None = None  # None: as many as Discord recommends
    shard_ids: tuple[int, ...] = ()  # empty: all of them
    proxy: str | None = field(default=None, repr=False)  # it may hold a password

    @property
    def has_custom_api(self) -> bool:
        return self.api_url != DEFAULT_API_URL

    @classmethod
    def read(cls, env: Mapping[str, str]) -> Self | None:
        """The settings, or None when Discord is turned off."""
        if "DISCORD_TOKEN" not in env:
            for name in ("DISCORD_SHARD_COUNT", "DISCORD_SHARD_IDS"):
                if name in env:
                    raise SettingError(f"{name} is set, but DISCORD_TOKEN is not. Set both, or neither.")
            return None
        count = _shard_count(env.get("DISCORD_SHARD_COUNT"))
        api_url = (_url(env, "DISCORD_API_URL", "https", "http") or DEFAULT_API_URL).rstrip("/")
        return cls(
            token=_token(env["DISCORD_TOKEN"]),
            api_url=api_url,
            gateway_url=_url(env, "DISCORD_GATEWAY_URL", "wss", "ws"),
            shard_count=count,
            shard_ids=_shard_ids(env.get("DISCORD_SHARD_IDS"), count),
            proxy=_proxy(env, api_url),
        )


def _token(text: str) -> str:
    token = text.removeprefix("Bot ").strip()
    if not re.fullmatch("[!-~]+", token):
        raise SettingError(f"DISCORD_TOKEN holds a space or another character that no token has. {NEW_TOKEN}")
    return token


def _url(env: Mapping[str, str], name: str, *schemes: str) -> str | None:
    if name not in env:
        return None
    if not _is_address(env[name], *schemes) or "@" in urlsplit(env[name]).netloc:
        raise SettingError(f"{name} must be an address that begins {schemes[0]}:// or {schemes[1]}://, with no login.")
    return env[name]


def _proxy(env: Mapping[str, str], api_url: str) -> str | None:
    """discord.py reads no variable, and takes one proxy for the API and the gateway alike."""
    if not (proxy := env.get("https_proxy") or env.get("HTTPS_PROXY")):
        return None
    # Slow to load, and `getproxies` would miss what is set in .env.
    from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

    if proxy_bypass_environment(urlsplit(api_url).netloc, {"no": env.get("no_proxy") or env.get("NO_PROXY", "")}):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not _is_address(proxy, "http", "https"):
        raise SettingError(
            "HTTPS_PROXY must be an address such as http://host:3128, with any password in it percent-encoded."
        )
    return proxy


def _is_address(text: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _shard_count(text: str | None) -> int | None:
    if text is None:
        return None
    if not re.fullmatch("[0-9]{1,5}", text) or not 1 <= int(text) <= MOST_SHARDS:
        raise SettingError(f"DISCORD_SHARD_COUNT must be a whole number from 1 to {MOST_SHARDS}.")
    return int(text)


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...]:
    if text is None:
        return ()
    if count is None:
        raise SettingError("DISCORD_SHARD_IDS needs DISCORD_SHARD_COUNT: the number of shards in all processes.")
    ids: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"\s*([0-9]{1,5})\s*(?:-\s*([0-9]{1,5})\s*)?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise SettingError(
                f"DISCORD_SHARD_IDS must list shards from 0 to {count - 1}, with commas between and - for a range."
            )
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))
