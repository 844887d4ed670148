"""`/war help`: how to start, and what each command does."""

from collections.abc import Iterable, Iterator

from bot.chat import COMMANDS, Code, Command, Line, Option, OptionKind, View
from bot.views.language import catalogue
from bot.views.messages import BLANK, Message, comma_separated, either, line, text

_BY_NAME = {command.name: command for command in COMMANDS}
_ADMIN_COMMANDS = [command for command in COMMANDS if command.name.startswith("admin ")]
_GROUPS = {
    Message("*More ways to play*"): ("table", "tournament", "casino"),
    Message("*In a game*"): ("show", "status", "rules", "odds", "verify"),
    Message("*Records*"): ("stats", "leaderboard", "privacy"),
}
_ALSO_BUTTONS = ("accept", "decline", "flip", "declare", "forfeit")


def usage(command: Command) -> Code:
    return Code(" ".join(["/war", command.name, *map(_placeholder, command.options)]))


def _placeholder(option: Option) -> str:
    word = f"@{option.name}" if option.kind is OptionKind.MEMBER else option.name
    return word if option.required else f"[{word}]"


def overview(*, for_admin: bool) -> View:
    lines = [
        line("`/war challenge` invites anyone, or whoever you name. `/war solo` plays me."),
        line("Press *Flip*: everyone turns a card, and the highest takes them."),
        line("At a tie, press *I declare war!* The winner of the war takes the lot."),
        BLANK,
        line("🧠 To choose your cards, try Tactics: `/war solo tactics`. `/war daily` is today's deal of it."),
    ]
    for heading, names in _GROUPS.items():
        lines += [BLANK, heading.line(), *(_described(Code(f"/war {name}"), _BY_NAME[name]) for name in names)]
    lines += [BLANK, line("*In place of a button*: {commands}", commands=_named(_ALSO_BUTTONS))]
    if for_admin:
        lines.append(line("*For admins*: {commands}", commands=_named(command.name for command in _ADMIN_COMMANDS)))
    return View(
        title=text("🃏 How to play War"),
        lines=tuple(lines),
        small_print=(line("More: `/war help variants`, `/war help rules`, or `/war help` and a command."),),
    )


def admin_commands() -> View:
    return View(
        title=text("🛠️ Commands for admins"),
        lines=tuple(_described(usage(command), command) for command in _ADMIN_COMMANDS),
    )


def one_command(command: Command) -> View:
    return View(lines=(_described(usage(command), command), *_options(command)))


def _options(command: Command) -> Iterator[Line]:
    for option in command.options:
        yield ("• ", *_described(Code(option.name), option))
        if option.choices:
            yield line("Choose from {choices}.", choices=either(map(Code, option.choices)))


def _described(name: Code, entry: Command | Option) -> Line:
    return (name, " · ", catalogue().gettext(entry.description))


def _named(commands: Iterable[str]) -> Line:
    return comma_separated(Code(f"/war {name}") for name in commands)
