"""`/war admin settings` and `/war admin set`."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from zoneinfo import available_timezones

from bot.chat.durations import parse_duration
from bot.chat.settings import AUTO, SETTINGS, Takes
from bot.games import parse_rules
from bot.records import SINGLE_ID, SettingOverrides
from bot.service.community.admin import require_admin
from bot.service.community.rankings import banned
from bot.service.core.context import RequestContext
from bot.service.play.terms import playable_variant
from bot.views import settings as views
from bot.views.language import language_of
from bot.views.refusals import Cause, Refusal

_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_CHANNEL = re.compile(r"<#([^>|]+)(?:\|[^>]*)?>|\bhere\b", re.IGNORECASE)


def _within(number: int, most: int) -> int | None:
    return number if 1 <= number <= most else None


def _number(typed: str, most: int, _: RequestContext) -> int | None:
    digits = typed.replace(",", "")
    return _within(int(digits), most) if digits.isascii() and digits.isdecimal() else None


def _duration(typed: str, most: int, _: RequestContext) -> int | None:
    try:
        return _within(parse_duration(typed), most)
    except ValueError:
        return None


def _channels(typed: str, most: int, context: RequestContext) -> tuple[str, ...] | None:
    if typed.lower() == "all":
        return ()
    here = context.request.parent_channel or context.request.channel
    named = tuple(dict.fromkeys(found or here for found in _CHANNEL.findall(typed)))
    return named if _within(len(named), most) and not _CHANNEL.sub("", typed).strip(" ,") else None


def _rules(typed: str, most: int, _: RequestContext) -> str | None:
    if len(typed) > most:
        return None
    return "" if typed.lower() == "none" else typed.lower()


def _time_zone(typed: str, _most: int, _: RequestContext) -> str:
    """By its whole name or its city's, in any letter case."""
    zones = sorted(available_timezones() - {"Factory", "localtime"}, key=lambda zone: ("/" in zone, zone), reverse=True)
    # Etc/GMT+2 is two hours behind UTC, which nobody who types GMT+2 means.
    cities = {zone.lower().rpartition("/")[2]: zone for zone in zones if not zone.startswith("Etc/")}
    names, word = cities | {zone.lower(): zone for zone in zones}, typed.lower().replace(" ", "_")
    if word in names:
        return names[word]
    nearest = dict.fromkeys(names[name] for name in get_close_matches(word, names, 5, 0.7) if "gmt" not in name)
    raise Refusal(Cause.SETTING_VALUE, reason=views.unknown_time_zone(typed, list(nearest)[:3]))


# Each is given what was typed and the setting's limit, and gives None for what it cannot take.
PARSERS: Mapping[Takes, Callable[[str, int, RequestContext], object]] = {
    Takes.SWITCH: lambda typed, _most, _context: _SWITCH.get(typed.lower()),
    Takes.NUMBER: _number,
    Takes.DURATION: _duration,
    Takes.VARIANT: lambda typed, _most, _context: playable_variant(typed),
    Takes.RULES: _rules,
    Takes.CHANNELS: _channels,
    Takes.TIME_ZONE: _time_zone,
    Takes.LANGUAGE: lambda typed, _most, _context: AUTO if typed.lower() == AUTO else language_of(typed),
}


async def list_settings(context: RequestContext) -> None:
    await require_admin(context)
    context.tell(views.all_settings(context.settings, await banned(context), are_damaged=context.settings_are_damaged))


async def change_setting(context: RequestContext, name: str, value: str) -> None:
    await require_admin(context)
    setting, parsed = SETTINGS[name], None
    if value.lower() != "default" and (parsed := PARSERS[setting.takes](value, setting.most, context)) is None:
        raise Refusal(Cause.SETTING_VALUE, reason=views.what_it_takes(name))
    overrides = await context.get_or_new(SettingOverrides, SINGLE_ID)
    setattr(overrides, setting.field, parsed)
    settings = overrides.over(context.defaults)
    parse_rules(settings.rules, settings.variant, seats=2, live=True)  # the two must go together
    context.put(overrides)
    context.tell(views.changed(name, settings, were_damaged=context.settings_are_damaged))
