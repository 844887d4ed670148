"""The terms on which something may start: its rules, its channel, and room for it."""

from typing import NamedTuple

from bot.chat import Channel
from bot.games import Rules, find_variant, parse_rules, seat_range
from bot.games.notation.variants import CASINO
from bot.records import Ban, Mode, Unranked
from bot.service.core.context import Context, RequestContext
from bot.service.core.limits import count_post
from bot.service.play.seats import live_matches, match_of
from bot.views.messages import either
from bot.views.refusals import Cause, Refusal

_TAKE_UP_ROOM = (Mode.CHALLENGE, Mode.TABLE)


class Terms(NamedTuple):
    variant: str
    house_rules: str
    rules: Rules  # for two seats
    unranked: Unranked | None


def terms_of(context: RequestContext, variant: str, house_rules: str) -> Terms:
    """What a member asked for. With no variant named, the community's own rules come first."""
    settings = context.settings
    if not variant:
        variant, house_rules = settings.variant, f"{settings.rules} {house_rules}"
    variant, house_rules = playable_variant(variant), " ".join(house_rules.lower().split())
    rules = parse_rules(house_rules, variant, seats=2, live=True)
    usual = [("", variant), (settings.rules, settings.variant)]
    # A big table has defaults of its own, which words such as packs=1 would change unseen at two seats.
    ranked = any(all(_at(seats, house_rules, variant) == _at(seats, *terms) for seats in (2, 8)) for terms in usual)
    return Terms(variant, house_rules, rules, None if ranked else Unranked.HOUSE_RULES)


def _at(seats: int, house_rules: str, variant: str) -> Rules:
    most = seat_range(parse_rules(house_rules, variant))[-1]
    return parse_rules(house_rules, variant, seats=min(seats, most), live=True)


def playable_variant(typed: str) -> str:
    if (variant := find_variant(typed)) is CASINO:
        raise Refusal(Cause.CASINO_VARIANT)
    return variant.name


async def is_banned(context: Context, member: str) -> bool:
    return bool(await context.get(Ban, member)) or context.is_damaged(Ban.key_of(member))


async def check_not_banned(context: RequestContext) -> None:
    if await is_banned(context, context.member):
        raise Refusal(Cause.BANNED)


async def check_may_start(context: RequestContext) -> None:
    """Refuse anything public that the member may not start here."""
    await check_not_banned(context)
    if context.settings_are_damaged:
        raise Refusal(Cause.SETTINGS_DAMAGED)
    if not context.is_in_allowed_channel:
        raise Refusal(Cause.WRONG_CHANNEL, channels=either(map(Channel, context.settings.channels)))
    if not context.request.may_post:
        raise Refusal(Cause.ONLY_PRIVATE)


async def check_new_game(context: RequestContext, mode: Mode) -> None:
    """Refuse a game that the member may not open here and now, or count its post."""
    await check_may_start(context)
    if match := await match_of(context, context.request.channel, context.member):
        raise Refusal(Cause.SEATED if match.game else Cause.SEATED_WAITING)
    most = context.settings.games_per_channel
    may_be_full = len(set((await context.seating()).seats.values())) >= most  # only then is it worth reading them
    if mode in _TAKE_UP_ROOM and may_be_full:
        matches = await live_matches(context, context.request.channel)
        if sum(match.mode in _TAKE_UP_ROOM for match in matches) >= most:
            raise Refusal(Cause.CHANNEL_FULL, count=most)
    await count_post(context)
