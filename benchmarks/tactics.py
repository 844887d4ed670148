"""`python -m benchmarks.tactics`: how well the hard bot plays, and how long it thinks."""

import time

from benchmarks.figures import Figure, ms
from bot.games import Phase, deal, parse_rules
from bot.games.engine.rules import Level
from bot.games.engine.shuffle import secret_from
from bot.games.mechanics.tactics import Tactics, strategy
from bot.games.mechanics.tactics.battles import AUTOMATIC, pick
from bot.games.mechanics.tactics.bots import hard_mix, pick_by
from tests.games.best_reply import best_reply_gain

GAMES, TIMED_GAMES, SEED = 4_000, 100, 1
MOST_GAINED = 0.6
MOST_SECONDS = {7: 0.020, 13: 0.100}
TACTICS = Tactics()


def one_above_the_prize(game):
    return TACTICS.public_view(game).prize % game.rules.tactics.cards + 1


OPPONENTS = {
    "`easy`": (lambda game: pick_by(Level.EASY, game, 0), 0.72),
    "`steady`": (lambda game: pick_by(Level.STEADY, game, 0), 0.55),
    "one above the prize": (one_above_the_prize, 0.55),
}


def hard(game):
    return pick_by(Level.HARD, game, 1)


def play(cards, number, opponent, bot):
    game = deal(parse_rules(f"cards={cards}", "tactics"), 2, secret_from(SEED, number))
    while not game.outcome:
        seat = game.waiting_for[0]
        if game.phase is Phase.TIE:
            game = TACTICS.declare(game, seat)
        else:
            game = pick(game, seat, (opponent, bot)[seat](game), AUTOMATIC)
    return {1: 1, None: 0.5, 0: 0}[game.outcome.winner]


def slowest_pick(cards):
    """CPU seconds, with nothing remembered from earlier picks."""
    times = []

    def timed(game):
        strategy.best_mix.cache_clear()
        strategy._mean_over_prizes.cache_clear()
        began = time.process_time()
        card = hard(game)
        times.append(time.process_time() - began)
        return card

    for number in range(TIMED_GAMES):
        play(cards, number, OPPONENTS["`easy`"][0], timed)
    return max(times)


def measure():
    for name, (opponent, least) in OPPONENTS.items():
        score = sum(play(7, number, opponent, hard) for number in range(GAMES)) / GAMES
        yield Figure(f"`hard` against {name}, {GAMES:,} games", f"{score:.1%}", f"at least {least:.0%}", score >= least)
    gain = best_reply_gain(parse_rules("cards=5", "tactics"), hard_mix)
    found = f"{abs(gain):.2f} points"
    yield Figure("The best reply's gain at `cards=5`", found, f"at most {MOST_GAINED}", gain <= MOST_GAINED)
    for cards, most in MOST_SECONDS.items():
        slowest = slowest_pick(cards)
        name = f"The slowest pick in {TIMED_GAMES} games at `cards={cards}`"
        yield Figure(name, ms(slowest), f"at most {ms(most)}", slowest <= most)


if __name__ == "__main__":
    print("| Measure | Target | Figure | Met |\n|---|---|---|---|")
    for figure in measure():
        print(
            f"| {figure.measure} | {figure.target} | {figure.found} | {'yes' if figure.met else '**no**'} |", flush=True
        )
