"""The settings whose names begin with DISCORD_."""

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
        return cls(
            token=_token(env["DISCORD_TOKEN"]),
            api_url=(_url(env, "DISCORD_API_URL", "https", "http") or DEFAULT_API_URL).rstrip("/"),
            gateway_url=_url(env, "DISCORD_GATEWAY_URL", "wss", "ws"),
            shard_count=count,
            shard_ids=_shard_ids(env.get("DISCORD_SHARD_IDS"), count),
        )


def _token(text: str) -> str:
    token = text.removeprefix("Bot ").strip()
    if not re.fullmatch("[!-~]+", token):
        raise SettingError(f"DISCORD_TOKEN holds a space or another character that no token has. {NEW_TOKEN}")
    return token


def _url(env: Mapping[str, str], name: str, *schemes: str) -> str | None:
    if name not in env:
        return None
    try:
        parts = urlsplit(env[name])
        usable = parts.scheme in schemes and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        usable = False
    if not usable:
        raise SettingError(f"{name} must be an address that begins {schemes[0]}:// or {schemes[1]}://, with no login.")
    return env[name]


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
