"""The board of a game in play."""

from collections.abc import Iterator

from bot.chat import Button, Line, Mention, Picture, Strong, Tone, View
from bot.games import Game, Goal, Phase
from bot.records import Match, Mode
from bot.views import story
from bot.views.buttons import Verb, row
from bot.views.match_info import id_line, introduction
from bot.views.mechanics import views_of
from bot.views.mechanics.interface import BoardParts
from bot.views.messages import BLANK, Message, joined, line, listed, plural, text
from bot.views.names import Names, name_of
from bot.views.picture import picture_of, repeated_war

_MOVES = {Phase.BETWEEN: (Verb.FLIP, Verb.NEXT_WAR), Phase.TIE: (Verb.DECLARE,)}
_WAR_WON = {
    1: Message("💥 Battle {number} · {name} wins the war!"),
    2: Message("🔥🔥 Battle {number} · {name} wins the double war!"),
    3: Message("🔥🔥 Battle {number} · {name} wins the triple war!"),
}
_LONG_WAR_WON = Message("🔥🔥 Battle {number} · {name} wins the {ties}-fold war!")
_SCORES = {
    # Translators: how many a player has won, of those that win the game.
    Goal.WARS: Message("{score} of {count} war", "{score} of {count} wars"),
    Goal.BATTLES: Message("{score} of {count} battle", "{score} of {count} battles"),
    # Translators: how many cards a player has won.
    Goal.ONE_PASS: Message("{score} won"),
}


def names_of(match: Match) -> list[str]:
    """Shorter at a big table, whose board must still fit in one message."""
    most = 32 if len(match.players) <= 3 else 16
    return [name_of(player, most) for player in match.players]


def picture(match: Match, game: Game, names: Names) -> Picture | None:
    return picture_of(game, names) if match.pictures else None


def live(match: Match, game: Game) -> View:
    names = names_of(match)
    parts = _parts(game, names)
    return View(
        title=parts.headline or _headline(game, names),
        lines=(
            *_news(match, game, names, parts),
            BLANK,
            *seat_lines(match, game, names, parts),
            BLANK,
            _prompt(match, game, names, parts),
        ),
        small_print=(*story.last_war(game, names), id_line(match)),
        buttons=_buttons(match, game, parts),
        picture=picture(match, game, names),
        pings=tuple(match.pings),
        tone=Tone.WAR if game.phase is Phase.TIE else Tone.CALM,
    )


def headline(game: Game, names: Names) -> str:
    return _parts(game, names).headline or _headline(game, names)


def news(match: Match, game: Game, names: Names) -> Iterator[Line]:
    return _news(match, game, names, _parts(game, names))


def _parts(game: Game, names: Names) -> BoardParts:
    return views_of(game.rules).board_parts(game, names)


def _headline(game: Game, names: Names) -> str:
    battle, number = game.battle, game.battles
    if not battle:
        return text("🃏 Battle {number} · The cards are dealt", number=number)
    if game.phase is Phase.TIE:
        if (ties := len(battle.rounds)) > 1:
            # Translators: {shout} is "DOUBLE WAR!" or the like.
            return text("🔥🔥 Battle {number} · {shout} 🔥🔥", number=number, shout=repeated_war(ties))
        if battle.forced:
            return text("⚔️ Battle {number} · THIS MEANS WAR!", number=number)
        return text("⚔️ Battle {number} · A TIE! THIS MEANS WAR!", number=number)
    if battle.winner is None:
        return text("🃏 Battle {number} · Nobody takes it", number=number)
    if battle.war:
        ties = max(len(battle.rounds) - 1, 1)
        return _WAR_WON.get(ties, _LONG_WAR_WON).text(number=number, name=names[battle.winner], ties=ties)
    return text("🃏 Battle {number} · {name} takes it", number=number, name=names[battle.winner])


def _news(match: Match, game: Game, names: Names, parts: BoardParts) -> Iterator[Line]:
    if not game.battle:
        yield from introduction(match)
        return
    yield from timed_out(match, names)
    yield from story.skipped(game, names)
    yield from parts.before_battle
    yield from story.battle_lines(game.battle, game.rules, names)
    if game.phase is Phase.TIE and len(game.battle.rounds) > 1:
        yield plural("*Tied again! {count} card at stake.*", "*Tied again! {count} cards at stake.*", game.stake)
    elif game.phase is Phase.TIE:
        yield plural("*{count} card at stake.*", "*{count} cards at stake.*", game.stake)
    yield from parts.after_battle


def timed_out(match: Match, names: Names) -> Iterator[Line]:
    if match.timed_out:
        late = listed(names[seat] for seat in match.timed_out)
        yield line("⏰ Time ran out, so the autopilot took over for {names}.", names=late)


def seat_lines(match: Match, game: Game, names: Names, parts: BoardParts) -> Iterator[Line]:
    for seat, player in enumerate(match.players):
        name: Line = (Strong(names[seat]), *((" ", Mention(player.id)) if player.id else ()))
        facts = [name, plural("{count} card", "{count} cards", game.counts[seat]), *_standing(match, game, seat)]
        if seat in parts.seat_facts:
            facts.append(parts.seat_facts[seat])
        yield joined(facts, " · ")


def _standing(match: Match, game: Game, seat: int) -> Iterator[Line]:
    if (scores := game.scores) is not None:
        yield _SCORES[game.rules.goal].line(score=scores[seat], count=game.rules.target)
    if seat in game.forfeited:
        # Translators: this and the next four follow a player's name.
        yield line("🏳️ forfeited")
    elif game.outcome:
        return
    elif seat not in game.playing:
        # Translators: said of a player who is out of the game.
        yield line("out")
    elif game.phase is Phase.TIE and seat in game.fighters:
        yield line("⏳ yet to declare") if seat in game.waiting_for else line("⚔️ declared!")
    is_bot = match.mode is Mode.SOLO and seat == 1
    if match.players[seat].autopilot and seat in game.playing and not is_bot and not game.outcome:
        yield line("🤖 autopilot")


def _prompt(match: Match, game: Game, names: Names, parts: BoardParts) -> Line:
    if game.phase is Phase.BETWEEN:
        # Translators: here and elsewhere, a button's label stands between asterisks. Use its exact words.
        return parts.prompt or line("*Flip* plays one battle. *To next war* skips ahead to the next tie.")
    prompt = parts.prompt or _call_to_declare([names[seat] for seat in game.waiting_for])
    return joined([prompt, line("The autopilot steps in soon.")], " ") if match.turn_ends else prompt


def _call_to_declare(waiting: Names) -> Line:
    if len(waiting) > 3:
        return line("Fighters: press *I declare war!*")
    return plural(
        "{names}: press *I declare war!*", "{names}: press *I declare war!*", len(waiting), names=listed(waiting)
    )


def _buttons(match: Match, game: Game, parts: BoardParts) -> tuple[tuple[Button, ...], ...]:
    return (
        row(*_MOVES.get(game.phase, ()), *parts.moves, target=match.id, step=game.step),
        row(Verb.AUTOPILOT, Verb.ASK_FORFEIT, target=match.id, step=game.step),
    )
