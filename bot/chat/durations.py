"""Reading a length of time, wherever a setting or a command asks for one."""

import re

_UNITS = {
    1: ("", "s", "sec", "secs", "second", "seconds"),
    60: ("m", "min", "mins", "minute", "minutes"),
    3600: ("h", "hr", "hrs", "hour", "hours"),
    86400: ("d", "day", "days"),
}
_SECONDS_IN = {unit: seconds for seconds, units in _UNITS.items() for unit in units}
_PART = r"([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12}) ?([a-z]*)"


def parse_duration(text: str) -> int:
    """The seconds in `90`, `90s`, `5m`, `2 hours` or `1h30m`. Raise ValueError for anything else."""
    text = " ".join(text.lower().split())
    parts = re.findall(_PART, text)
    units = [unit for _, unit in parts]
    is_ambiguous = len(parts) > 1 and "" in units  # 1h30 could end in minutes or seconds
    if not parts or re.sub(_PART, "", text).strip() or is_ambiguous or not set(units) <= _SECONDS_IN.keys():
        raise ValueError("not a duration")
    return sum(int(count.replace(",", "")) * _SECONDS_IN[unit] for count, unit in parts)
