"""The command table as Discord's one slash command, and its autocompletion."""

from adapters.discord.interaction import GROUP, SUBCOMMAND, Interaction
from adapters.discord.layout import Json
from bot.chat import COMMANDS, GROUPS, Option, OptionKind

NAME = "war"
MOST_CHOICES, CHOICE_LIMIT = 25, 100

_CHAT_INPUT, _IN_SERVERS, _INSTALLED_TO_SERVERS = 1, 0, 0
_TYPES = {OptionKind.WORD: 3, OptionKind.TEXT: 3, OptionKind.NUMBER: 4, OptionKind.MEMBER: 6}
_SUGGESTERS = {
    (command.name, option.name): option.suggest for command in COMMANDS for option in command.options if option.suggest
}


def definition() -> Json:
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


def suggestions(interaction: Interaction) -> list[Json]:
    command, options = interaction.command()
    for option in options:
        if option.focused and (suggest := _SUGGESTERS.get((command, option.name))):
            fitting = [text for text in suggest(str(option.value)) if 0 < len(text) <= CHOICE_LIMIT]
            return [_choice(text) for text in fitting[:MOST_CHOICES]]
    return []


def _option(option: Option) -> Json:
    defined: Json = {
        "type": _TYPES[option.kind],
        "name": option.name,
        "description": option.description,
        "required": option.required,
    }
    if option.choices:
        defined["choices"] = [_choice(text) for text in option.choices]
    elif option.suggest:
        defined["autocomplete"] = True
    return defined


def _choice(text: str) -> Json:
    return {"name": text, "value": text}
