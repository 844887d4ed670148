"""The command table as Discord's commands, and their autocompletion."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

import discord
import structlog
from discord.app_commands import Choice

from adapters.discord.errors import Refused
from adapters.discord.interaction import Json, command_of
from adapters.discord.sender import Sender
from bot.chat import COMMANDS, GROUPS, MEMBER_COMMANDS, Option, OptionKind

log = structlog.get_logger()

Translations = Callable[[str, Iterable[str]], Mapping[str, str]]

NAME = "war"
MOST_CHOICES, CHOICE_LIMIT, DESCRIPTION_LIMIT = 25, 100, 100
LOCALES = tuple(locale.value for locale in discord.Locale if not locale.value.startswith("en-"))

_SLASH_COMMAND, _USER_COMMAND = 1, 2
SUBCOMMAND, GROUP = 1, 2
_SERVER_INSTALL, _USER_INSTALL = 0, 1
_SERVERS, _MESSAGES_TO_THE_BOT, _OTHER_CONVERSATIONS = 0, 1, 2
_IN_SERVERS = {"integration_types": [_SERVER_INSTALL], "contexts": [_SERVERS]}
_ANYWHERE = {
    "integration_types": [_SERVER_INSTALL, _USER_INSTALL],
    "contexts": [_SERVERS, _MESSAGES_TO_THE_BOT, _OTHER_CONVERSATIONS],
}
_USER_INSTALL_IS_OFF = 50240
_TYPES = {OptionKind.WORD: 3, OptionKind.TEXT: 3, OptionKind.NUMBER: 4, OptionKind.MEMBER: 6}
_SUGGESTERS = {
    (command.name, option.name): option.suggest for command in COMMANDS for option in command.options if option.suggest
}


def untranslated(_text: str, _locales: Iterable[str]) -> Mapping[str, str]:
    return {}


def definitions(translations: Translations) -> list[Json]:
    """Discord can hide only a whole command from members, so `admin` is listed for all and checked at each use."""
    listed: list[Json] = []
    groups: dict[str, list[Json]] = {"": listed}
    for command in COMMANDS:
        group, _, name = command.name.rpartition(" ")
        if group not in groups:
            groups[group] = []
            listed.append(_described(GROUP, group, GROUPS[group], translations) | {"options": groups[group]})
        options = [_option(option, translations) for option in command.options]
        groups[group].append(_described(SUBCOMMAND, name, command.description, translations) | {"options": options})
    war = _described(_SLASH_COMMAND, NAME, GROUPS[""], translations) | {"options": listed}
    return [war, *({"type": _USER_COMMAND, "name": name} for name in MEMBER_COMMANDS)]


async def register(client: discord.Client, sender: Sender, translations: Translations) -> None:
    """For all servers at once and never for one, where it would be listed twice. Unchanged, it changes nothing."""

    async def put(places: Json) -> None:
        # A `CommandTree` would want a Python function, with the options as its parameters, for each row of the table.
        commands = [cast(Any, command | places) for command in definitions(translations)]
        await sender.send_as_bot(client.http.bulk_upsert_global_commands, client.application_id, commands)

    try:
        await put(_ANYWHERE)
    except Refused as refusal:
        if refusal.code != _USER_INSTALL_IS_OFF:
            raise
        log.info("User Install is off in Discord's developer portal, so /war is offered in servers only")
        await put(_IN_SERVERS)


async def fetch(client: discord.Client, sender: Sender) -> list[Json]:
    """As Discord lists them, since discord.py's `AppCommand` misreads who may install one."""
    return cast(list[Json], await sender.send_as_bot(client.http.get_global_commands, client.application_id))


def are_for_members_too(registered: Sequence[Json]) -> bool:
    return any(_USER_INSTALL in (command.get("integration_types") or ()) for command in registered)


def are_current(registered: Sequence[Json]) -> bool:
    """Whether Discord lists the commands as this version defines them."""
    listed = list(map(_outline, registered))
    return all(_outline(command) in listed for command in definitions(untranslated))


def _outline(node: Json) -> list[object]:
    """Discord adds fields of its own, and leaves out those that hold their default."""
    parts = [*(node.get("options") or ()), *(node.get("choices") or ())]
    return [node["name"], node.get("description") or "", *map(_outline, parts)]


def suggestions(interaction: discord.Interaction) -> list[Choice[str]]:
    command, options = command_of(interaction)
    for option in options:
        if option.get("focused") and (suggest := _SUGGESTERS.get((command, option["name"]))):
            fitting = [text for text in suggest(str(option["value"])) if 0 < len(text) <= CHOICE_LIMIT]
            return [Choice(name=text, value=text) for text in fitting[:MOST_CHOICES]]
    return []


def _option(option: Option, translations: Translations) -> Json:
    defined = _described(_TYPES[option.kind], option.name, option.description, translations)
    defined["required"] = option.required
    if option.choices:
        defined["choices"] = [_choice(value, option.choice_hints.get(value), translations) for value in option.choices]
    elif option.suggest:
        defined["autocomplete"] = True
    return defined


def _choice(value: str, hint: str | None, translations: Translations) -> Json:
    if not hint:
        return {"name": value, "value": value}
    names = {locale: f"{value}: {text}" for locale, text in translations(hint, LOCALES).items()}
    return {"name": f"{value}: {hint}", "name_localizations": _fitting(names, CHOICE_LIMIT), "value": value}


def _described(kind: int, name: str, description: str, translations: Translations) -> Json:
    localized = _fitting(translations(description, LOCALES), DESCRIPTION_LIMIT)
    return {"type": kind, "name": name, "description": description, "description_localizations": localized}


def _fitting(texts: Mapping[str, str], limit: int) -> dict[str, str]:
    """For one translation that is too long, Discord would refuse every command."""
    return {locale: text for locale, text in texts.items() if len(text) <= limit}
