"""A game's battles and its result, as lines for a terminal."""

import os
from collections.abc import Iterable, Iterator

import typer

from bot.cards import Card, Suit
from bot.games import Battle, Game, Play, Reason
from bot.games.engine.game import ANALYSIS_BATTLE_LIMIT
from bot.games.mechanics.tactics import tactics_view

_ENDINGS = {
    Reason.ALL_CARDS: "nobody else has a card",
    Reason.GOAL: "first to the goal",
    Reason.MOST_CARDS: "most cards after one pass",
    Reason.SHED: "first out of cards",
    Reason.RAN_OUT: "the other side ran out of cards in a war",
    Reason.FORFEIT: "by forfeit",
    Reason.BATTLE_LIMIT: "ahead at the limit on battles",
    Reason.MOST_POINTS: "most points",
    Reason.EQUAL_POINTS: "level on points",
    Reason.LAST_CARDS_TIED: "the last cards tied",
    Reason.RAN_OUT_TOGETHER: "the players ran out of cards together",
    Reason.RAN_OUT_DRAW: "somebody ran out of cards in a war",
    Reason.EQUAL_CARDS: "level on cards after one pass",
    Reason.SHED_TOGETHER: "out of cards together",
    Reason.BATTLE_LIMIT_DRAW: "level at the limit on battles",
    Reason.ENDLESS: "the game repeats itself",
}
_CARD_WIDTH = 3
_MARGIN = 9


def say(text: str) -> None:
    """Print text that may be coloured."""
    typer.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def counted(number: int, noun: str) -> str:
    """A number of things: "1 war", "1,200 battles"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def result_line(game: Game) -> str:
    """Who won a finished game, when and why."""
    assert game.outcome
    winner, reason = game.outcome.winner, game.outcome.reason
    length = f"{counted(game.battles, 'battle')} and {counted(game.wars, 'war')}"
    if reason is Reason.ENDLESS and not game.live:
        why = "given up" if game.battles >= ANALYSIS_BATTLE_LIMIT else "it is repeating itself"
        return f"Endless: {why} after {length}."
    return f"{'A draw' if winner is None else f'Seat {winner + 1} wins'} after {length}: {_ENDINGS[reason]}."


def heading(seats: int) -> str:
    """The line above `battle_lines`."""
    return f"{'Battle':>{_MARGIN - 2}}  " + "  ".join(f"{f'#{seat + 1}':>{_CARD_WIDTH}}" for seat in range(seats))


def battle_lines(game: Game) -> Iterator[str]:
    """The battle just finished: a line for the opening cards, and one for each round of a war."""
    battle = game.battle
    assert battle
    for number, plays in enumerate(battle.rounds):
        turned = {play.seat: play.up for play in plays}
        cards = "  ".join(_painted(turned.get(seat), _CARD_WIDTH) for seat in range(game.seats))
        notes = [*(_steals(battle) if not number else ()), *_face_down(plays)]
        notes.append(_verdict(game, battle) if number == len(battle.rounds) - 1 else "tie")
        if battle.forced and not number:
            notes[-1] = "a forced war"
        label = "war" if number else f"{battle.number:,}"
        yield f"{label:>{_MARGIN - 2}}  {cards}   {'; '.join(notes)}"


def _pick_lines(game: Game) -> Iterator[str]:
    """Every battle of a game of Tactics, under a heading, and then the points."""
    view = tactics_view(game)
    yield heading(len(view.points))
    for battle in view.battles:
        cards = "  ".join(_painted(card, _CARD_WIDTH) for card in battle.cards)
        if battle.taker is None:
            verdict = "a war" if battle.war else f"a tie, and nobody takes {battle.stake}"
        else:
            verdict = f"#{battle.taker + 1} takes {battle.stake}"
        yield f"{battle.number:>{_MARGIN - 2}}  {cards}   prize {battle.prize}: {verdict}"
    yield f"{'Points':>{_MARGIN - 2}}  " + "  ".join(f"{points:>{_CARD_WIDTH}}" for points in view.points)


def _painted(card: Card | None, width: int = 0) -> str:
    text = ("Jkr" if card.suit is None else str(card)) if card else "·"
    red = card and card.suit in (Suit.DIAMONDS, Suit.HEARTS)
    return typer.style(f"{text:>{width}}", fg="red") if red else f"{text:>{width}}"


def _steals(battle: Battle) -> Iterator[str]:
    for steal in battle.steals:
        yield f"#{steal.thief + 1} steals {steal.size} from #{steal.victim + 1} with {_painted(steal.card)}"


def _face_down(plays: Iterable[Play]) -> Iterator[str]:
    laid = [f"#{play.seat + 1} {' '.join(map(_painted, play.down))}" for play in plays if play.down]
    if laid:
        yield f"down: {', '.join(laid)}"


def _verdict(game: Game, battle: Battle) -> str:
    if battle.winner is None:
        verdict = "the stake goes back" if battle.returned else "nobody takes it"
    else:
        verdict = f"#{battle.winner + 1} takes {battle.taken}{' as the underdog' if battle.underdog else ''}"
    return f"{verdict} ({'–'.join(map(str, game.counts))})"


CHOICES_TOLD = {"tactics": _pick_lines}  # by mechanic, where `verify` lists what was chosen
