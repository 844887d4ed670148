"""The faults. Each does its harm, notes it on the timeline, and returns once the harm is undone.

A bot is `dying` while it may take a request and never answer, `frozen`, or `away` until it has connected again.
The store is `out`, or its connections are `forgotten`. The platforms are `misleading` while they may post a
message and answer that they failed.
"""

import asyncio
import signal
import time
from contextlib import nullcontext

from tests.faults.stores import Sqlite

CALM_AFTER_THAW = 1  # a thawed bot has a backlog, and may have to connect again


async def kill_bot(rig, random, _seconds):
    await _replace(rig, random.choice(rig.bots), lambda bot: bot.kill())


async def kill_both_bots(rig, _random, _seconds):
    await asyncio.gather(*(_replace(rig, bot, lambda bot: bot.kill()) for bot in rig.bots))


async def terminate_bot(rig, random, _seconds):
    await _replace(rig, random.choice(rig.bots), rig.stop)


async def _replace(rig, bot, end):
    if not bot.running:
        rig.bad_exits.append("exited by itself")
    with rig.timeline.spell("away", bot):
        with rig.timeline.spell("dying", bot):
            await end(bot)
            await asyncio.sleep(0.1)  # for the platforms to notice
        await _start_as_a_supervisor_would(rig, bot)


async def _start_as_a_supervisor_would(rig, bot):
    """A bot that finds its SQLite file locked at start says so, and exits."""
    began = time.time()
    try:
        await rig.start(bot)
    except AssertionError:
        if not (isinstance(rig.store, Sqlite) and rig.timeline.during(began, time.time(), "out")):
            raise
        await _start_as_a_supervisor_would(rig, bot)


async def freeze_bot(rig, random, seconds):
    bot = random.choice(rig.bots)
    may_hold_lock = isinstance(rig.store, Sqlite)
    with rig.timeline.spell("frozen", bot), rig.timeline.spell("out") if may_hold_lock else nullcontext():
        bot.signal(signal.SIGSTOP)
        await asyncio.sleep(seconds)
        bot.signal(signal.SIGCONT)
        await asyncio.sleep(CALM_AFTER_THAW)


async def stall_store(rig, _random, seconds):
    with rig.timeline.spell("out"):
        async with rig.store.stalled():
            await asyncio.sleep(seconds)


async def stall_store_until_told(rig, _random, _seconds):
    """With nothing else wrong, so that there is no excuse for leaving these members unanswered."""

    async def bet(chat):
        ask = await chat.ask(chat.carol, chat.channel, "casino", chat.command(chat.carol, "casino", bet=2))
        await chat.answer_to(ask, 10.5)

    with rig.timeline.spell("out"):
        async with rig.store.stalled():
            await asyncio.gather(*map(bet, rig.chats))


async def kill_redis(rig, random, seconds):
    server = random.choice(rig.store.servers)
    with rig.timeline.spell("out"):
        server.kill()
        await asyncio.sleep(seconds / 2)
        await rig.store.restart(server)


async def fail_over(rig, _random, _seconds):
    replica = await rig.store.start_replica()
    with rig.timeline.spell("out"):
        await rig.store.promote(replica)


async def swallow_replies(rig, random, seconds):
    proxy = random.choice(rig.store.proxies)
    with rig.timeline.spell("out"):
        proxy.swallows_replies = True
        await asyncio.sleep(seconds)
        proxy.swallows_replies = False
        proxy.reset_connections()


async def cut_commit_replies(rig, random, seconds):
    """The store is not out: the bots must ride this through unnoticed."""
    for _ in range(1 + seconds // 2):
        random.choice(rig.store.proxies).commits_to_cut = 1
        await asyncio.sleep(1.5)  # or all three tries of one commit might be cut


async def reset_connections(rig, _random, _seconds):
    for proxy in rig.store.proxies:
        proxy.reset_connections()


async def forget_connections(rig, _random, _seconds):
    with rig.timeline.spell("forgotten"):
        for proxy in rig.store.proxies:
            proxy.forget_connections()


async def answer_429(rig, _random, seconds):
    """The longer waits outlast a bot's patience, which leaves those edits to the timers."""
    for slack in rig.slack.chats:
        slack.retry_after = round(seconds)
    await _fail(rig, 429, seconds=seconds)


async def answer_5xx(rig, random, _seconds):
    await _fail(rig, random.choice((500, 502, 503)))


async def answer_5xx_having_done_it(rig, _random, _seconds):
    with rig.timeline.spell("misleading"):
        await _fail(rig, 502, too_late=True)


async def _fail(rig, status, **how):
    for _ in range(4):
        rig.discord.fail(status, times=1, **how)
        rig.discord.fail(status, on="webhook", times=2, **how)
        rig.discord.fail(status, on="channel", **how)
        for slack in rig.slack.chats:
            (slack.lost_answers if how.get("too_late") else slack.failures).extend([status] * 3)
        await asyncio.sleep(0.3)
    rig.discord.api.faults.clear()
    for slack in rig.slack.chats:
        slack.failures.clear()
        slack.lost_answers.clear()


async def expire_tokens(rig, _random, _seconds):
    for slack in rig.slack.chats:
        slack.expire_response_urls()
    for _ in range(50):  # often, to come between an acknowledgement and what follows it
        rig.discord.expire_tokens()
        await asyncio.sleep(0.02)


async def delay_edits(rig, random, seconds):
    for chat in rig.chats:
        chat.edit_delays += [random.uniform(0, seconds / 3) for _ in range(20)]
    await asyncio.sleep(seconds / 3)
    for chat in rig.chats:
        chat.edit_delays.clear()


OF_BOTS = (kill_bot, terminate_bot, freeze_bot, kill_both_bots)
_OF_ANY_REDIS = (kill_redis, stall_store, swallow_replies, cut_commit_replies, reset_connections, forget_connections)
OF_STORE = {"redis": (*_OF_ANY_REDIS, fail_over), "cluster": _OF_ANY_REDIS, "sqlite": (stall_store,)}
OF_PLATFORMS = (answer_429, answer_5xx, answer_5xx_having_done_it, expire_tokens, delay_edits)


def draw_rounds(random, count, store):
    """`count` faults, in rounds that strike together: at most one each of the bots, the store and the platforms."""
    rounds = []
    while (left := count - sum(map(len, rounds))) > 0:
        if len(rounds) % 10 == 0:
            rounds.append([stall_store_until_told])
        else:
            kinds = random.sample((OF_BOTS, OF_STORE[store], OF_PLATFORMS), min(left, random.choice((2, 3, 3))))
            rounds.append([random.choice(kind) for kind in kinds])
    return rounds
