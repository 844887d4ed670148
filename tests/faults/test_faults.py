"""The short fault test. docs/reliability.md has the long one."""

from tests.faults import faults
from tests.faults.run import Plan, run

ROUNDS = [
    [faults.freeze_redis_until_told],
    [faults.freeze_bot, faults.cut_commit_replies, faults.answer_5xx, faults.delay_edits],
    [faults.kill_bot, faults.kill_redis, faults.answer_429, faults.expire_tokens],
]
PLAN = Plan(
    seed=1,
    games=10,
    rounds=ROUNDS,
    parties=3,
    fault_seconds=(1,),
    timer_seconds=2,
    settle_seconds=30,
    allows_for_load=True,
)


async def test_every_guarantee_holds_while_bots_redis_and_the_platforms_fail(tmp_path):
    verdict = await run(PLAN, tmp_path)
    assert not verdict.failures, str(verdict)
    checked = verdict.counts["Checked"]
    assert all(checked[what] for what in ("members told that the store is down", "messages that show the end"))
