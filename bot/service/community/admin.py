"""`/war admin`. The platform is asked at each use whether the member is an admin."""

import re
from collections.abc import Callable
from functools import partial

from bot.chat import Code
from bot.games import parse_rules
from bot.records import ONLY, Closing, Occasion, Overrides, Purse, Rivalry, Stats, kind_of
from bot.service.community.erasure import erase
from bot.service.core.context import DAY, Call
from bot.service.play import matches, tournaments
from bot.service.play.seats import match_of
from bot.service.play.terms import playable_variant
from bot.views import admin as views
from bot.views.refusals import No, Refusal
from bot.views.text import line

MOST_CHANNELS = 25
MOST_RULE_CHARACTERS = 200

_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_CHANNEL = re.compile(r"<#(\w+)(?:\|[^>]*)?>|\bhere\b", re.IGNORECASE)


class _Invalid(Exception):
    """Holds what the setting takes instead."""


def _number(most: int, typed: str, _: Call) -> int:
    digits = typed.replace(",", "")
    if not (digits.isascii() and digits.isdecimal() and 1 <= int(digits) <= most):
        raise _Invalid(line(views.TAKES_NUMBER, most))
    return int(digits)


def _switch(typed: str, _: Call) -> bool:
    if typed.lower() not in _SWITCH:
        raise _Invalid(line(views.TAKES_SWITCH))
    return _SWITCH[typed.lower()]


def _channels(typed: str, call: Call) -> tuple[str, ...]:
    if typed.lower() == "all":
        return ()
    named = tuple(dict.fromkeys(found or call.request.channel for found in _CHANNEL.findall(typed)))
    if not 1 <= len(named) <= MOST_CHANNELS or _CHANNEL.sub("", typed).strip(" ,"):
        raise _Invalid(line(views.TAKES_CHANNELS, MOST_CHANNELS))
    return named


def _rules(typed: str, _: Call) -> str:
    if len(typed) > MOST_RULE_CHARACTERS:
        raise _Invalid(line(views.TAKES_RULES, MOST_RULE_CHARACTERS))
    return "" if typed.lower() == "none" else typed.lower()


READERS: dict[str, Callable[[str, Call], object]] = {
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


async def _require_admin(call: Call) -> None:
    if not await call.reply.is_admin():
        raise Refusal(No.NOT_ADMIN)


def _field(name: str) -> str:
    return name.replace("-", "_")


async def list_settings(call: Call) -> None:
    await _require_admin(call)
    call.tell(views.settings({name: getattr(call.settings, _field(name)) for name in READERS}))


async def change_setting(call: Call, name: str, value: str) -> None:
    await _require_admin(call)
    overrides = await call.get_or_new(Overrides, ONLY)
    try:
        setattr(overrides, _field(name), None if value.lower() == "default" else READERS[name](value, call))
    except _Invalid as invalid:
        raise Refusal(No.SETTING_VALUE, Code(name), *invalid.args) from None
    settings = call.runtime.defaults.under(overrides)
    parse_rules(settings.rules, settings.variant, seats=2, live=True)  # the two must go together
    call.put(overrides)
    call.tell(views.changed(name, getattr(settings, _field(name))))


async def end(call: Call, member: str) -> None:
    await _require_admin(call)
    match, place = await match_of(call, call.request.channel, member), await tournaments.place_of(call, member)
    if place and (not match or match.occasion is Occasion.KNOCKOUT):
        call.tell(views.tournament_stopped() if await tournaments.stop(call, place[0]) else views.already_won())
    elif match:
        await matches.close(call, match, Closing.STOPPED)
        call.tell(views.game_stopped())
    else:
        raise Refusal(No.NOTHING_TO_END, (await call.reply.member(member)).name)


async def ask_reset(call: Call) -> None:
    await _require_admin(call)
    call.tell(views.confirm_reset())


async def reset(call: Call) -> None:
    await _require_admin(call)
    call.put(await call.profile())  # for its receipt: a repeated delivery must not clear newer results
    call.afterwards = partial(erase, call.runtime, call.community, lambda key: kind_of(key) in (Stats, Rivalry, Purse))
    call.tell(views.was_reset())
