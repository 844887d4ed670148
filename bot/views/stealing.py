"""Where the service finds Steal War's private messages."""

from bot.views.mechanics.stealing import card_in_hand, choice_word, top_card_menu, top_card_set

__all__ = ["card_in_hand", "choice_word", "top_card_menu", "top_card_set"]
