"""Which rules can be played, and by how many."""

from bot.cards import Rank
from bot.games.engine.rules import (
    LOWEST_RANKS,
    MAX_FACE_DOWN,
    MAX_PACKS,
    MAX_SEATS,
    MAX_TARGET,
    Ace,
    Goal,
    Jokers,
    Rules,
    RunOut,
)
from bot.games.errors import Problem, RulesError
from bot.games.mechanics import mechanic_of


def seat_range(rules: Rules) -> range:
    """The numbers of players that can play by `rules`."""
    most = 2 if _two_player_rule(rules) else min(rules.max_seats, mechanic_of(rules).most_seats)
    return range(2, most + 1)


def check_rules(rules: Rules, seats: int | None = None) -> None:
    """Raise RulesError with the reason if `rules` cannot be played, or not by `seats` players."""
    _check_ranges(rules)
    _check_deck(rules)
    _check_clashes(rules)
    mechanic_of(rules).check(rules)
    allowed = seat_range(rules)
    if seats is None or seats in allowed:
        return
    if rule := _two_player_rule(rules):
        subject = "The underdog rule" if rule == "underdog" else rule
        raise RulesError(f"{subject} is for 2 players, not {seats}.", Problem.TWO_PLAYER_RULE, seats=seats, rule=rule)
    players = "2" if len(allowed) == 1 else f"2 to {allowed[-1]}"
    text = f"This game is for {players} players, not {seats}."
    raise RulesError(text, Problem.WRONG_SEATS, seats=seats, most=allowed[-1])


def check_packs(packs: int) -> None:
    """Raise RulesError unless a deck can have that many packs."""
    if not 1 <= packs <= MAX_PACKS:
        raise _takes(f"packs takes 1 to {MAX_PACKS}.", "packs", f"1–{MAX_PACKS}")


def _two_player_rule(rules: Rules) -> str | None:
    if rules.run_out is RunOut.DRAW:
        return "run-out=draw"
    if rules.jokers is Jokers.SPLIT:
        return "jokers=split"
    return "underdog" if rules.underdog else None


def _takes(text: str, rule: str, *values: str) -> RulesError:
    return RulesError(text, Problem.OUT_OF_RANGE, rule=rule, values=values)


def _check_ranges(rules: Rules) -> None:
    if rules.face_down not in ("rank", *range(MAX_FACE_DOWN + 1)):
        raise _takes(f"face-down takes 0 to {MAX_FACE_DOWN}, or rank.", "face-down", f"0–{MAX_FACE_DOWN}", "rank")
    if rules.deck not in LOWEST_RANKS:
        raise _takes("deck takes 52, 36, 32 or 24.", "deck", *map(str, LOWEST_RANKS))
    check_packs(rules.packs)
    if not 2 <= rules.max_seats <= MAX_SEATS:
        raise _takes(f"A table seats 2 to {MAX_SEATS}.", "max_seats", f"2–{MAX_SEATS}")
    counts = rules.goal in (Goal.WARS, Goal.BATTLES)
    if rules.target not in (range(1, MAX_TARGET + 1) if counts else (0,)):
        text = f"Only goal=wars:N and goal=battles:N take a number, from 1 to {MAX_TARGET:,}."
        raise _takes(text, "target", f"1–{MAX_TARGET}" if counts else "0")


def _check_deck(rules: Rules) -> None:
    needs = {
        "threes-beat-faces": Rank.THREE if rules.threes_beat_faces else None,
        "fours-beat-aces": Rank.FOUR if rules.fours_beat_aces else None,
        "auto-war": rules.auto_war,
        "underdog": rules.underdog,
    }
    for name, rank in needs.items():
        if rank and rank < rules.lowest_rank:
            text = f"{name} needs {rank.plural}, and deck={rules.deck} has none."
            raise RulesError(text, Problem.RANK_NOT_IN_DECK, rule=name, rank=rank, deck=rules.deck)
        if rank is Rank.JOKER and rules.jokers is Jokers.OFF:
            text = f"{name}=joker needs jokers in the deck. Add the rule jokers."
            raise RulesError(text, Problem.NEEDS_JOKERS, rule=name)


def _check_clashes(rules: Rules) -> None:
    if rules.auto_war and rules.face_down == "rank":
        text = "auto-war can't go with face-down=rank: a forced war has no tied rank to count."
        raise RulesError(text, Problem.AUTO_WAR_WITH_RANK_DOWN)
    if rules.underdog and rules.face_down == 0:
        text = "underdog can't go with face-down=0: it looks at the face-down cards."
        raise RulesError(text, Problem.UNDERDOG_WITH_NONE_DOWN)
    if rules.low_wins and (rules.low_beats_ace or rules.threes_beat_faces or rules.fours_beat_aces):
        text = "low-wins can't go with a rule that lets a low card beat a high one: they all do already."
        raise RulesError(text, Problem.LOW_WINS_WITH_UPSET)
    if rules.ace is Ace.LOW and (rules.low_beats_ace or rules.fours_beat_aces):
        text = "ace=low can't go with a rule for beating aces: every card beats them already."
        raise RulesError(text, Problem.LOW_ACE_WITH_UPSET)
    if rules.goal is Goal.ONE_PASS and rules.run_out is RunOut.DRAW:
        text = "goal=one-pass can't go with run-out=draw: everybody runs out at the end of the pass."
        raise RulesError(text, Problem.ONE_PASS_WITH_DRAW)
