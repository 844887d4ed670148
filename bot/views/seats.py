"""Each player's lines on a board: how they stand, and under that, what they have just done."""

from collections.abc import Iterator

from bot.chat import Line, Mention, Strong
from bot.games import Game, Goal, Phase, Reason
from bot.games.engine.finishing_order import places
from bot.records import Match
from bot.views import story
from bot.views.mechanics.interface import BoardParts
from bot.views.messages import Message, joined, line, plural
from bot.views.names import Names
from bot.views.picture.seat_names import numbered

_MOST_SEATS_ON_TWO_LINES = 4
_SCORES = {
    # Translators: how many a player has won, of those that win the game.
    Goal.WARS: Message("{score} of {count} war", "{score} of {count} wars"),
    Goal.BATTLES: Message("{score} of {count} battle", "{score} of {count} battles"),
}


def seat_lines(match: Match, game: Game, names: Names, parts: BoardParts) -> Iterator[Line]:
    """In seat order; at a table's end, in finishing order."""
    place_of = places(game) if game.outcome and game.seats > 2 else {}
    is_battle_told = not game.outcome or game.outcome.reason not in (Reason.FORFEIT, Reason.ENDLESS)
    names = numbered(names) if match.pictures else names
    for seat in place_of or range(game.seats):
        name = _name(match, names, seat)
        if place := place_of.get(seat):
            name = (f"{place}. ", *name)
        standing = [name, *(parts.standings.get(seat) or _standing(game, seat)), *parts.seat_facts.get(seat, ())]
        deeds = [*parts.deeds.get(seat, ()), *story.deeds(game, seat)] if is_battle_told else []
        deeds += _marks(match, game, seat)
        if game.seats > _MOST_SEATS_ON_TWO_LINES or place or _has_left(game, seat) or not deeds:
            yield joined([*standing, *deeds], " · ")
        else:
            yield joined(standing, " · ")
            yield joined(deeds, " · ")


def _name(match: Match, names: Names, seat: int) -> Line:
    """A mention shows the name a second time, so it stands only where it pings."""
    name, member = Strong(names[seat]), match.players[seat].id
    return (name, " ", Mention(member)) if member in match.pings else (name,)


def _standing(game: Game, seat: int) -> Iterator[Line]:
    """What decides the game comes first."""
    scores, cards = game.scores, game.counts[seat]
    if scores and game.rules.goal is Goal.ONE_PASS:
        yield plural("{count} card won", "{count} cards won", scores[seat])
        if cards > scores[seat]:
            # Translators: how many cards a player has yet to turn.
            yield plural("{count} to play", "{count} to play", cards - scores[seat])
        return
    if scores:
        yield _SCORES[game.rules.goal].line(score=scores[seat], count=game.rules.target)
    if not _has_left(game, seat):
        yield plural("{count} card", "{count} cards", cards)


def _has_left(game: Game, seat: int) -> bool:
    """Between two players, running out of cards is simply the end."""
    return seat in game.forfeited or (game.seats > 2 and seat not in game.playing)


def _marks(match: Match, game: Game, seat: int) -> Iterator[Line]:
    if seat in game.forfeited:
        # Translators: this and the next few stand under a player's name.
        yield line("🏳️ forfeited")
        return
    if _has_left(game, seat):
        # Translators: said of a player who is out of the game.
        yield line("☠️ out")
    if game.phase is Phase.TIE and seat in game.fighters:
        yield line("⏳ yet to declare") if seat in game.waiting_for else line("⚔️ declared!")
    if not match.players[seat].autopilot or seat in match.bot_seats:
        return
    if seat in match.timed_out:
        yield line("⏰ time ran out, so on autopilot")
    elif seat in game.playing and not game.outcome:
        yield line("🤖 autopilot")
