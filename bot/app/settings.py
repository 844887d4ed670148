"""The bot's own settings, checked once at start. Each platform checks its own, from `HostSettings.env`."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import parse_qs, unquote

import msgspec
from platformdirs import user_data_path

from bot.app.environment import read_environment
from bot.app.platforms import installed_platforms
from bot.chat import Setting, SettingError
from bot.chat.durations import parse_duration
from bot.games.notation.variants import playable_variant
from bot.views.language import language_of, languages

# How `warbot play` speaks to the terminal platform. They are never taken from the environment.
PLAY, PLAY_VARIANT, PLAY_RULES = _PRIVATE = ("WAR_PLAY", "WAR_PLAY_VARIANT", "WAR_PLAY_RULES")


@dataclass(frozen=True, slots=True, kw_only=True)
class HostSettings:
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    defaults: Mapping[str, Any] = field(default_factory=dict)  # the fields of the service's `Defaults` that are set
    redis_url: str | None = field(default=None, repr=False)
    redis_cluster: bool = False
    redis_tls_verify: bool = True
    data_dir: Path = field(default_factory=lambda: user_data_path("warbot", appauthor=False))
    port: int | None = None
    host: str | None = None  # None is every interface
    metrics_token: str | None = field(default=None, repr=False)

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / "warbot.sqlite3"

    def secrets(self) -> set[str]:
        """The values that no log may hold."""
        values = {self.env.get(setting.name, "") for setting in known_settings() if setting.secret}
        addresses = (self.env.get(name, "") for name in ("REDIS_URL", "HTTPS_PROXY", "https_proxy"))
        return values.union(*map(_passwords_in, addresses)) - {""}

    def misspellings(self) -> dict[str, str]:
        """Each variable that the bot ignores but that looks meant for it, with the unset setting that it resembles."""
        unset = [setting.name for setting in known_settings() if setting.name not in self.env]
        strangers = self.env.keys() - {setting.name for setting in known_settings()}
        return {
            name: nearest[0]
            for name in sorted(strangers)
            if (nearest := difflib.get_close_matches(name.upper(), unset, n=1, cutoff=0.85))
        }


class _Kind(NamedTuple):
    type: Any  # what msgspec holds the value to
    advice: str  # in place of msgspec's own message, which may repeat the value
    parse: Callable[[str], object] = str


_SWITCH_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_Count = Annotated[int, msgspec.Meta(ge=1, le=1_000_000_000)]

_TEXT = _Kind(str, "must be text")
_SWITCH = _Kind(bool, "must be true or false", lambda text: _SWITCH_WORDS.get(text.lower(), text))
_PORT = _Kind(Annotated[int, msgspec.Meta(ge=1, le=65535)], "must be a whole number from 1 to 65535", int)
_COUNT = _Kind(_Count, "must be a whole number from 1 to 1000000000, in digits alone", int)
_DURATION = _Kind(_Count, "must be a time such as 90, 90s, 5m, 2h or 1d, from 1 second to 31 years", parse_duration)
_FOLDER = _Kind(
    Path, "starts with a home folder that does not exist; give the whole path", lambda text: Path(text).expanduser()
)
_VARIANT = _Kind(
    str, "must be a variant such as quick or classic, and not casino", lambda text: playable_variant(text).name
)
_LANGUAGE = _Kind(str, f"must be one of these: {', '.join(languages())}", language_of)
_IDS = _Kind(frozenset[str], "must be members' ids, with commas between", lambda text: text.replace(",", " ").split())

# Each setting's field, and the kind of its value.
_Table = Mapping[str, tuple[str, _Kind]]
_PROCESS: _Table = {
    "REDIS_URL": ("redis_url", _TEXT),
    "REDIS_CLUSTER": ("redis_cluster", _SWITCH),
    "REDIS_TLS_VERIFY": ("redis_tls_verify", _SWITCH),
    "WAR_DATA_DIR": ("data_dir", _FOLDER),
    "PORT": ("port", _PORT),
    "HOST": ("host", _TEXT),
    "WAR_METRICS_TOKEN": ("metrics_token", _TEXT),
}
_DEFAULTS: _Table = {
    "WAR_INVITE_SECONDS": ("invite_seconds", _DURATION),
    "WAR_TURN_SECONDS": ("turn_seconds", _DURATION),
    "WAR_IDLE_SECONDS": ("idle_seconds", _DURATION),
    "WAR_POSTS_PER_MINUTE": ("posts_per_minute", _COUNT),
    "WAR_PRESSES_PER_MINUTE": ("presses_per_minute", _COUNT),
    "WAR_PICTURES": ("pictures", _SWITCH),
    "WAR_CASINO": ("casino", _SWITCH),
    "WAR_NUDGES": ("nudges", _SWITCH),
    "WAR_VARIANT": ("variant", _VARIANT),
    "WAR_LANGUAGE": ("host_language", _LANGUAGE),
    "WAR_ADMINS": ("admins", _IDS),
}


def known_settings() -> list[Setting]:
    """The bot's own settings and those of every installed platform."""
    own = [Setting(name, secret=name == "WAR_METRICS_TOKEN") for name in (*_PROCESS, *_DEFAULTS)]
    theirs = [setting for platform in installed_platforms().values() for setting in platform.settings]
    return [setting for setting in own + theirs if setting.name not in _PRIVATE]


def load() -> HostSettings:
    """The settings, or a `SettingError` that names every bad value."""
    settings, problems = read()
    if problems:
        raise SettingError(" ".join(problems))
    return settings


def read() -> tuple[HostSettings, list[str]]:
    """The settings, with each bad value at its default, and a sentence on each of those.

    No sentence repeats a value: it may be a token that was pasted on the wrong line.
    """
    names = {setting.name for setting in known_settings()}
    env = {name: value for name, value in read_environment(names).items() if name not in _PRIVATE}
    problems = []
    for name in sorted(names & env.keys()):
        if re.search(r"[\x00-\x1f]", env[name]):
            del env[name]
            problems.append(f"{name} holds a line break or a tab. Keep it on one line, and a \\ in 'single quotes'.")

    def fields(table: _Table) -> dict[str, Any]:
        values = {}
        for name, (attribute, kind) in table.items():
            try:
                if name in env:
                    values[attribute] = msgspec.convert(kind.parse(env[name]), kind.type, strict=False)
            except (ValueError, RuntimeError):  # the second is from `expanduser`
                problems.append(f"{name} {kind.advice}.")
        return values

    return HostSettings(env=env, **fields(_PROCESS), defaults=fields(_DEFAULTS)), problems


def _passwords_in(url: str) -> set[str]:
    """Found by pattern, because a URL that does not parse still holds its password."""
    before_host = re.findall(r"^(?:\w+://)?+[^:@]*:(.*)@", url)
    in_query = parse_qs(url.partition("?")[2]).get("password", [])
    return {*before_host, *map(unquote, before_host), *in_query}
