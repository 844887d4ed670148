"""`/war help` and `/war rules`."""

from collections.abc import Sequence

from bot.chat import COMMANDS, Code, Command, Option, OptionKind, View
from bot.games import VARIANTS, Rules
from bot.games.casino import CasinoRules
from bot.views.rules import explain, explain_casino
from bot.views.text import BLANK, line


def usage(command: Command) -> Code:
    return Code(" ".join(["/war", command.name, *map(_placeholder, command.options)]))


def _placeholder(option: Option) -> str:
    word = f"@{option.name}" if option.kind is OptionKind.MEMBER else option.name
    return word if option.required else f"[{word}]"


def commands() -> View:
    return View(
        title="🃏 How to play War",
        lines=(
            line("Both turn a card, and the higher takes the pair. At a tie, everyone calls *I declare war!*"),
            line("Challenge somebody, then just press the buttons."),
            BLANK,
            *(line("{} · {}", usage(command), command.description) for command in COMMANDS),
        ),
    )


def rules(variant: str, in_force: Rules) -> View:
    named = VARIANTS[variant]
    return _explained(named.title + ("" if in_force == named.rules else ", as played here"), explain(in_force))


def casino_rules(in_force: CasinoRules) -> View:
    return _explained(VARIANTS["casino"].title, explain_casino(in_force))


def _explained(title: str, sentences: Sequence[str]) -> View:
    return View(
        title=f"📜 {title}",
        lines=tuple((f"• {sentence}",) for sentence in sentences),
        small_print=(
            line("Variants: {}.", ", ".join(VARIANTS)),
            line("House rules go on top, as in `jokers face-down=1`."),
        ),
    )
