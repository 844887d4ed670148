"""The board of a game in play. Only the seats' own lines name the players, so that it reads at a glance."""

from collections.abc import Iterator

from bot.chat import Button, Line, Picture, Strong, Tone, View
from bot.games import Game, Phase
from bot.records import Match, Mode
from bot.views import story
from bot.views.buttons import Verb, row
from bot.views.match_info import id_line, introduction, round_lines
from bot.views.mechanics import views_of
from bot.views.mechanics.interface import BoardParts
from bot.views.messages import line, text
from bot.views.names import Names, name_of
from bot.views.paragraphs import paragraphs
from bot.views.picture import picture_of
from bot.views.seats import seat_lines
from bot.views.times import countdown

_MOVES = {Phase.BETWEEN: (Verb.FLIP, Verb.NEXT_WAR), Phase.TIE: (Verb.DECLARE,)}


def names_of(match: Match) -> list[str]:
    """Shorter at a big table, whose board must still fit in one message."""
    most = 32 if len(match.players) <= 3 else 16
    return [name_of(player, most) for player in match.players]


def picture(match: Match, game: Game, names: Names) -> Picture | None:
    return picture_of(game, names) if match.pictures else None


def parts_of(game: Game) -> BoardParts:
    return views_of(game.rules).board_parts(game)


def titled(match: Match, headline: str) -> tuple[str, list[Line]]:
    """The title, and the lines that open the board."""
    if match.day:
        return text("📅 Daily deal · {day}", day=match.day.isoformat()), [(Strong(headline),)]
    return headline, []


def live(match: Match, game: Game) -> View:
    names, parts = names_of(match), parts_of(game)
    title, opening = titled(match, _headline(game, parts))
    return View(
        title=title,
        lines=paragraphs(
            [*opening, *round_lines(match), *(() if game.step else introduction(match)), *_news(game, parts)],
            seat_lines(match, game, names, parts),
            [*_hint(game, parts), *_timer(match)],
        ),
        small_print=(id_line(match),),
        buttons=_buttons(match, game, parts),
        picture=picture(match, game, names),
        pings=tuple(match.pings),
        tone=Tone.WAR if game.phase is Phase.TIE else Tone.CALM,
    )


def headline(game: Game) -> str:
    return _headline(game, parts_of(game))


def news(match: Match, game: Game, names: Names) -> tuple[Line, ...]:
    """What has just happened, and to whom."""
    parts = parts_of(game)
    return paragraphs(_news(game, parts), seat_lines(match, game, names, parts))


def _ties(game: Game, parts: BoardParts) -> int:
    return len(game.battle.rounds) if game.battle else parts.ties


def _headline(game: Game, parts: BoardParts) -> str:
    if game.phase is Phase.TIE:
        return story.shout(game, _ties(game, parts))
    return parts.headline or story.headline(game)


def _news(game: Game, parts: BoardParts) -> Iterator[Line]:
    yield from story.skipped(game)
    yield from story.battle_lines(game)
    yield from parts.news


def _hint(game: Game, parts: BoardParts) -> Iterator[Line]:
    """Only on the first board and at the first tie."""
    if game.phase is Phase.TIE and game.wars == _ties(game, parts) == 1:
        # Translators: here and elsewhere, a button's label stands between asterisks. Use its exact words.
        yield line("The war begins once every fighter has pressed *I declare war!*")
    elif not game.step:
        yield parts.hint or line("*Flip* plays one battle. *To next war* skips ahead to the next tie.")


def _timer(match: Match) -> Iterator[Line]:
    # A knockout's players have little time even when nobody is waiting for them, and may forfeit by it.
    if ends := match.turn_ends or (match.mode is Mode.KNOCKOUT and int(match.deadline)):
        yield line("⏰ Time runs out: {time}", time=countdown(ends))


def _buttons(match: Match, game: Game, parts: BoardParts) -> tuple[tuple[Button, ...], ...]:
    rows = (
        row(*_MOVES.get(game.phase, ()), *parts.moves, target=match.id, step=game.step),
        *views_of(game.rules).choice_buttons(match, game),
        () if match.mode is Mode.DAILY else row(Verb.AUTOPILOT, Verb.ASK_FORFEIT, target=match.id, step=game.step),
    )
    return tuple(filter(None, rows))
