"""Tactics: War in which you choose your card, for prizes worth points. It is GOPS, with ties played as wars."""

from bot.games.mechanics.tactics.mechanic import Tactics, pick, tactics_view
from bot.games.mechanics.tactics.view import TacticsBattle, TacticsView, value_of

__all__ = ["Tactics", "TacticsBattle", "TacticsView", "pick", "tactics_view", "value_of"]
