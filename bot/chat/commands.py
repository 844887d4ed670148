"""The one table of commands, behind Discord's registration, the text parser and `/war help`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from bot.chat.settings import SETTINGS
from bot.chat.topics import LISTS, RULES_TOPICS, complete
from bot.chat.translation import translatable
from bot.games import suggest_rules
from bot.games.notation.variants import PLAYABLE_VARIANTS


class OptionKind(Enum):
    MEMBER = auto()
    NUMBER = auto()
    WORD = auto()
    TEXT = auto()  # takes every typed word that no other option does


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    description: str
    kind: OptionKind
    required: bool = False
    choices: Sequence[str] = ()
    suggest: Callable[[str], Sequence[str]] | None = None  # completions for what is typed so far
    choice_hints: Mapping[str, str] = field(default_factory=dict)  # a few words to show beside a choice


@dataclass(frozen=True, slots=True)
class Command:
    name: str  # the words after /war; the first of two is one of `GROUPS`
    description: str
    options: Sequence[Option] = ()


LEADERBOARDS = ("wins", "wars", "streak", "chips", "titles", "rating", "daily")
PERIODS = ("all", "month")
PRIVACY_ACTIONS = ("show", "forget", "quiet", "mute", "unmute")


VARIANT_HINTS = {
    "classic": translatable("win every card; long"),
    "basic": translatable("one card down in a war"),
    "quick": translatable("first to three wars"),
    "drunkard": translatable("a six beats an ace"),
    "tod-und-leben": translatable("once through 32 cards"),
    "razboi": translatable("the tied rank sets the war"),
    "peace": translatable("the lowest card wins"),
    "steal": translatable("steal a rival's pile"),
    "tactics": translatable("choose your card; takes skill"),
}
VARIANT = Option(
    "variant",
    "Which kind of War to play",
    OptionKind.WORD,
    choices=tuple(PLAYABLE_VARIANTS),
    choice_hints=VARIANT_HINTS,
)
_RULES = Option("rules", "House rules, such as: jokers face-down=1", OptionKind.TEXT, suggest=suggest_rules)


def _suggest_help_topics(typed: str) -> Sequence[str]:
    return complete([*LISTS, *(command.name for command in COMMANDS), *RULES_TOPICS], typed)


# Offered on a member, by its name. The member is the command's first option.
MEMBER_COMMANDS: Mapping[str, str] = {"Challenge to War": "challenge"}

GROUPS: Mapping[str, str] = {
    "": translatable("Play the card game War"),
    "admin": translatable("Settings and controls for admins"),
}

COMMANDS: Sequence[Command] = (
    Command(
        "challenge",
        "Invite a member, or anyone, to a game",
        (Option("opponent", "Whom to challenge; anyone if left out", OptionKind.MEMBER), VARIANT, _RULES),
    ),
    Command(
        "accept",
        "Accept your newest invitation",
        (Option("cut", "Any word of up to 32 characters, mixed into the shuffle", OptionKind.TEXT),),
    ),
    Command("decline", "Decline your newest invitation"),
    Command("solo", "Play against the bot", (VARIANT, _RULES)),
    Command("daily", "Play today's deal of Tactics, the same for everyone here"),
    Command("table", "Open a table for 2 to 8 players", (VARIANT, _RULES)),
    Command(
        "tournament",
        "Open a knockout for 3 to 32 players",
        (VARIANT, _RULES, Option("starts", "When it starts by itself, such as 30m or 2h", OptionKind.WORD)),
    ),
    Command(
        "casino",
        "Play Casino War for play chips",
        (
            Option("bet", "An even number of chips", OptionKind.NUMBER, required=True),
            Option("tie", "A side bet that the first two cards tie; it pays 10 to 1", OptionKind.NUMBER),
            Option("rules", "House rules: bonus, and packs=1 to 8", OptionKind.TEXT),
        ),
    ),
    Command("flip", "Play one battle"),
    Command("declare", "Declare war at a tie"),
    Command("forfeit", "Give up your game, at once"),
    Command("show", "Bring your board to the bottom of the channel"),
    Command("status", "Read where your game stands, in plain sentences"),
    Command("odds", "See each player's chance of winning from here"),
    Command(
        "verify",
        "Check that a game was dealt fairly",
        (Option("game", "The game's id, from its small print; your own if left out", OptionKind.WORD),),
    ),
    Command(
        "stats", "See a member's record", (Option("member", "Whose record; yours if left out", OptionKind.MEMBER),)
    ),
    Command(
        "leaderboard",
        "See the top ten",
        (
            Option("by", "What to rank by; wins if left out", OptionKind.WORD, choices=LEADERBOARDS),
            Option("period", "All time, or this month's wins or wars", OptionKind.WORD, choices=PERIODS),
        ),
    ),
    Command(
        "rules",
        "Read the rules of your game, a variant or a house rule",
        (Option("variant", "A variant or a house rule", OptionKind.WORD, suggest=partial(complete, RULES_TOPICS)),),
    ),
    Command(
        "privacy",
        "See or delete what is stored about you, or stop nudges and challenges",
        (Option("action", "What to do; show if left out", OptionKind.WORD, choices=PRIVACY_ACTIONS),),
    ),
    Command(
        "help",
        "Learn how to play, or what a command does",
        (Option("topic", "A command, variant or house rule", OptionKind.WORD, suggest=_suggest_help_topics),),
    ),
    Command("admin settings", "See the settings"),
    Command(
        "admin set",
        "Change a setting",
        (
            Option("name", "Which setting", OptionKind.WORD, required=True, choices=tuple(SETTINGS)),
            Option("value", "Its new value, or: default", OptionKind.TEXT, required=True),
        ),
    ),
    Command(
        "admin end",
        "Stop a member's game or take them out of the tournament, or stop the tournament",
        (Option("member", "Whose game to stop; the tournament if left out", OptionKind.MEMBER),),
    ),
    Command(
        "admin remove",
        "Clear one member's records, after a confirmation",
        (Option("member", "A member or an id; leave out to list the leaders' ids", OptionKind.MEMBER),),
    ),
    Command(
        "admin ban",
        "Stop a member from playing, and hide them from the leaderboards",
        (Option("member", "A member or an id", OptionKind.MEMBER, required=True),),
    ),
    Command("admin unban", "Lift a ban", (Option("member", "A member or an id", OptionKind.MEMBER, required=True),)),
    Command("admin reset", "Clear all records, after a confirmation"),
)
