"""Every request is acknowledged in 3 s and answered in 10, a repeat earns no refusal, and the bots recover."""

from itertools import pairwise

from bot.records import Profile, Seating
from bot.service.core.requests import receipt_of
from bot.store.interface import TIMEOUT_SECONDS
from bot.views.refusals import Cause
from tests.faults.reading import refusal_in

ACKNOWLEDGED = "every request that reaches a live process is acknowledged within 3 s"
ANSWERED = "a member is answered within 10 s, if only to say that the store is down"
RECOVERS = "the bot recovers"
NO_REFUSAL = "a request that took effect earns no refusal"
TOO_BUSY = 0.5  # seconds lost to a busy machine, which is half of what a bot keeps in hand

_FAILURES = (Cause.DONE_NOT_SHOWN, Cause.PLATFORM_FAILING, Cause.CANNOT_POST, Cause.CANNOT_HOST, Cause.CANNOT_SHOW)
_NO_ROOM = (Cause.SEATED, Cause.SEATED_WAITING, Cause.TOURNAMENT_RUNNING)


def judge(verdict, rig, evidence):
    chat = evidence.chat
    receipts = {
        receipt: version.mark
        for versions in evidence.histories.values()
        for version in reversed(versions)
        if isinstance(version.record, Profile)
        for receipt in version.record.receipts
    }
    for ask in evidence.asks:
        name = f"{chat.platform} {ask.what} in {ask.channel} at {ask.time:.2f}"
        verdict.count("Requests", f"on {chat.platform}")
        verdict.count("Requests", "delivered again later", ask.repeated)
        _judge_acknowledgement(verdict, rig, chat, ask, name)
        _judge_answer(verdict, rig.timeline, ask, name)
        for sight in ask.answers:
            refusal = refusal_in(sight.message)
            verdict.require(refusal is not Cause.UNEXPECTED, RECOVERS, f"{name} failed unexpectedly")
            if refusal in (Cause.STORE_DOWN, Cause.UNCONFIRMED):
                _judge_store_failure(verdict, rig.timeline, ask, sight, name)
            elif refusal and refusal not in _FAILURES and (applied := receipts.get(receipt_of(ask.id))):
                if applied < sight.mark and not (refusal in _NO_ROOM and _room_was_made(evidence, ask, applied)):
                    verdict.fail(NO_REFUSAL, f"{name} was told {refusal.name}")
                else:
                    verdict.set_apart("requests rightly refused, whose repeat came when they could be carried out")


def _room_was_made(evidence, ask, applied):
    """Whether an earlier game stood in the way until after the request came. Its repeat can overtake the refusal."""

    def held(version):
        seating = version.record or Seating(id=ask.channel)
        return {seating.seats.get(ask.member, ""), seating.tournament} - {""}

    versions = evidence.histories.get(Seating.key_of(ask.channel), ())
    return any(held(old) - held(new) for old, new in pairwise(versions) if ask.mark <= new.mark < applied)


def _judge_acknowledgement(verdict, rig, chat, ask, name):
    timeline, window = rig.timeline, (ask.time, ask.time + 3)
    if ask.acknowledged:
        verdict.count("Checked", "requests acknowledged in 3 s")
        verdict.count("Checked", "... of them with the store out", bool(timeline.during(ask.time, ask.time, "out")))
        if not timeline.during(*window, "frozen"):
            verdict.longest("an acknowledgement, with no bot frozen", ask.acknowledged - ask.time)
        return
    absent = {spell.subject for spell in timeline.during(*window, "away", "frozen")}
    # Discord gives a request to both bots, and Slack to one.
    if len(absent) == len(rig.bots) or (chat is not rig.discord and timeline.during(*window, "dying", "frozen")):
        verdict.set_apart("requests not acknowledged, having reached only dead or frozen bots")
    elif timeline.lost(*window) > TOO_BUSY:
        verdict.set_apart("requests not acknowledged on a machine too busy to run the bots")
    else:
        verdict.fail(ACKNOWLEDGED, name)


def _judge_answer(verdict, timeline, ask, name):
    if not ask.acknowledged or (ask.answered and ask.answered - ask.time <= 10 + timeline.lost(ask.time, ask.answered)):
        return
    if ask.hindered:
        verdict.set_apart("requests not answered in 10 s, the platform having refused the answer")
    elif timeline.during(ask.time, ask.time + 10 + timeline.lost(ask.time, ask.time + 10), "dying", "frozen"):
        verdict.set_apart("requests not answered in 10 s, a bot having died or frozen meanwhile")
    elif ask.answered and timeline.lost(ask.time, ask.answered) > 4 * TOO_BUSY:
        verdict.set_apart("requests answered late on a machine too busy to run the bots")
    else:
        verdict.fail(ANSWERED, f"{name}, answered at {ask.answered}")


def _judge_store_failure(verdict, timeline, ask, sight, name):
    if sight is ask.answers[0]:
        verdict.count("Checked", "members told that the store is down")
        if not ask.hindered and not timeline.during(ask.time, sight.time, "frozen"):
            verdict.longest("telling a member that the store is down", sight.time - ask.time)
    # A frozen bot's calls run out of time too.
    had_cause = timeline.during(ask.time - 0.5, sight.time, "out", "frozen")
    had_cause = had_cause or timeline.lost(ask.time, sight.time) > TIMEOUT_SECONDS / 2
    verdict.require(had_cause, RECOVERS, f"{name} was told that the store is down, and it was not")
