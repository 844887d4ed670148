"""Why some rules cannot be read or played, worded from the facts of the error."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat import Line
from bot.games import RulesError
from bot.games.errors import Problem
from bot.views.cards import rank_plural
from bot.views.messages import Message, Value, comma_separated, either, line, listed
from bot.views.variants import title_of

_MESSAGES = {
    # Translators: {typed} is what the player typed. Names of variants, rules and their values stay as they are.
    Problem.UNKNOWN_VARIANT: Message("There is no variant “{typed}”. Choose from {variants}."),
    Problem.MISSPELT_VARIANT: Message("There is no variant “{typed}”. Did you mean {guess}?"),
    Problem.CASINO_AS_VARIANT: Message("Casino War is played alone against the dealer: use /war casino."),
    Problem.TOO_MANY_WORDS: Message("That is too many rules. Give at most {most} words."),
    Problem.UNKNOWN_RULE: Message("There is no rule “{typed}”. The rules are {rules}."),
    Problem.MISSPELT_RULE: Message("There is no rule “{typed}”. Did you mean {guess}?"),
    Problem.RULE_NOT_TAKEN: Message("{game} has no rule “{typed}”. It takes only {rules}."),
    Problem.VARIANT_AS_RULE: Message("{variant} is a variant, not a house rule. A game takes one variant."),
    Problem.MISSPELT_VARIANT_AS_RULE: Message("There is no rule “{typed}”. Did you mean the variant {guess}?"),
    Problem.MISSING_VALUE: Message("{rule} needs a value, as in {example}. It takes {values}."),
    Problem.WRONG_VALUE: Message("{rule} takes {values}, not “{typed}”."),
    Problem.MISSPELT_VALUE: Message("{rule} takes {values}, not “{typed}”. Did you mean {guess}?"),
    Problem.OUT_OF_RANGE: Message("{rule} takes {values}."),
    Problem.WRONG_TARGET: Message("goal={goal}:N takes a number from 1 to {most}, as in goal={goal}:5."),
    Problem.TOO_MANY_LIVE_PACKS: Message("A live game takes at most {most} packs."),
    Problem.WRONG_SEATS: Message("This game is for 2 to {most} players, not {seats}."),
    Problem.TWO_PLAYER_RULE: Message("{rule} is for 2 players, not {seats}."),
    Problem.RANK_NOT_IN_DECK: Message("{rule} needs {ranks}, and deck={deck} has none."),
    Problem.NEEDS_JOKERS: Message("{rule}=joker needs jokers in the deck. Add the rule jokers."),
    Problem.AUTO_WAR_WITH_RANK_DOWN: Message(
        "auto-war can't go with face-down=rank: a forced war has no tied rank to count."
    ),
    Problem.UNDERDOG_WITH_NONE_DOWN: Message("underdog can't go with face-down=0: it looks at the face-down cards."),
    Problem.LOW_WINS_WITH_UPSET: Message(
        "low-wins can't go with a rule that lets a low card beat a high one: they all do already."
    ),
    Problem.LOW_ACE_WITH_UPSET: Message(
        "ace=low can't go with a rule for beating aces: every card beats them already."
    ),
    Problem.ONE_PASS_WITH_DRAW: Message(
        "goal=one-pass can't go with run-out=draw: everybody runs out at the end of the pass."
    ),
    Problem.STEAL_WITH_GOAL: Message(
        "Steal War can't go with goal={goal}: its piles are there to be won and played again."
    ),
    Problem.STEAL_WITH_PICKUP: Message("Steal War takes no pickup rule: won cards go on a face-up pile."),
    Problem.LONG_CUT: Message("A cut is a word of at most {most} characters."),
    Problem.WRONG_HAND_SIZE: Message("Hand {hand} has {cards} cards. A hand takes 1 to {most}."),
    Problem.NEEDS_PICKS: Message(
        "Tactics needs the players' picks, not hands. To replay a finished game, give its code to warbot verify."
    ),
    Problem.HARD_BOT_SEATS: Message("The hard bot plays two seats only, not {seats}. Use steady or easy."),
    Problem.LIVE_SURRENDER: Message("surrender is only for simulations. At the table you choose when the cards tie."),
    Problem.UNEVEN_BET: Message("A bet is an even number of chips, from 2 up, so that half of it can be surrendered."),
    Problem.NEGATIVE_TIE_BET: Message("A tie bet can't be negative."),
}
_RANK_VALUES = ("2–10", "J", "Q", "K", "A")


def explain(error: RulesError) -> Line:
    if error.problem is None:  # raised by another package
        return (str(error),)
    return _message(error.problem, error.facts).line(**_fields(error.problem, error.facts))


def _message(problem: Problem, facts: Mapping[str, Any]) -> Message:
    match problem, facts:
        case Problem.MISSPELT_RULE, {"variant": _}:
            return Message("{game} has no rule “{typed}”. Did you mean {guess}?")
        case Problem.RULE_NOT_TAKEN, {"variant": "casino"}:
            return Message("{game} has no rule “{typed}”. It takes only packs=N and bonus.")
        case Problem.WRONG_SEATS, {"most": 2}:
            return Message("This game is for 2 players, not {seats}.")
        case Problem.TWO_PLAYER_RULE, {"rule": "underdog"}:
            return Message("The underdog rule is for 2 players, not {seats}.")
    return _MESSAGES[problem]


def _fields(problem: Problem, facts: Mapping[str, Any]) -> dict[str, Value]:
    fields: dict[str, Value] = dict(facts)
    if "variant" in facts:
        fields["game"] = title_of(facts["variant"])
    if "variants" in facts:
        fields["variants"] = comma_separated(facts["variants"])
    if "rules" in facts:
        fields["rules"] = (listed if problem is Problem.RULE_NOT_TAKEN else comma_separated)(facts["rules"])
    if "values" in facts:
        fields["values"] = _values(facts["values"])
    if "rank" in facts:
        fields["ranks"] = rank_plural(facts["rank"])
    if problem is Problem.WRONG_TARGET:
        fields["most"] = str(facts["most"])  # as it is typed, with no mark between the thousands
    return fields


def _values(values: Sequence[str]) -> Line:
    if set(_RANK_VALUES) <= set(values):
        return either([line("a rank (2 to 10, J, Q, K, A)"), *(word for word in values if word not in _RANK_VALUES)])
    least, is_span, most = values[0].partition("–")
    if not is_span:
        return either(values)
    if others := either(values[1:]):
        return line("{least} to {most}, or {word}", least=least, most=most, word=others)
    # Translators: a span of numbers, as in "packs takes 1 to 8".
    return line("{least} to {most}", least=least, most=most)
