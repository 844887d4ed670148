"""A community's settings. `/war admin set`, its choices and the stored record all follow from these fields."""

from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints

from msgspec import Struct

AUTO = "auto"  # the language follows the players
_DAY = 24 * 3600


class Takes(Enum):
    """What an admin types as a setting's value."""

    SWITCH = auto()
    NUMBER = auto()
    DURATION = auto()
    VARIANT = auto()
    RULES = auto()
    CHANNELS = auto()
    TIME_ZONE = auto()
    LANGUAGE = auto()


class CommunitySettings(Struct, frozen=True, kw_only=True):
    """Each annotation gives what the setting takes, and the most that it may be or hold."""

    variant: Annotated[str, Takes.VARIANT] = "quick"
    rules: Annotated[str, Takes.RULES, 200] = ""
    invite_seconds: Annotated[int, Takes.DURATION, 7 * _DAY] = 600
    turn_seconds: Annotated[int, Takes.DURATION, _DAY] = 60
    idle_seconds: Annotated[int, Takes.DURATION, 7 * _DAY] = 3600
    channels: Annotated[tuple[str, ...], Takes.CHANNELS, 25] = ()  # empty for all
    games_per_channel: Annotated[int, Takes.NUMBER, 100] = 10
    posts_per_minute: Annotated[int, Takes.NUMBER, 600] = 10
    pictures: Annotated[bool, Takes.SWITCH] = True
    casino: Annotated[bool, Takes.SWITCH] = False
    nudges: Annotated[bool, Takes.SWITCH] = True
    time_zone: Annotated[str, Takes.TIME_ZONE] = "UTC"
    language: Annotated[str, Takes.LANGUAGE] = AUTO


class CommunitySetting(NamedTuple):
    field: str
    type: Any
    takes: Takes
    most: int = 0


SETTINGS = {
    field.replace("_", "-"): CommunitySetting(field, *get_args(hint))
    for field, hint in get_type_hints(CommunitySettings, include_extras=True).items()
}
