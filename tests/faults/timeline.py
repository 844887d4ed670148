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
    def __init__(self, allows_for_load):
        self._allows_for_load = allows_for_load
        self._spells = []
        self._beats = []  # (the journal's mark, the time)
        self._losses = []  # (the time, the seconds lost since the beat before)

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
            self._beats.append((journal.mark(), now := time.time()))
            if self._allows_for_load:
                waits = _waits_for_a_core(bots)
                lost = [seconds - waited.get(thread, seconds) for thread, seconds in waits.items()]
                self._losses.append((now, max([now - before - BEAT, *lost])))

    def lost(self, start, end):
        """Seconds in which a bot, or the test itself, could have run and had no core. Always 0 in a strict run."""
        return sum(seconds for moment, seconds in self._losses if start <= moment <= end)

    def time_of(self, mark):
        """The first beat after a write."""
        later = bisect.bisect(self._beats, (mark, math.inf))
        return self._beats[later][1] if later < len(self._beats) else time.time()


def _waits_for_a_core(bots):
    """So far, by thread. Only Linux tells."""
    waits = {}
    for bot in bots:
        with contextlib.suppress(OSError, IndexError):  # it has just ended
            for thread in Path(f"/proc/{bot.pid}/task").iterdir() if bot.running else ():
                waits[thread.name] = int((thread / "schedstat").read_text().split()[1]) / 1e9
    return waits
