"""Short ways to set a game up and move it on."""

from bot.cards import Stack
from bot.games import Phase, arrange, autoplay, declare, flip, parse_rules
from bot.games.engine.shuffle import secret_from

SECRET = secret_from(0)


def hands(*cards, rules="", variant="classic"):
    return arrange(parse_rules(rules, variant), [Stack.parse(hand) for hand in cards])


def fight(game):
    """Everybody declares, for one round."""
    for seat in game.waiting_for:
        game = declare(game, seat)
    return game


def step(game):
    """The smallest move that the autopilot can make."""
    return flip(game) if game.phase is Phase.BETWEEN else autoplay(game, game.waiting_for[0])


def battle(game):
    """One whole battle, on autopilot."""
    game = flip(game)
    while game.waiting_for:
        game = step(game)
    return game


def shown(cards):
    return " ".join("?" if card is None else str(card) for card in cards)
