"""The variant and house rules that a member asked for, and whether they are ranked."""

from typing import NamedTuple

from bot.games import Rules, find_variant, parse_rules, seat_range
from bot.games.notation.variants import CASINO
from bot.records import Unranked
from bot.service.core.context import RequestContext
from bot.views.refusals import Cause, Refusal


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
