"""Sharing a long run among the cores, with a progress bar."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from multiprocessing import Pool
from typing import TypeVar

Part = TypeVar("Part")


def share_out(work: Callable[[range], Part], total: int, batch: int, *, quiet: bool) -> Iterator[Part]:
    """Yield `work` of each batch of `range(total)`, in any order."""
    batches = [range(start, min(start + batch, total)) for start in range(0, total, batch)]
    processes = min(_cores(), len(batches))
    with ExitStack() as stack:
        if processes > 1:
            # Ctrl-C is for this process to handle, or every worker would print a traceback.
            pool = stack.enter_context(Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)))
            parts: Iterator[Part] = pool.imap_unordered(work, batches)
        else:
            parts = map(work, batches)
        if quiet or not sys.stderr.isatty():
            yield from parts
        else:
            from bot.app.analysis.charts import with_progress  # rich takes a while to load

            yield from with_progress(parts, len(batches))


def _cores() -> int:
    """The cores that this process may use, which `taskset` can narrow."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
