"""`/war help` and `/war rules`. Each knows the other's topics, since nobody can tell which to ask."""

import structlog

from bot.chat import COMMANDS, View
from bot.chat.topics import LISTS, RULE_NAMES, RULES_TOPICS
from bot.games import parse_rules, split_variant
from bot.games.casino import parse_casino_rules
from bot.games.notation.rule_values import find_name
from bot.games.notation.variants import CASINO
from bot.service.core.context import RequestContext
from bot.service.play.show import board_in_view
from bot.views import help, rulebook
from bot.views.refusals import Cause, Refusal, quoted, suggestion

log = structlog.get_logger()

_COMMANDS = {command.name: command for command in COMMANDS}


async def give_help(context: RequestContext, topic: str = "") -> None:
    if topic:
        context.tell(await _about_commands(context, topic) or _about_rules(topic))
    else:
        context.tell(help.overview(for_admin=await _is_known_admin(context)))


async def explain_rules(context: RequestContext, variant: str = "") -> None:
    settings = context.settings
    if variant:
        about_commands = None if split_variant(variant)[0] else await _about_commands(context, variant)
        context.tell(about_commands or _about_rules(variant))
    elif board := await board_in_view(context):
        context.tell(rulebook.rules(board.variant, board.rules))
    else:
        context.tell(rulebook.rules(settings.variant, parse_rules(settings.rules, settings.variant)))


async def _is_known_admin(context: RequestContext) -> bool:
    try:
        return await context.is_admin()
    except Exception as error:  # whatever the platform's trouble, the rest of the help is worth having
        log.warning("admin not looked up", cause=repr(error))
        return False


async def _about_commands(context: RequestContext, topic: str) -> View | None:
    name = find_name(topic.removeprefix("/war "), [*LISTS, *_COMMANDS])
    if name == "rules":
        return rulebook.house_rule_list()
    if name == "variants":
        return rulebook.variant_list()
    if name and name.startswith("admin") and not await context.is_admin():
        raise Refusal(Cause.NOT_ADMIN)
    if name == "admin":
        return help.admin_commands()
    return help.one_command(_COMMANDS[name]) if name else None


def _about_rules(topic: str) -> View:
    variant, house_rules = split_variant(topic)
    if variant is CASINO:
        return rulebook.casino_rules(parse_casino_rules(house_rules, live=True))
    if variant:
        return rulebook.rules(variant.name, parse_rules(house_rules, variant))
    if name := find_name(topic.partition("=")[0], RULE_NAMES):
        return rulebook.house_rule(name)
    known = [*RULES_TOPICS, *LISTS, *(name for name in _COMMANDS if not name.startswith("admin"))]
    raise Refusal(Cause.UNKNOWN_TOPIC, typed=quoted(topic), suggestion=suggestion(topic.lower(), known))
