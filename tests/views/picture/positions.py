"""Games brought to the positions that a picture has to show."""

from random import Random

from bot.cards import Stack
from bot.games import Phase, arrange, autoplay, deal, flip, parse_rules, to_next_war
from bot.records import Player, Tournament
from bot.service.play.tournaments import draw_bracket

NAMES = ("Alice", "Bob", "Carol", "Наташа", "田中", "Maximilian-Alexander", "Łukasz", "Eve")
SPARE = " 2C 3D 4H 5S 6C 8D"
TABLES = [  # seats, house rules and variant
    (2, "", "classic"),
    (2, "", "razboi"),
    (2, "", "tod-und-leben"),
    (2, "", "steal"),
    (2, "underdog=6 jokers=split face-down=9", "classic"),
    (3, "goal=shed", "drunkard"),
    (4, "", "steal"),
    (5, "auto-war=2 face-down=0", "quick"),
    (6, "", "basic"),
    (7, "packs=2", "razboi"),
    (8, "packs=2 jokers", "classic"),
    (8, "packs=2 fighters=tied", "peace"),
]


def hands(*cards, rules="", variant="classic"):
    """A game from given hands, after its first flip."""
    return flip(arrange(parse_rules(rules, variant), [Stack.parse(hand) for hand in cards]))


def dealt(seats=2, rules="", variant="classic", seed=0):
    return deal(parse_rules(rules, variant), seats, bytes([seed]) * 16)


def fought(game):
    """After everybody has declared once."""
    for seat in game.waiting_for:
        game = autoplay(game, seat)
    return game


def stops(game, advance=to_next_war):
    """The game at each moment that a board would show."""
    yield game
    while game.phase is not Phase.OVER:
        game = autoplay(game, game.waiting_for[0]) if game.waiting_for else advance(game)
        yield game


def tie():
    return hands("7D 3C 10H JS KC" + SPARE, "7S AS 2D QD 9H" + SPARE)


def double_tie():
    return fought(hands("7D 3C 10H JS KC 4S 9D QS AC" + SPARE, "7S AS 2D QD KH 5D 6H KD 8S" + SPARE))


def brackets(players, seed=0):
    """A tournament from its draw to its champion, after each result. It is one record, changed in place."""
    lots, entrants = Random(seed), [Player(str(seat), "") for seat in range(players)]
    tournament = Tournament(
        id="t", channel="c", players=entrants, organiser=entrants[0], rounds=draw_bracket(players, lots)
    )
    while not tournament.champion:
        for earlier, bouts in zip(tournament.rounds, tournament.rounds[1:], strict=False):
            for index, bout in enumerate(bouts):
                bout.sides = [fed.winner for fed in earlier[2 * index : 2 * index + 2] if fed.winner is not None]
        live = [bout for bouts in tournament.rounds for bout in bouts if len(bout.sides) == 2 and bout.winner is None]
        for bout in live:
            bout.game = "game"
        yield tournament
        bout = lots.choice(live)
        bout.winner = lots.choice(bout.sides)
    yield tournament
