"""`/war rules`, and the lists of variants and house rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.chat import Code, Line, View
from bot.games import VARIANTS, Rules
from bot.games.casino import CasinoRules
from bot.games.notation.house_rules import HOUSE_RULES
from bot.games.notation.tactics_rules import TACTICS_RULES
from bot.views.messages import BLANK, Message, comma_separated, line, text
from bot.views.rules import explain, explain_casino
from bot.views.variants import summary_of, title_of


class _HouseRule(NamedTuple):
    example: str
    summary: Message
    details: Message


HOUSE_RULE_WORDS = {
    "face-down": _HouseRule(
        "face-down=1",
        # Translators: each house rule has a summary, for a list, and its details. Words in backticks stay as they are.
        Message("How many cards go face down in a war"),
        Message("It takes 0 to 9, and Classic War has 3. With `rank`, you lay as many cards as the tied rank."),
    ),
    "run-out": _HouseRule(
        "run-out=lose",
        Message("What happens if you run short in a war"),
        Message(
            "With `last-card`, as in Classic War, your last card stands for the whole war. With `lose`, you lose it. "
            "With `shorten`, everyone lays only as many as you can. With `draw`, a game for two is drawn."
        ),
    ),
    "pickup": _HouseRule(
        "pickup=winner-first",
        Message("The order in which won cards go under your stack"),
        Message(
            "It takes `shuffled`, as in Classic War, `winner-first`, `seat-order` or `high-first`. "
            "A fixed order can make a game repeat itself, and then it's a draw."
        ),
    ),
    "deck": _HouseRule(
        "deck=36",
        Message("Play with fewer cards"),
        Message("`52` is the whole pack. `36` has sixes and up, `32` sevens and up, and `24` nines and up."),
    ),
    "packs": _HouseRule(
        "packs=2",
        Message("How many packs are shuffled together"),
        Message("It takes 1 or 2, or up to 8 in Casino War. A table of five or more gets 2 unless you say otherwise."),
    ),
    "jokers": _HouseRule(
        "jokers",
        Message("Add jokers, which rank highest"),
        Message("Each pack gets two jokers, above the ace. In a game for two, `jokers=split` shares them out evenly."),
    ),
    "ace": _HouseRule(
        "ace=low",
        Message("Whether aces are high or low"),
        Message("With `high`, as in Classic War, an ace beats a king. With `low`, it is the lowest card."),
    ),
    "fighters": _HouseRule(
        "fighters=tied",
        Message("Who fights a war at a table"),
        Message(
            "With `all`, everyone still in fights. With `tied`, only those who tied do, "
            "and a table of five or more plays so unless you say otherwise."
        ),
    ),
    "goal": _HouseRule(
        "goal=wars:5",
        Message("How the game is won"),
        Message(
            "With `all-cards`, take every card. With `wars:5` or `battles:25`, be the first to win that many; "
            "choose your own number. With `one-pass`, have most cards after going once through the deck. "
            "With `shed`, be the first out of cards."
        ),
    ),
    "low-beats-ace": _HouseRule(
        "low-beats-ace",
        Message("The lowest card beats an ace"),
        Message("That is a two, or the lowest rank of a shorter deck. It still loses to every other card."),
    ),
    "low-wins": _HouseRule(
        "low-wins",
        Message("The lowest card wins"),
        Message("It holds in every battle and every war, so a tie for lowest is what starts a war."),
    ),
    "threes-beat-faces": _HouseRule(
        "threes-beat-faces",
        Message("Threes beat jacks, queens and kings"),
        Message("Against any other card, a three is just a three."),
    ),
    "fours-beat-aces": _HouseRule(
        "fours-beat-aces", Message("Fours beat aces"), Message("Against any other card, a four is just a four.")
    ),
    "auto-war": _HouseRule(
        "auto-war=2",
        Message("One rank always starts a war"),
        Message(
            "Name a rank (2 to 10, J, Q, K, A) or `joker`. "
            "When it is turned at the start of a battle, everyone goes to war, with or without a tie."
        ),
    ),
    "underdog": _HouseRule(
        "underdog=6",
        Message("One rank, face down, turns a lost war"),
        Message(
            "Name a rank (2 to 10, J, Q, K, A). The loser of a war wins it instead if they alone laid that rank "
            "face down. It is for two players."
        ),
    ),
    "cards": _HouseRule(
        "tactics cards=13",
        Message("How many cards each player holds"),
        Message("Tactics takes 3 to 13, and has 7 unless you say otherwise. There are as many prizes as cards."),
    ),
    "ties": _HouseRule(
        "tactics ties=discard",
        Message("What becomes of a tied prize"),
        Message("In Tactics, `war` adds it to the next prize, as is usual. With `discard`, nobody gets it."),
    ),
    "bot": _HouseRule(
        "tactics bot=easy",
        Message("How well I play"),
        Message(
            "In Tactics against me, `easy` picks at random, `steady` picks the card equal to the prize, "
            "and `hard` thinks. I play `hard` unless you say otherwise."
        ),
    ),
    "bonus": _HouseRule(
        "bonus",
        Message("A second tie pays double"),
        Message("In Casino War, going to war and tying again wins two bets in place of one."),
    ),
}
_CASINO_RULES = ("bonus",)


def variant_list() -> View:
    return View(
        title=text("📜 Variants"),
        lines=tuple((Code(name), " · ", summary_of(name)) for name in VARIANTS),
        small_print=(line("`/war solo peace` plays one, and `/war rules peace` explains it."),),
    )


def house_rule_list() -> View:
    return View(
        title=text("📜 House rules"),
        lines=(
            line("Add any to a game, as in `/war solo jokers face-down=1`."),
            BLANK,
            *_summaries(HOUSE_RULES),
            BLANK,
            line("*Only in {variant}*", variant=title_of("tactics")),
            *_summaries(TACTICS_RULES),
            BLANK,
            line("*Only in {variant}*", variant=title_of("casino")),
            *_summaries(_CASINO_RULES),
        ),
        small_print=(line("`/war rules jokers` explains one. Games with house rules are unranked."),),
    )


def _summaries(names: Iterable[str]) -> list[Line]:
    return [(Code(name), " · ", HOUSE_RULE_WORDS[name].summary.text()) for name in names]


def house_rule(name: str) -> View:
    example, summary, details = HOUSE_RULE_WORDS[name]
    command = "casino 10" if name in _CASINO_RULES else "solo"
    return View(
        title=f"📜 {name} · {summary.text()}",
        lines=(details.line(), line("Try it: {command}", command=Code(f"/war {command} {example}"))),
        small_print=(line("`/war help rules` lists the house rules."),),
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
