"""`/war help` and `/war rules`."""

from collections.abc import Sequence

from bot.chat import COMMANDS, Code, Command, Option, OptionKind, View
from bot.games import VARIANTS, Rules
from bot.games.casino import CasinoRules
from bot.views.language import catalogue
from bot.views.messages import BLANK, comma_separated, line, text
from bot.views.rules import explain, explain_casino
from bot.views.variants import title_of


def usage(command: Command) -> Code:
    return Code(" ".join(["/war", command.name, *map(_placeholder, command.options)]))


def _placeholder(option: Option) -> str:
    word = f"@{option.name}" if option.kind is OptionKind.MEMBER else option.name
    return word if option.required else f"[{word}]"


def commands() -> View:
    return View(
        title=text("🃏 How to play War"),
        lines=(
            line("Both turn a card, and the higher takes the pair. At a tie, everyone calls *I declare war!*"),
            line("Challenge somebody, then just press the buttons."),
            BLANK,
            *((usage(command), " · ", catalogue().gettext(command.description)) for command in COMMANDS),
        ),
    )


def rules(variant: str, in_force: Rules) -> View:
    title = title_of(variant)
    if in_force != VARIANTS[variant].rules:
        title = text("{variant}, as played here", variant=title)
    return _explained(title, explain(in_force))


def casino_rules(in_force: CasinoRules) -> View:
    return _explained(title_of("casino"), explain_casino(in_force))


def _explained(title: str, sentences: Sequence[str]) -> View:
    return View(
        title=f"📜 {title}",
        lines=tuple((f"• {sentence}",) for sentence in sentences),
        small_print=(
            line("Variants: {variants}.", variants=comma_separated(VARIANTS)),
            line("House rules go on top, as in `jokers face-down=1`."),
        ),
    )
