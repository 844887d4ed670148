"""One run: play under faults, leave the bots alone to finish, and judge what happened."""

import asyncio
import itertools
import time
from dataclasses import dataclass
from random import Random

from bot.records import Board, decode
from tests.faults import answers, endings, logs, moves
from tests.faults.platforms import REPEAT_DELAYS
from tests.faults.players import Party
from tests.faults.rig import open_rig
from tests.faults.verdict import Verdict


@dataclass(frozen=True)
class Plan:
    seed: int
    games: int  # at least; play goes on until the last fault is over
    rounds: list  # of faults that strike together
    parties: int = 16  # playing at once on each platform
    fault_seconds: tuple = (1, 3, 5, 6)  # either side of the 4 s for which a bot waits on the store
    timer_seconds: int = 8
    settle_seconds: int = 180  # at most, for the timers to end every game and show it
    allows_for_load: bool = False  # time in which a bot waits for a core does not count against it

    @property
    def play_seconds(self):
        """A bound that only a broken bot reaches."""
        return 30 + self.games + 20 * len(self.rounds)


async def run(plan, folder):
    verdict = Verdict()
    async with open_rig(folder, plan) as rig:
        try:
            async with asyncio.timeout(plan.play_seconds):
                await _Play(rig, plan, verdict).run()
        except TimeoutError:
            verdict.fail("the bot recovers", f"{plan.games} games were not dealt in {plan.play_seconds} s")
        await _settle(rig, plan.settle_seconds)
        await asyncio.gather(*map(rig.stop, rig.bots))
        histories = rig.journal.histories()
        for chat in rig.chats:
            for oracle in (moves, answers, endings):
                oracle.judge(verdict, rig, chat, histories[chat.platform])
        logs.judge(verdict, rig, histories)
        for number, bot in enumerate(rig.bots):
            (folder / f"bot{number}.log").write_text(bot.log)
    return verdict


class _Play:
    def __init__(self, rig, plan, verdict):
        self._rig, self._plan, self._verdict = rig, plan, verdict
        self._channels = itertools.count(1)
        self._dealt = 0
        self._faults_over = False

    async def run(self):
        async with asyncio.TaskGroup() as tasks:
            for chat in self._rig.chats * self._plan.parties:
                tasks.create_task(self._keep_playing(chat))
            await self._strike_all()
            self._faults_over = True

    async def _keep_playing(self, chat):
        members = [chat.member(10 + number) for number in range(4 * self._plan.parties)]
        while not self._faults_over or self._dealt < self._plan.games:
            number = next(self._channels)
            dealt = await Party(chat, Random(f"{self._plan.seed} {number}"), chat.channel_id(number), members).play()
            self._dealt += dealt

    async def _strike_all(self):
        plan = self._plan
        for number, faults in enumerate(plan.rounds):
            await asyncio.sleep(0.5)
            while self._dealt < plan.games * number / len(plan.rounds):  # noqa: ASYNC110 (spreads them over the games)
                await asyncio.sleep(0.1)
            await asyncio.gather(*(self._strike(fault, f"{plan.seed} {number} {fault.__name__}") for fault in faults))

    async def _strike(self, fault, seed):
        random = Random(seed)
        await asyncio.sleep(random.uniform(0, 0.5))
        self._verdict.count("Faults", fault.__name__.replace("_", " "))
        await fault(self._rig, random, random.choice(self._plan.fault_seconds))


async def _settle(rig, seconds):
    """Wait until the store has nothing left to end or to show, and the platforms have gone quiet."""
    give_up = time.time() + seconds
    while time.time() < give_up:
        await asyncio.sleep(0.25)
        if not any([await _is_busy(rig, chat) for chat in rig.chats]):
            return


async def _is_busy(rig, chat):
    now = time.time()
    if any(sight.time > now - 0.5 for sight in chat.sights[-1:]) or any(_is_open(rig, ask, now) for ask in chat.asks):
        return True
    records = [decode(key, data) async for key, data in rig.store.scan(f"{chat.platform}:{chat.community}")]
    boards = [record for record in records if isinstance(record, Board)]
    return any(board.repaint_at or not board.is_over for board in boards)


def _is_open(rig, ask, now):
    """Whether a request may yet start something."""
    if ask.answered or ask.hindered or rig.timeline.during(ask.time, now, "dying"):
        return ask.repeated and now < ask.time + max(REPEAT_DELAYS) + 0.2
    return now < ask.time + 10 + rig.timeline.lost(ask.time, now)
