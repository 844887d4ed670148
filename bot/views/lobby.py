"""A game before its deal, and one that ended with no result."""

from bot.chat import Line, Tone, View
from bot.games import seat_range
from bot.records import Closing, Match, Mode
from bot.views.buttons import Verb, row
from bot.views.match_info import seal, terms
from bot.views.text import BLANK, line, listed, name_of, tagged


def waiting(match: Match) -> View:
    return _invitation(match) if match.mode is Mode.CHALLENGE else _table(match)


def _invitation(match: Match) -> View:
    challenger, opponent = match.players
    return View(
        title=f"⚔️ {name_of(challenger)} challenges {name_of(opponent)} to War!",
        lines=(*terms(match), BLANK, line("{}, press *Accept* and I'll deal.", tagged(opponent))),
        small_print=(line("To cut the deck first, type `/war accept` and any word."), seal(match)),
        buttons=(row(Verb.ACCEPT, Verb.DECLINE, target=match.id),),
        pings=tuple(match.pings),
    )


def _table(match: Match) -> View:
    host, seated, most = name_of(match.players[0]), len(match.players), seat_range(match.rules)[-1]
    if seated == most:
        prompt = line("The table is full. {}, press *Start*.", host)
    else:
        prompt = line("Press *Join* to take a seat. {} presses *Start* once everyone is in.", host)
    return View(
        title=f"🃏 {host}'s table · {seated} of {most} seats taken",
        lines=(*terms(match), BLANK, *map(tagged, match.players), BLANK, prompt),
        small_print=(seal(match),),
        buttons=(row(Verb.JOIN, Verb.LEAVE, Verb.START, target=match.id),),
    )


def closed(match: Match, closing: Closing) -> View:
    title, why = _closing(match, closing)
    return View(title=title, lines=(why,), small_print=(seal(match),), tone=Tone.OVER)


def _closing(match: Match, closing: Closing) -> tuple[str, Line]:
    names = [name_of(player) for player in match.players]
    if closing is Closing.STOPPED:
        return "🛑 Game stopped", line("An admin stopped the game of {}. It counts for nobody.", listed(names))
    if match.mode is Mode.TABLE:
        why = "Nobody started it in time." if closing is Closing.EXPIRED else "Everybody left."
        return "🕊️ Table closed", line("{} `/war table` opens another.", why)
    challenger, opponent = names
    if closing is Closing.DECLINED:
        return "🕊️ Challenge declined", line("{} turned {} down. Peace, for now.", opponent, challenger)
    if closing is Closing.WITHDRAWN:
        return "🕊️ Challenge withdrawn", line("{} is no longer waiting for {}.", challenger, opponent)
    return "⌛ Challenge expired", line("{} didn't answer {} in time. It's nobody's loss.", opponent, challenger)
