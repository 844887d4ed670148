"""The command table as Discord's one slash command, and its autocompletion."""

from typing import Any, cast

import discord
from discord.app_commands import AppCommand, Choice

from adapters.discord.interaction import Json, command_of
from bot.chat import COMMANDS, GROUPS, Option, OptionKind

NAME = "war"
MOST_CHOICES, CHOICE_LIMIT = 25, 100

_CHAT_INPUT, _IN_SERVERS, _INSTALLED_TO_SERVERS = 1, 0, 0
SUBCOMMAND, GROUP = 1, 2
_TYPES = {OptionKind.WORD: 3, OptionKind.TEXT: 3, OptionKind.NUMBER: 4, OptionKind.MEMBER: 6}
_SUGGESTERS = {
    (command.name, option.name): option.suggest for command in COMMANDS for option in command.options if option.suggest
}


def _definition() -> Json:
    """Discord can hide only a whole command from members, so `admin` is listed for all and checked at each use."""
    listed: list[Json] = []
    groups: dict[str, list[Json]] = {"": listed}
    for command in COMMANDS:
        group, _, name = command.name.rpartition(" ")
        if group not in groups:
            groups[group] = []
            listed.append({"type": GROUP, "name": group, "description": GROUPS[group], "options": groups[group]})
        options = [_option(option) for option in command.options]
        groups[group].append({"type": SUBCOMMAND, "name": name, "description": command.description, "options": options})
    return {
        "type": _CHAT_INPUT,
        "name": NAME,
        "description": GROUPS[""],
        "contexts": [_IN_SERVERS],
        "integration_types": [_INSTALLED_TO_SERVERS],
        "options": listed,
    }


async def register(client: discord.Client) -> None:
    """For all servers at once and never for one, where it would be listed twice. Unchanged, it changes nothing."""
    # A `CommandTree` would want a Python function, with the options as its parameters, for each row of the table.
    await client.http.bulk_upsert_global_commands(cast(int, client.application_id), [cast(Any, _definition())])


def is_current(registered: AppCommand) -> bool:
    """Whether Discord lists the command as this version defines it."""
    return _outline(cast(Json, registered.to_dict())) == _outline(_definition())


def _outline(node: Json) -> list[object]:
    """Discord adds fields of its own, and leaves out those that hold their default."""
    parts = [*(node.get("options") or ()), *(node.get("choices") or ())]
    return [node["name"], node.get("description"), *map(_outline, parts)]


def suggestions(interaction: discord.Interaction) -> list[Choice[str]]:
    command, options = command_of(interaction)
    for option in options:
        if option.get("focused") and (suggest := _SUGGESTERS.get((command, option["name"]))):
            fitting = [text for text in suggest(str(option["value"])) if 0 < len(text) <= CHOICE_LIMIT]
            return [Choice(name=text, value=text) for text in fitting[:MOST_CHOICES]]
    return []


def _option(option: Option) -> Json:
    defined: Json = {
        "type": _TYPES[option.kind],
        "name": option.name,
        "description": option.description,
        "required": option.required,
    }
    if option.choices:
        defined["choices"] = [{"name": text, "value": text} for text in option.choices]
    elif option.suggest:
        defined["autocomplete"] = True
    return defined
