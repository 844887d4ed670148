"""No move that was shown is lost, none is applied twice, and each timer fires once.

Everything that a board showed must have been in the journal by then. Every change in the journal must have a cause of
its own: a request that was sent before it and explains no other change, or a deadline that had come.
"""

import re
from collections import defaultdict
from itertools import pairwise

from bot.games import Phase
from bot.records import Closing, Match, Mode, Wager
from bot.views.buttons import ButtonId

KEPT, ONCE, TIMERS = "no move that was shown is lost", "no move is applied twice", "each timer fires once, on time"
TIMER = "a timer"
TYPED = -1  # in place of a step, for a command
TIMER_SECONDS = 5


def judge(verdict, rig, chat, histories):
    _judge_sights(verdict, chat, histories)
    unused = defaultdict(list)
    for ask in chat.asks:
        unused[ask.channel].append(ask)
    changes = [
        (new.mark, old and old.record, new.record)
        for versions in histories.values()
        for old, new in pairwise([None, *versions])
        if isinstance(new.record, Match | Wager)
    ]
    fired = set()
    for mark, old, new in sorted(changes, key=lambda change: change[0]):
        if _goes_back(old, new):
            verdict.fail(KEPT, f"{new.key} went from {position(old)} to {position(new)}")
            continue
        asks = unused[new.channel]
        sent = [ask for ask in asks if ask.mark <= mark]
        causes = _causes(old, new) if isinstance(new, Match) else _casino_causes(old, new)
        if ask := next((ask for cause in causes if cause != TIMER for ask in sent if _is(ask, *cause)), None):
            asks.remove(ask)
            verdict.count("Checked", "stored moves traced to a request of their own")
        elif TIMER in causes:
            verdict.require((old.key, old.deadline) not in fired, TIMERS, f"{old.key} fired twice")
            fired.add((old.key, old.deadline))
            _judge_timer(verdict, rig, old, rig.timeline.time_of(mark))
        elif causes:
            verdict.fail(ONCE, f"{chat.platform} {new.key} reached {position(new)} with no unused {causes}")


def position(record):
    """All that moves change, and that a board shows."""
    if isinstance(record, Wager):
        return record.step, None if record.hand.waiting else record.chips
    if not (game := record.game) or record.closing:
        return "closed" if record.closing else len(record.players) if record.mode is Mode.TABLE else "invited"
    seats = [
        (
            cards,
            game.phase is Phase.TIE and seat in game.fighters and seat not in game.waiting_for,
            not game.outcome and seat in game.playing and record.players[seat].autopilot and not _is_bot(record, seat),
        )
        for seat, cards in enumerate(game.counts)
    ]
    return game.step, game.battles, *seats


def key_shown(message):
    if message.only_for is None and (found := re.search(r"· game\W+([0-9a-f]{8})\b", message.text)):
        return Match.key_of(found[1])
    return Wager.key_of(_button(message).target) if "Casino War ·" in message.text else None


def position_shown(message):
    text = message.text
    if "Casino War ·" in text:
        return _button(message).step, _number(r"now has ([\d,]+) chip", text)
    if "Join" in message.buttons:
        return _number(r"(\d) of \d seats", text)
    if not (seats := re.findall(r" · (\d+) cards?\b(.*)", text)):
        return "invited" if message.buttons else "closed"
    battles = _number(r"📊 ([\d,]+) battle" if "Rematch" in message.buttons else r"Battle ([\d,]+)", text)
    return _button(message).step, battles, *((int(n), "declared!" in rest, "autopilot" in rest) for n, rest in seats)


def _judge_sights(verdict, chat, histories):
    stored = {
        (key, position(version.record)): version.mark
        for key, versions in histories.items()
        for version in reversed(versions)
        if isinstance(version.record, Match | Wager)
    }
    for message, _, mark in chat.sights:
        if key := key_shown(message):
            shown = position_shown(message)
            verdict.require(stored.get((key, shown), mark) < mark, KEPT, f"{key} showed {shown} before it was stored")
            verdict.count("Checked", "boards shown, each stored first")


def _judge_timer(verdict, rig, record, fired):
    verdict.count("Checked", "timers fired")
    late, start = fired - record.deadline, record.deadline - 1
    verdict.require(record.deadline and late >= 0, TIMERS, f"{record.key} fired {-late:.1f} s early")
    spells = rig.timeline.during(start, fired, "out", "forgotten", "away", "frozen")
    if {spell.subject for spell in spells} in (set(), *({bot} for bot in rig.bots)):
        verdict.longest("a timer, with the store and a bot up", late)
        in_time = late - rig.timeline.lost(start, fired) <= TIMER_SECONDS
        verdict.require(in_time, TIMERS, f"{record.key} fired {late:.1f} s late")


def _goes_back(old, new):
    if isinstance(new, Wager):
        return old and new.step < old.step
    if old and old.is_over:
        return (old.game, old.closing) != (new.game, new.closing)
    return old and old.game and (not new.game or new.game.step < old.game.step)


def _causes(old, new):
    """The requests, as (member, command or verb, step), of which one must have made this change; None matches any."""
    members = [player.id for player in new.players]
    if not old:
        return [(members[0], new.mode.value, None)]
    if new.closing != old.closing:
        return [TIMER if new.closing is Closing.EXPIRED else (None, "forfeit", None)]
    before, after = old.game, new.game
    if not before:
        if after:
            return [(members[1], "accept", None), (members[0], "start", None)]
        return [(members[-1], "join", None)] if len(members) != len(old.players) else []
    if after.forfeited != before.forfeited:
        return [(members[after.forfeited[-1]], "forfeit", None)]
    if handed := [seat for seat, was in enumerate(old.players) if new.players[seat].autopilot and not was.autopilot]:
        by_timer = new.abandoned or (new.timed_out and (new.timed_out != old.timed_out or after.step != before.step))
        return [TIMER if by_timer else (members[handed[0]], "auto", None)]
    if (after.step, after.waiting_for) == (before.step, before.waiting_for):
        return []
    if before.phase is Phase.BETWEEN:
        flips = [(None, "flip", before.step), (None, "flip", TYPED)]
        return [(None, "next", before.step), *(flips if after.battles == before.battles + 1 or after.outcome else ())]
    still_waiting = after.waiting_for if after.step == before.step else ()
    movers = [members[seat] for seat in before.waiting_for if seat not in still_waiting]
    if before.phase is Phase.TIE:
        return [(member, "declare", step) for step in (before.step, TYPED) for member in movers]
    return [(member, verb, before.step) for verb in ("steal", "play") for member in movers]


def _casino_causes(old, new):
    if not old:
        return [(new.player.id, "casino", None)]
    if new.step == old.step:
        return []
    return [(new.player.id, "raise", old.step), TIMER] if old.hand.waiting else [(new.player.id, "again", old.step)]


def _is(ask, member, verb, step):
    button = ButtonId.parse(ask.what) if ":" in ask.what else ButtonId(ask.what, step=TYPED)
    return button.verb == verb and member in (None, ask.member) and step in (None, button.step)


def _is_bot(match, seat):
    return match.mode is Mode.SOLO and seat == 1


def _button(message):
    return ButtonId.parse(next(iter(message.buttons.values())))


def _number(pattern, text):
    return (found := re.search(pattern, text)) and int(found[1].replace(",", ""))
