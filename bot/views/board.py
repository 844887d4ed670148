"""The board of a game in play."""

from collections.abc import Iterator

from bot.chat import Button, Line, Mention, Picture, Span, Strong, Tone, View
from bot.games import Game, Goal, Phase
from bot.records import Match, Mode
from bot.views import story
from bot.views.buttons import Verb, row
from bot.views.match_info import seal, terms
from bot.views.picture import picture_of
from bot.views.story import Names
from bot.views.text import BLANK, counted, line, listed, name_of

_MOVES = {Phase.BETWEEN: (Verb.FLIP, Verb.NEXT_WAR), Phase.TIE: (Verb.DECLARE,), Phase.CHOICE: (Verb.LOOK,)}


def names_of(match: Match) -> list[str]:
    """Shorter at a big table, whose board must still fit in one message."""
    most = 32 if len(match.players) <= 3 else 16
    return [name_of(player, most) for player in match.players]


def picture(match: Match, game: Game, names: Names) -> Picture | None:
    return picture_of(game, names) if match.pictures else None


def live(match: Match, game: Game) -> View:
    names = names_of(match)
    return View(
        title=headline(game, names),
        lines=(*news(match, game, names), BLANK, *seat_lines(match, game, names), BLANK, prompt(match, game, names)),
        small_print=(*story.last_war(game, names), seal(match)),
        buttons=_buttons(match, game),
        picture=picture(match, game, names),
        pings=tuple(match.pings),
        tone=Tone.WAR if game.phase is Phase.TIE else Tone.CALM,
    )


def headline(game: Game, names: Names) -> str:
    battle, number = game.battle, f"Battle {game.battles:,}"
    if not battle:
        return f"🃏 {number} · The cards are dealt"
    if game.phase is Phase.CHOICE:
        return f"👀 {number} · Somebody can steal!"
    war = story.war_name(battle, pending=game.phase is Phase.TIE) if battle.war else ""
    if game.phase is Phase.TIE:
        if war != "war":
            return f"🔥🔥 {number} · {war.upper()}! 🔥🔥"
        return f"⚔️ {number} · {'THIS MEANS WAR!' if battle.forced else 'A TIE! THIS MEANS WAR!'}"
    if battle.winner is None:
        return f"🃏 {number} · Nobody takes it"
    if war:
        return f"{'💥' if war == 'war' else '🔥🔥'} {number} · {names[battle.winner]} wins the {war}!"
    return f"🃏 {number} · {names[battle.winner]} takes it"


def news(match: Match, game: Game, names: Names) -> Iterator[Line]:
    if not game.battle:
        yield from terms(match)
        return
    yield from timed_out(match, names)
    yield from story.skipped(game, names)
    yield from story.battle_lines(game.battle, game.rules, names)
    if game.phase is Phase.TIE:
        again = "Tied again! " if len(game.battle.rounds) > 1 else ""
        yield (Strong(f"{again}{counted(game.stake, 'card')} at stake."),)
    elif game.phase is Phase.CHOICE:
        yield line("Everyone has drawn a card, and one of them matches the top of a rival's pile.")


def timed_out(match: Match, names: Names) -> Iterator[Line]:
    if match.timed_out:
        yield line("⏰ Time ran out, so the autopilot took over for {}.", listed(names[one] for one in match.timed_out))


def seat_lines(match: Match, game: Game, names: Names) -> Iterator[Line]:
    piles = game.piles
    for seat, player in enumerate(match.players):
        spans: list[Span] = [Strong(names[seat]), *((" ", Mention(player.id)) if player.id else ())]
        spans.append(" · ".join(["", counted(game.counts[seat], "card"), *_standing(match, game, seat)]))
        if piles and (top := piles[seat].top) and not game.outcome:
            spans += (f" · {piles[seat].size} in the pile, under ", top)
        yield tuple(spans)


def _standing(match: Match, game: Game, seat: int) -> Iterator[str]:
    if (scores := game.scores) is not None:
        target = counted(game.rules.target, game.rules.goal.removesuffix("s"))
        yield f"{scores[seat]} won" if game.rules.goal is Goal.ONE_PASS else f"{scores[seat]} of {target}"
    if seat in game.forfeited:
        yield "🏳️ forfeited"
    elif game.outcome:
        return
    elif seat not in game.playing:
        yield "out"
    elif game.phase is Phase.TIE and seat in game.fighters:
        yield "⏳ yet to declare" if seat in game.waiting_for else "⚔️ declared!"
    is_bot = match.mode is Mode.SOLO and seat == 1
    if match.players[seat].autopilot and seat in game.playing and not is_bot and not game.outcome:
        yield "🤖 autopilot"


def prompt(match: Match, game: Game, names: Names) -> Line:
    if game.phase is Phase.BETWEEN:
        return line("*Flip* plays one battle. *To next war* skips ahead to the next tie.")
    soon = " The autopilot steps in soon." if match.turn_ends else ""
    if game.phase is Phase.CHOICE:
        return line("Press *Look at my card* to see if it's you.{}", soon)
    waiting = listed(names[seat] for seat in game.waiting_for) if len(game.waiting_for) <= 3 else ("Fighters",)
    return line("{}: press *I declare war!*{}", waiting, soon)


def _buttons(match: Match, game: Game) -> tuple[tuple[Button, ...], ...]:
    moves = (*_MOVES[game.phase], *((Verb.ASK_TOP,) if game.rules.steal else ()))
    return (
        row(*moves, target=match.id, step=game.step),
        row(Verb.AUTOPILOT, Verb.ASK_FORFEIT, target=match.id, step=game.step),
    )
