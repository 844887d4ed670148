"""The rules of War, as pure functions of a `Game`: no I/O, no clock and no global random state.

Seats count from 0. Casino War is in `bot.games.casino`.
"""

from bot.games.analysis.odds import Odds, odds
from bot.games.analysis.simulation import Length, estimate_length
from bot.games.engine.battle import Battle, Play, Steal
from bot.games.engine.game import LIVE_BATTLE_LIMIT, Game, Offer, Outcome, Phase, Pile, Reason, Skipped, TopChoice
from bot.games.engine.history import Sample
from bot.games.engine.rules import Ace, Fighters, Goal, Jokers, Pickup, Rules, RunOut
from bot.games.engine.shuffle import SECRET_BYTES, commitment
from bot.games.errors import CodeError, IllegalMove, RulesError, TooLong
from bot.games.mechanics.steal import choose, offer, set_top, standing_choice, top_options
from bot.games.mechanics.tactics import pick, tactics_view
from bot.games.moves import autoplay, declare, flip, forfeit, play_out, to_next_war
from bot.games.notation.completion import suggest_rules
from bot.games.notation.house_rules import parse_rules, rule_words
from bot.games.notation.variants import VARIANTS, Variant, find_variant, split_variant
from bot.games.notation.verify_codes import verify, verify_code
from bot.games.playable import seat_range
from bot.games.start import MAX_CUT, arrange, deal

__all__ = [
    "LIVE_BATTLE_LIMIT",
    "MAX_CUT",
    "SECRET_BYTES",
    "VARIANTS",
    "Ace",
    "Battle",
    "CodeError",
    "Fighters",
    "Game",
    "Goal",
    "IllegalMove",
    "Jokers",
    "Length",
    "Odds",
    "Offer",
    "Outcome",
    "Phase",
    "Pickup",
    "Pile",
    "Play",
    "Reason",
    "Rules",
    "RulesError",
    "RunOut",
    "Sample",
    "Skipped",
    "Steal",
    "TooLong",
    "TopChoice",
    "Variant",
    "arrange",
    "autoplay",
    "choose",
    "commitment",
    "deal",
    "declare",
    "estimate_length",
    "find_variant",
    "flip",
    "forfeit",
    "odds",
    "offer",
    "parse_rules",
    "pick",
    "play_out",
    "rule_words",
    "seat_range",
    "set_top",
    "split_variant",
    "standing_choice",
    "suggest_rules",
    "tactics_view",
    "to_next_war",
    "top_options",
    "verify",
    "verify_code",
]
