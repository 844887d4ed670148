"""`/war admin`. The platform is asked at each use whether the member is an admin."""

import re
from collections.abc import Callable
from functools import partial

from bot.chat import Code
from bot.games import parse_rules
from bot.records import SINGLE_ID, Closing, Mode, Purse, Rivalry, SettingOverrides, Stats, kind_of
from bot.service.community.erasure import erase
from bot.service.core.context import DAY, RequestContext
from bot.service.play import matches, tournaments
from bot.service.play.seats import match_of
from bot.service.play.terms import playable_variant
from bot.views import admin as views
from bot.views.refusals import Cause, Refusal
from bot.views.text import line

MOST_CHANNELS = 25
MOST_RULE_CHARACTERS = 200

_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_CHANNEL = re.compile(r"<#(\w+)(?:\|[^>]*)?>|\bhere\b", re.IGNORECASE)


class _Invalid(Exception):
    """Holds what the setting takes instead."""


def _number(most: int, typed: str, _: RequestContext) -> int:
    digits = typed.replace(",", "")
    if not (digits.isascii() and digits.isdecimal() and 1 <= int(digits) <= most):
        raise _Invalid(line(views.TAKES_NUMBER, most))
    return int(digits)


def _switch(typed: str, _: RequestContext) -> bool:
    if typed.lower() not in _SWITCH:
        raise _Invalid(line(views.TAKES_SWITCH))
    return _SWITCH[typed.lower()]


def _channels(typed: str, context: RequestContext) -> tuple[str, ...]:
    if typed.lower() == "all":
        return ()
    named = tuple(dict.fromkeys(found or context.request.channel for found in _CHANNEL.findall(typed)))
    if not 1 <= len(named) <= MOST_CHANNELS or _CHANNEL.sub("", typed).strip(" ,"):
        raise _Invalid(line(views.TAKES_CHANNELS, MOST_CHANNELS))
    return named


def _rules(typed: str, _: RequestContext) -> str:
    if len(typed) > MOST_RULE_CHARACTERS:
        raise _Invalid(line(views.TAKES_RULES, MOST_RULE_CHARACTERS))
    return "" if typed.lower() == "none" else typed.lower()


READERS: dict[str, Callable[[str, RequestContext], object]] = {
    "variant": lambda typed, _: playable_variant(typed),
    "rules": _rules,
    "invite-seconds": partial(_number, 7 * DAY),
    "turn-seconds": partial(_number, DAY),
    "idle-seconds": partial(_number, 7 * DAY),
    "channels": _channels,
    "games-per-channel": partial(_number, 100),
    "posts-per-minute": partial(_number, 600),
    "pictures": _switch,
    "casino": _switch,
}


async def _require_admin(context: RequestContext) -> None:
    if not await context.reply.is_admin():
        raise Refusal(Cause.NOT_ADMIN)


def _field(name: str) -> str:
    return name.replace("-", "_")


async def list_settings(context: RequestContext) -> None:
    await _require_admin(context)
    context.tell(views.settings({name: getattr(context.settings, _field(name)) for name in READERS}))


async def change_setting(context: RequestContext, name: str, value: str) -> None:
    await _require_admin(context)
    overrides = await context.get_or_new(SettingOverrides, SINGLE_ID)
    try:
        setattr(overrides, _field(name), None if value.lower() == "default" else READERS[name](value, context))
    except _Invalid as invalid:
        raise Refusal(Cause.SETTING_VALUE, Code(name), *invalid.args) from None
    settings = context.runtime.defaults.under(overrides)
    parse_rules(settings.rules, settings.variant, seats=2, live=True)  # the two must go together
    context.put(overrides)
    context.tell(views.changed(name, getattr(settings, _field(name))))


async def end(context: RequestContext, member: str) -> None:
    await _require_admin(context)
    match, place = await match_of(context, context.request.channel, member), await tournaments.place_of(context, member)
    if place and (not match or match.mode is Mode.KNOCKOUT):
        context.tell(views.tournament_stopped() if await tournaments.stop(context, place[0]) else views.already_won())
    elif match:
        await matches.close(context, match, Closing.STOPPED)
        context.tell(views.game_stopped())
    else:
        raise Refusal(Cause.NOTHING_TO_END, (await context.reply.member(member)).name)


async def ask_reset(context: RequestContext) -> None:
    await _require_admin(context)
    context.tell(views.confirm_reset())


async def reset(context: RequestContext) -> None:
    await _require_admin(context)
    context.put(await context.profile())  # for its receipt: a repeated delivery must not clear newer results
    context.afterwards = partial(
        erase, context.runtime, context.community, lambda key: kind_of(key) in (Stats, Rivalry, Purse)
    )
    context.tell(views.was_reset())
