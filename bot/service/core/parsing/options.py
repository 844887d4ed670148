"""Tells a command's options apart in free text, in whatever order they come."""

import re
from collections.abc import Callable, Mapping

from bot.chat import Code, Command, Invocation, OptionKind
from bot.chat.settings import SETTINGS
from bot.chat.topics import RULE_NAMES, RULES_TOPICS
from bot.games import split_variant
from bot.games.notation.rule_values import find_name
from bot.games.notation.spelling import nearest
from bot.service.core.parsing.checking import command_named
from bot.service.core.parsing.command import command_at_start
from bot.service.core.parsing.vocabulary import ANYONE, CHOICE_SYNONYMS, FILLER, RANKING_FILLER, THE_BOT, key
from bot.views.help import usage
from bot.views.refusals import Cause, Refusal, ambiguous, quoted, suggestion, unknown_choice

Options = dict[str, str]

_PUNCTUATION = ",.!?:;\"'“”‘’()"
_NUMERAL = re.compile(r"[-+−]?[\d.,]*\d\.?")
_MEMBER_ID = re.compile(r"[0-9A-Z]{9,}")
_BEFORE_A_TIME = ("in", "after", "start", "starts", "starting")
_CHOICES = {word: choice for choice, words in CHOICE_SYNONYMS.items() for word in words}
_SETTING_NAMES = {name: re.compile(rf"(?i){name.replace('-', '[-_ ]?')}(?: ?[=:] ?| to | |$)") for name in SETTINGS}


def read_options(name: str, members: list[str], words: list[str]) -> Invocation:
    command = command_named(name)
    takes_members = [option.name for option in command.options if option.kind is OptionKind.MEMBER]
    if len(members) > len(takes_members):
        raise Refusal(Cause.EXTRA_MENTION, usage=usage(command))
    if plain := takes_members and [word for word in words if word.startswith("@") and key(word) not in ANYONE]:
        raise Refusal(Cause.PLAIN_MENTION, typed=quoted(plain[0]))
    named = dict(zip(takes_members, members, strict=False))
    words = _without_labels(command, words)
    if name == "challenge":
        return _challenge(named, words)
    read = _member if takes_members and not named else _READERS.get(name, _nothing)
    return Invocation(name, named | read(command, words))


def _without_labels(command: Command, words: list[str]) -> list[str]:
    """People write `variant: quick` as Discord shows it. Only a number needs its label."""
    labels = "|".join(option.name for option in command.options if option.kind is not OptionKind.NUMBER)
    return re.sub(rf"(?i)(?<!\S)(?:{labels}) ?[=:]", " ", " ".join(words)).split() if labels else words


def _meaningful(words: list[str], filler: frozenset[str] = FILLER) -> list[str]:
    return [word.strip(_PUNCTUATION) for word in words if key(word) and key(word) not in filler]


def _nothing(command: Command, words: list[str]) -> Options:
    if extra := _meaningful(words):
        raise Refusal(Cause.EXTRA_WORDS, typed=quoted(" ".join(extra)), usage=usage(command))
    return {}


# Games


def _challenge(named: Options, words: list[str]) -> Invocation:
    """It is open only when nothing in it could be a name."""
    anyone = [word for word in words if key(word) in ANYONE]
    variant, rest = _variant_and_rest([word for word in words if word not in anyone])
    bot = [word for word in rest if key(word) in THE_BOT]
    rules = [word for word in rest if word not in bot]
    opponents = {"/war challenge @opponent": named, "/war challenge": anyone, "/war solo": bot}
    if len(meant := [Code(command) for command, asked in opponents.items() if asked]) > 1:
        raise ambiguous(*meant[:2])
    if not meant and (unknown := [word for word in rules if "=" not in word and not find_name(word, RULE_NAMES)]):
        raise _bare_name(unknown[0], RULES_TOPICS)
    return Invocation("solo" if bot else "challenge", {**named, "variant": variant, "rules": " ".join(rules)})


def _solo(_: Command, words: list[str]) -> Options:
    variant, rest = _variant_and_rest(words)
    return {"variant": variant, "rules": " ".join(word for word in rest if key(word) not in THE_BOT)}


def _table(_: Command, words: list[str]) -> Options:
    variant, rest = _variant_and_rest([word for word in words if key(word) not in ANYONE])
    return {"variant": variant, "rules": " ".join(rest)}


def _tournament(command: Command, words: list[str]) -> Options:
    """What is nothing like a rule is taken for the start, so that "tomorrow" gets the forms of a time."""
    text = re.sub(r"(?i)\bhalf an hour\b", "30m", " ".join(words))
    options = _table(command, re.sub(r"(?i)\ban? (?=minute|hour|day)", "1 ", text).split())
    rest = [word for word in options["rules"].split() if key(word) not in _BEFORE_A_TIME]
    rules = [word for word in rest if "=" in word or nearest(word, RULES_TOPICS, 0.75)]
    return options | {"rules": " ".join(rules), "starts": " ".join(word for word in rest if word not in rules)}


def _variant_and_rest(words: list[str]) -> tuple[str, list[str]]:
    """A variant is only ever found by its name, never by a word that looks like it."""
    variant, rest = split_variant(" ".join(words))
    other, _ = split_variant(rest)
    if variant and other and other is not variant:
        raise ambiguous(Code(variant.name), Code(other.name))
    rest = re.sub(r"(?i)\b(?:no|without) (jokers)\b", r"\1=off", rest)
    return variant.name if variant else "", _meaningful(rest.split(), FILLER | {"house", "rules"})


def _casino(command: Command, words: list[str]) -> Options:
    """Numbers with no label go in the order of the options."""
    label = re.compile(r"(?i)(?<!\S)(bet|tie)(?: ?[=:] ?| (?=\d))(\S+)")
    text = " ".join(words)
    options = {name.lower(): value for name, value in label.findall(text)}
    rest = [word for word in label.sub("", text).split() if key(word) not in {*FILLER, "chips"}]
    for option in command.options:
        if option.kind is OptionKind.NUMBER and option.name not in options:
            value = next(filter(_NUMERAL.fullmatch, rest), rest[0] if rest and option.required else "")
            if value:
                rest.remove(value)
            options[option.name] = value
    return options | {"rules": " ".join(rest)}


def _cut(_: Command, words: list[str]) -> Options:
    """Any one word will do, even one that is filler elsewhere."""
    return {"cut": " ".join(words) if len(words) == 1 or _meaningful(words) else ""}


# Questions


def _game_id(_: Command, words: list[str]) -> Options:
    return {"game": " ".join(_meaningful(words, FILLER | {"last", "id"}))}


def _subject(words: list[str]) -> str:
    subject = " ".join(_meaningful(words, FILLER - {"war", "challenge", "up"} | {"i", "do", "does", "work", "house"}))
    return "" if key(subject) == "war" else subject


def _help_topic(_: Command, words: list[str]) -> Options:
    topic = _subject(words)
    found = command_at_start(topic.split())
    if found and not found[1] and key(topic) not in map(key, (*RULE_NAMES, "admin")):
        topic = "forfeit" if found[0] in ("quit", "cancel") else found[0]
    return {"topic": topic}


def _choices(command: Command, words: list[str]) -> Options:
    options: Options = {}
    for word in words:
        choice = _CHOICES.get(key(word), key(word))
        if option := next((option for option in command.options if choice in option.choices), None):
            if options.setdefault(option.name, choice) != choice:
                raise ambiguous(*(Code(f"/war {command.name} {one}") for one in (options[option.name], choice)))
        elif _meaningful([word], FILLER | RANKING_FILLER):
            raise unknown_choice(word.lower(), [choice for option in command.options for choice in option.choices])
    return options


# Members and settings


def _member(command: Command, words: list[str]) -> Options:
    """For a command whose member was not mentioned."""
    if not command.name.startswith("admin"):
        words = _meaningful(words)
    elif command.name == "admin end":  # with nothing else, it stops the tournament
        words = _meaningful(words, frozenset({"the", "tournament", "please"}))
    elif len(words) == 1 and (command.name != "admin ban" or _MEMBER_ID.fullmatch(words[0])):
        return {"member": words[0]}  # only a ban would not notice an id that is nobody's
    if words:
        raise _bare_name(" ".join(words), ())
    return {}


def _bare_name(typed: str, known: tuple[str, ...]) -> Refusal:
    return Refusal(Cause.BARE_NAME, typed=quoted(typed), suggestion=suggestion(typed.lower(), known))


def _setting(_: Command, words: list[str]) -> Options:
    text = " ".join(words)
    for name, pattern in _SETTING_NAMES.items():
        if found := pattern.match(text):
            return {"name": name, "value": text[found.end() :]}
    name, _space, value = text.partition(" ")
    return {"name": name, "value": value}


_READERS: Mapping[str, Callable[[Command, list[str]], Options]] = {
    "accept": _cut,
    "solo": _solo,
    "table": _table,
    "tournament": _tournament,
    "casino": _casino,
    "verify": _game_id,
    "leaderboard": _choices,
    "rules": lambda _, words: {"variant": _subject(words)},
    "privacy": _choices,
    "help": _help_topic,
    "admin set": _setting,
}
