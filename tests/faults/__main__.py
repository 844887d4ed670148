"""The long fault test: python -m tests.faults --games 1000 --faults 100 --seed 1 --store redis --slack http"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tests.faults.faults import draw_rounds
from tests.faults.run import Plan, run
from tests.faults.stores import STORES


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description="Play many games under faults.")
    parser.add_argument("--games", type=int, default=1000, help="how many to deal, at least")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--store", choices=STORES, default="redis")
    parser.add_argument("--slack", choices=("http", "socket"), default="http", help="two workspaces, or one")
    given = parser.parse_args()
    rounds = draw_rounds(Random(given.seed), given.faults, given.store)
    plan = Plan(given.seed, given.games, rounds, given.store, given.slack)
    folder, began = Path(tempfile.mkdtemp(prefix="warbot-faults-")), time.monotonic()
    verdict = asyncio.run(run(plan, folder))
    print(f"Seed {given.seed}, {given.store}, {given.faults} faults, {time.monotonic() - began:.0f} s\n{verdict}")
    if verdict.failures:
        sys.exit(f"The bots' logs and the store's files are kept in {folder}")
    shutil.rmtree(folder)


main()
