"""No move that was shown is lost, none is applied twice, and each timer fires once.

Everything that a board showed must have been in the journal by then. Every change in the journal must have a cause of
its own: a request that was sent before it and explains no other change, or a deadline that had come.
"""

from collections import defaultdict
from itertools import chain, pairwise

from bot.games import Phase
from bot.records import Closing, Match, Mode, Tournament, Wager
from bot.views.buttons import ButtonId
from bot.views.notices import moved
from bot.views.render import render
from tests.faults.reading import buttons_of, shows

KEPT, ONCE, TIMERS = "no move that was shown is lost", "no move is applied twice", "each timer fires once, on time"
TIMER = "a timer"
TYPED = -1  # in place of a step, for a command
TIMER_SECONDS = 5


def judge(verdict, rig, evidence):
    _judge_buttons(verdict, evidence)
    _judge_boards(verdict, rig, evidence)
    _judge_changes(verdict, rig, evidence)


def _judge_buttons(verdict, evidence):
    """On private messages too, and on those of the old release."""
    for message, _, mark in evidence.sights:
        for button in [button for button in buttons_of(message).values() if button.target][:1]:
            versions = evidence.histories.get(evidence.key_of(button), ())
            is_stored = any(_step(one.record) >= button.step for one in versions if one.record and one.mark < mark)
            verdict.require(is_stored, KEPT, f"{button} was shown before it was stored")


def _judge_boards(verdict, rig, evidence):
    for key, messages in evidence.boards().items():
        stored = [version for version in evidence.histories[key] if version.record]
        views = [(0, moved(stored[0].record)), *((version.mark, render(version.record)) for version in stored)]
        for message, time, mark in [sight for sights in messages.values() for sight in sights]:
            if time > rig.upgraded_at:
                is_stored = any(shows(message, view) for stored_at, view in reversed(views) if stored_at < mark)
                verdict.require(is_stored, KEPT, f"{key} showed what was not stored: {message.text!r}")
                verdict.count("Checked", "boards shown, each stored first")
                verdict.count("Checked", "... of them with a picture", message.has_picture)


def _judge_changes(verdict, rig, evidence):
    unused, fired = defaultdict(list), set()  # presses by the id on their button, and commands by channel
    for ask in evidence.asks:
        unused[_button(ask).target or ask.channel].append(ask)
    changes = [
        (new, old and old.record)
        for versions in evidence.histories.values()
        for old, new in pairwise([None, *versions])
        if isinstance(new.record, Match | Tournament | Wager)
    ]
    for (mark, time, new), old in sorted(changes, key=lambda change: change[0].mark):
        if old and _goes_back(old, new):
            verdict.fail(KEPT, f"{new.key} went from step {_step(old)} to step {_step(new)}")
            continue
        sent = [ask for ask in (*unused[new.id], *unused[new.channel]) if ask.mark <= mark]
        causes = {Match: _causes, Tournament: _tournament_causes, Wager: _casino_causes}[type(new)](old, new)
        if ask := next((ask for cause in causes if cause != TIMER for ask in sent if _is(ask, *cause)), None):
            unused[_button(ask).target or ask.channel].remove(ask)
            verdict.count("Checked", "stored moves traced to a request of their own")
        elif TIMER in causes:
            verdict.require((old.key, old.deadline) not in fired, TIMERS, f"{old.key} fired twice")
            fired.add((old.key, old.deadline))
            _judge_timer(verdict, rig, old, time)
        elif causes:
            verdict.fail(ONCE, f"{new.key} reached step {_step(new)} with no unused {causes}")


def _judge_timer(verdict, rig, record, fired):
    verdict.count("Checked", "timers fired")
    late, start = fired - record.deadline, record.deadline - 1
    verdict.require(record.deadline and late >= 0, TIMERS, f"{record.key} fired {-late:.1f} s early")
    spells = rig.timeline.during(start, fired, "out", "forgotten", "away", "frozen")
    if {spell.subject for spell in spells} in (set(), *({bot} for bot in rig.bots)):
        verdict.longest("a timer, with the store and a bot up", late)
        in_time = late - rig.timeline.lost(start, fired) <= TIMER_SECONDS
        verdict.require(in_time, TIMERS, f"{record.key} fired {late:.1f} s late")


def _step(record):
    if isinstance(record, Match):
        return record.game.step if record.game else 0
    return record.step if isinstance(record, Wager) else 0


def _goes_back(old, new):
    if isinstance(new, Tournament):
        bouts = zip(chain(*old.rounds), chain(*new.rounds), strict=False)
        return len(new.rounds) < len(old.rounds) or any(was.winner not in (None, now.winner) for was, now in bouts)
    if isinstance(new, Match) and old.is_over:
        return (old.game, old.closing) != (new.game, new.closing)
    return _step(new) < _step(old) or (isinstance(new, Match) and old.game and not new.game)


def _causes(old, new):
    """The requests, as (member, command or verb, step), of which one must have made this change; None matches any."""
    members = [player.id for player in new.players]
    if not old:
        return [] if new.mode is Mode.KNOCKOUT else [(members[0], new.mode.value, None)]
    if new.closing != old.closing:
        return [TIMER if new.closing is Closing.EXPIRED else (None, "forfeit", None)]
    before, after = old.game, new.game
    if not before:
        if after:
            return [(members[1], "accept", None), (members[0], "start", None)]
        return [(members[-1], "join", None)] if len(members) != len(old.players) else []
    if after.forfeited != before.forfeited:
        return [TIMER if new.no_show else (members[after.forfeited[-1]], "forfeit", None)]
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
    return [(member, verb, before.step) for verb in ("steal", "play", "pick") for member in movers]


def _tournament_causes(old, new):
    """Until the bracket is drawn. `endings` checks it from there."""
    if not old:
        return [(new.organiser.id, "tournament", None)]
    if new.closing != old.closing:
        return [TIMER]
    if new.rounds and not old.rounds:
        return [(new.organiser.id, "begin", None)]
    return [(new.players[-1].id, "enter", None)] if len(new.players) != len(old.players) else []


def _casino_causes(old, new):
    if not old:
        return [(new.player.id, "casino", None)]
    if new.step == old.step:
        return []
    return [(new.player.id, "raise", old.step), TIMER] if old.hand.waiting else [(new.player.id, "again", old.step)]


def _is(ask, member, verb, step):
    button = _button(ask)
    return button.verb == verb and member in (None, ask.member) and step in (None, button.step)


def _button(ask):
    return ButtonId.parse(ask.what) if ":" in ask.what else ButtonId(ask.what, step=TYPED)
