"""Steal War: won cards lie on a face-up pile, which a rival's matching card may take."""

from bot.games.mechanics.steal.mechanic import StealWar, choose, offer
from bot.games.mechanics.steal.top_card import set_top, standing_choice, top_options

__all__ = ["StealWar", "choose", "offer", "set_top", "standing_choice", "top_options"]
