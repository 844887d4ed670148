"""One run: begin on the old release, upgrade, play under faults, leave the bots to finish, and judge what happened."""

import asyncio
import contextlib
import itertools
import time
from dataclasses import dataclass
from random import Random

from bot.records import Board
from tests.faults import answers, endings, logs, messages, moves
from tests.faults.evidence import gather_evidence
from tests.faults.platforms import REPEAT_DELAYS
from tests.faults.players import Party
from tests.faults.release import ROOT, unpack_format_1
from tests.faults.rig import open_rig
from tests.faults.verdict import Verdict

OLD_RELEASE_SHARE = 0.05  # of the games
FIRST_OCCASIONS = ("tournament", "daily", "challenge")  # so that even a short run has them


@dataclass(frozen=True)
class Plan:
    seed: int
    games: int  # at least; play goes on until the last fault is over
    rounds: list  # of faults that strike together
    store: str = "redis"
    slack: str = "http"  # two workspaces; or "socket", one
    parties: int = 10  # playing at once on Discord, and in each workspace
    fault_seconds: tuple = (1, 3, 5, 6)  # either side of the 4 s for which a bot waits on the store
    timer_seconds: int = 8
    waits_for_repeats: bool = True  # of messages that are right already

    @property
    def seconds(self):
        """A bound on play, and on finishing, that only a broken bot reaches."""
        return 60 + self.games / 2 + 10 * len(self.rounds)


async def run(plan, folder):
    verdict, old_release = Verdict(), unpack_format_1(folder / "format-1")
    async with open_rig(folder, plan) as rig:
        await rig.deploy(old_release or ROOT)
        began = time.time()
        playing = asyncio.create_task(_Play(rig, plan, verdict, is_format_1=bool(old_release)).run())
        if not await _in_time(rig, plan, playing.done):
            verdict.fail(answers.RECOVERS, f"{plan.games} games were not dealt in {plan.seconds} s")
            playing.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await playing
        played = time.time()
        if not await _in_time(rig, plan, lambda: _is_finished(rig, plan)):
            verdict.fail(answers.RECOVERS, f"the bots were still busy {plan.seconds} s after the last game")
        verdict.count("Seconds", "of play", round(played - began))
        verdict.count(
            "Seconds", "of play in which a bot or the test had no core", round(rig.timeline.lost(began, played))
        )
        verdict.count("Seconds", "for the bots to finish alone", round(time.time() - played))
        # On a thread: while it works the platforms must answer the bots' pings, or lose their sockets.
        apart = await asyncio.to_thread(_judge_messages, verdict, rig, gather_evidence(rig))
        await asyncio.gather(*(messages.press_to_mend(verdict, *found) for found in apart))
        await asyncio.gather(*map(rig.stop, rig.bots))
        communities = gather_evidence(rig)
        for evidence, oracle in itertools.product(communities, (moves, answers, endings)):
            oracle.judge(verdict, rig, evidence)
        logs.judge(verdict, rig, communities)
    return verdict


def _judge_messages(verdict, rig, communities):
    return [(evidence.chat, *found) for evidence in communities for found in messages.judge(verdict, rig, evidence)]


class _Play:
    def __init__(self, rig, plan, verdict, is_format_1):
        self._rig, self._plan, self._verdict, self._is_format_1 = rig, plan, verdict, is_format_1
        self._numbers = itertools.count(1)
        self._dealt = 0
        self._faults_over = False

    async def run(self):
        async with asyncio.TaskGroup() as tasks:
            served = list(self._rig.chats)
            self._start_parties(tasks, served)
            if self._is_format_1:
                await self._until_dealt(self._plan.games * OLD_RELEASE_SHARE)
                await self._rig.upgrade()
                self._is_format_1 = False
                self._start_parties(tasks, [chat for chat in self._rig.chats if chat not in served])
            await self._strike_all()
            self._faults_over = True

    def _start_parties(self, tasks, chats):
        for chat, place in itertools.product(chats, range(self._plan.parties)):
            first = dict(enumerate(FIRST_OCCASIONS)).get(place)
            tasks.create_task(self._keep_playing(chat, None if first == "daily" and self._is_format_1 else first))

    async def _keep_playing(self, chat, occasion):
        members = [chat.member(10 + number) for number in range(4 * self._plan.parties)]
        while not self._faults_over or self._dealt < self._plan.games:
            random = Random(f"{self._plan.seed} {(number := next(self._numbers))}")
            dealt = await Party(chat, random, number, members, occasion=occasion, is_format_1=self._is_format_1).play()
            self._dealt, occasion = self._dealt + dealt, None

    async def _until_dealt(self, games):
        while self._dealt < games:  # noqa: ASYNC110 (a count has no event)
            await asyncio.sleep(0.1)

    async def _strike_all(self):
        plan = self._plan
        for number, faults in enumerate(plan.rounds):
            await asyncio.sleep(0.5)
            await self._until_dealt(plan.games * number / len(plan.rounds))
            await asyncio.gather(*(self._strike(fault, f"{plan.seed} {number} {fault.__name__}") for fault in faults))

    async def _strike(self, fault, seed):
        random = Random(seed)
        await asyncio.sleep(random.uniform(0, 0.5))
        self._verdict.count("Faults", fault.__name__.replace("_", " "))
        await fault(self._rig, random, random.choice(self._plan.fault_seconds))


async def _in_time(rig, plan, is_so):
    began = time.time()
    while not is_so():
        if time.time() - began - rig.timeline.lost(began, time.time()) > plan.seconds:
            return False
        await asyncio.sleep(0.25)
    return True


def _is_finished(rig, plan):
    """Whether the platforms have gone quiet, and the store has nothing left to end or to show."""
    return not (any(_is_busy(rig, chat) for chat in rig.chats) or _has_work_left(rig, plan))


def _has_work_left(rig, plan):
    boards = [record for record in rig.store.journal.newest() if isinstance(record, Board) and not record.is_private]
    if any(board.repaint_at or not board.is_over for board in boards):
        return True
    if not plan.waits_for_repeats:
        boards = [record for evidence in gather_evidence(rig) for record in messages.awaiting_repeat(rig, evidence)]
    return any(board.repeat_at or board.retiring for board in boards)


def _is_busy(rig, chat):
    now = time.time()
    return any(sight.time > now - 0.5 for sight in chat.sights[-1:]) or any(
        _is_open(rig, ask, now) for ask in chat.asks
    )


def _is_open(rig, ask, now):
    """Whether a request may yet start something."""
    if ask.answered or ask.hindered or not ask.acknowledged or rig.timeline.during(ask.time, now, "dying"):
        return ask.repeated and now < ask.time + max(REPEAT_DELAYS) + 0.2
    return now < ask.time + 10 + min(50, rig.timeline.lost(ask.time, now))
