"""An example of every problem that rules can have."""

import pytest

from bot.cards import Stack
from bot.games import Rules, RulesError, arrange, deal, find_variant, parse_rules
from bot.games.casino import CasinoRules, deal_hand, parse_casino_rules
from bot.games.engine.rules import Level
from bot.games.errors import Problem
from bot.games.mechanics.tactics.bots import check_level
from tests.games.playing import SECRET

_CALLS = {
    Problem.UNKNOWN_VARIANT: lambda: find_variant("zzz"),
    Problem.MISSPELT_VARIANT: lambda: find_variant("basci"),
    Problem.CASINO_AS_VARIANT: lambda: parse_rules(variant="casino"),
    Problem.TOO_MANY_WORDS: lambda: parse_rules("jokers " * 51),
    Problem.UNKNOWN_RULE: lambda: parse_rules("zzz"),
    Problem.MISSPELT_RULE: lambda: parse_rules("jokres"),
    Problem.RULE_NOT_TAKEN: lambda: parse_casino_rules("zzz"),
    Problem.VARIANT_AS_RULE: lambda: parse_rules("quick"),
    Problem.MISSPELT_VARIANT_AS_RULE: lambda: parse_rules("quikc"),
    Problem.MISSING_VALUE: lambda: parse_rules("face-down"),
    Problem.WRONG_VALUE: lambda: parse_rules("packs=99"),
    Problem.MISSPELT_VALUE: lambda: parse_rules("ace=hihg"),
    Problem.OUT_OF_RANGE: lambda: deal(Rules(deck=40), 2, SECRET),
    Problem.WRONG_TARGET: lambda: parse_rules("goal=wars:0"),
    Problem.TOO_MANY_LIVE_PACKS: lambda: parse_rules("packs=3", live=True),
    Problem.WRONG_SEATS: lambda: parse_rules(variant="steal", seats=5),
    Problem.TWO_PLAYER_RULE: lambda: parse_rules("underdog=6", seats=3),
    Problem.RANK_NOT_IN_DECK: lambda: parse_rules("deck=36 auto-war=2"),
    Problem.NEEDS_JOKERS: lambda: parse_rules("auto-war=joker"),
    Problem.AUTO_WAR_WITH_RANK_DOWN: lambda: parse_rules("auto-war=2 face-down=rank"),
    Problem.UNDERDOG_WITH_NONE_DOWN: lambda: parse_rules("underdog=6 face-down=0"),
    Problem.LOW_WINS_WITH_UPSET: lambda: parse_rules("low-wins low-beats-ace"),
    Problem.LOW_ACE_WITH_UPSET: lambda: parse_rules("ace=low low-beats-ace"),
    Problem.ONE_PASS_WITH_DRAW: lambda: parse_rules("goal=one-pass run-out=draw"),
    Problem.STEAL_WITH_GOAL: lambda: parse_rules("goal=shed", "steal"),
    Problem.STEAL_WITH_PICKUP: lambda: parse_rules("pickup=seat-order", "steal"),
    Problem.LONG_CUT: lambda: deal(Rules(), 2, SECRET, "x" * 33),
    Problem.WRONG_HAND_SIZE: lambda: arrange(Rules(), [Stack.parse("AS"), Stack()]),
    Problem.NEEDS_PICKS: lambda: arrange(parse_rules(variant="tactics"), [Stack.parse("AS")] * 2),
    Problem.HARD_BOT_SEATS: lambda: check_level(Level.HARD, 3),
    Problem.LIVE_SURRENDER: lambda: parse_casino_rules("surrender", live=True),
    Problem.UNEVEN_BET: lambda: deal_hand(CasinoRules(), 3, 0, SECRET),
    Problem.NEGATIVE_TIE_BET: lambda: deal_hand(CasinoRules(), 2, -1, SECRET),
}


def example_of(problem):
    """A real error that has that problem."""
    with pytest.raises(RulesError) as caught:
        _CALLS[problem]()
    return caught.value
