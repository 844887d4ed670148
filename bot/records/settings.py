"""The settings that a community's admins have changed."""

from typing import TYPE_CHECKING

from msgspec import defstruct
from msgspec.structs import replace

from bot.chat.settings import SETTINGS, CommunitySettings
from bot.records.record import CommunityRecord

if TYPE_CHECKING:
    _WithEachSetting = CommunityRecord
else:
    _fields = [(setting.field, setting.type | None, None) for setting in SETTINGS.values()]
    _WithEachSetting = defstruct("_WithEachSetting", _fields, bases=(CommunityRecord,), kw_only=True)


class SettingOverrides(_WithEachSetting, tag=2):
    """It has a field for each setting, in which None follows the host's default."""

    KIND = "settings"
    TIMERS = ()
    INDEXES = ()
    CLEARED_BY_RESET = False

    def over(self, defaults: CommunitySettings) -> CommunitySettings:
        values = ((setting.field, getattr(self, setting.field)) for setting in SETTINGS.values())
        return replace(defaults, **{field: value for field, value in values if value is not None})
