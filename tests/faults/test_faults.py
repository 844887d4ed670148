"""The short fault test. docs/reliability.md has the long one."""

import pytest

from tests.faults import faults
from tests.faults.run import Plan, run

ROUNDS = [
    [faults.stall_store_until_told],
    [faults.freeze_bot, faults.cut_commit_replies, faults.answer_5xx, faults.delay_edits],
    [faults.kill_bot, faults.fail_over, faults.answer_429, faults.expire_tokens],
]
PLAN = Plan(seed=1, games=10, rounds=ROUNDS, parties=3, fault_seconds=(1,), timer_seconds=2, waits_for_repeats=False)


@pytest.mark.timeout(300)  # the run has bounds of its own, which say what hung
async def test_every_guarantee_holds_through_an_upgrade_and_while_bots_redis_and_the_platforms_fail(tmp_path):
    verdict = await run(PLAN, tmp_path)
    assert not verdict.failures, str(verdict)
    checked = verdict.counts["Checked"]
    assert all(checked[what] for what in ("members told that the store is down", "messages that end as they should"))
