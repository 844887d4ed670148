"""When each part was out of order, and how much time a busy machine took from the bots."""

import asyncio
import bisect
import contextlib
import math
import time
from dataclasses import dataclass
from pathlib import Path

BEAT = 0.05


@dataclass
class Spell:
    """A time in which something was wrong."""

    state: str
    subject: object
    start: float
    end: float = math.inf


class Timeline:
    def __init__(self):
        self._spells = []
        self._losses = [(0, 0)]  # (the time, the seconds lost until then)

    @contextlib.contextmanager
    def spell(self, state, subject=None):
        self._spells.append(spell := Spell(state, subject, time.time()))
        yield
        spell.end = time.time()

    def during(self, start, end, *states):
        return [spell for spell in self._spells if spell.state in states and spell.start <= end and start <= spell.end]

    async def beat(self, journal, bots):
        waits = {}
        while True:
            before, waited = time.time(), waits
            await asyncio.sleep(BEAT)
            journal.mark()  # which dates the newest writes
            now, waits = time.time(), _waits_for_a_core(bots)
            lost = max([now - before - BEAT, *(wait - waited.get(thread, wait) for thread, wait in waits.items())])
            self._losses.append((now, self._losses[-1][1] + lost))

    def lost(self, start, end):
        """Seconds in which a bot, or the test itself, could have run and had no core."""
        before, after = (self._losses[bisect.bisect(self._losses, (moment, math.inf)) - 1] for moment in (start, end))
        return after[1] - before[1]


def _waits_for_a_core(bots):
    """So far, by thread. Only Linux tells."""
    waits = {}
    for bot in bots:
        with contextlib.suppress(OSError, IndexError):  # it has just ended
            for thread in Path(f"/proc/{bot.pid}/task").iterdir() if bot.running else ():
                waits[thread.name] = int((thread / "schedstat").read_text().split()[1]) / 1e9
    return waits
