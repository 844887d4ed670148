"""A community's settings: the host's defaults, with what its admins have changed on top."""

from dataclasses import dataclass, fields, replace

from bot.records import SettingOverrides


@dataclass(frozen=True, slots=True, kw_only=True)
class Defaults:
    """What the host decides."""

    invite_seconds: int = 600
    turn_seconds: int = 60
    idle_seconds: int = 3600
    posts_per_minute: int = 10
    presses_per_minute: int = 300
    pictures: bool = True
    casino: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class CommunitySettings(Defaults):
    variant: str = "classic"
    rules: str = ""
    channels: tuple[str, ...] = ()  # empty for all
    games_per_channel: int = 10

    @classmethod
    def of(cls, defaults: Defaults) -> "CommunitySettings":
        return cls(**{field.name: getattr(defaults, field.name) for field in fields(defaults)})

    def under(self, overrides: SettingOverrides | None) -> "CommunitySettings":
        if overrides is None:
            return self
        values = {name: getattr(overrides, name) for name in overrides.__struct_fields__ if name != "id"}
        return replace(self, **{name: value for name, value in values.items() if value is not None})
