"""The shared behaviours, on two Slack workspaces at once: one process, and the same channel, member and game ids."""

import asyncio
import contextlib
import inspect
from contextvars import ContextVar

import pytest
from aiohttp import web

from adapters import slack as slack_adapter
from bot.records import Stats
from bot.service import Service
from tests.club import Club
from tests.platforms import test_behaviours
from tests.redis_server import free_port
from tests.standins.slack import SlackChat
from tests.standins.slack_workspaces import SlackWorkspaces

BEHAVIOURS = {
    name.removeprefix("test_"): test
    for name, test in vars(test_behaviours).items()
    if name.startswith("test_") and inspect.signature(test).parameters.keys() <= {"club", "chat"}
}
asking = ContextVar("asking")


class SharedService(Service):
    """Tells each club of its own finished requests, and deals from that club's entropy."""

    clubs = None

    async def handle(self, request, reply):
        asking.set(club := self.clubs[request.community])
        await super().handle(request, reply)
        club.note_finished()

    async def keep_installation(self, community, encrypted):
        await super().keep_installation(community, encrypted)
        if encrypted is None:
            self.clubs[community].note_finished()


class Deployment:
    def __init__(self, slack, store):
        self.slack, self.store, self.clubs = slack, store, {}
        self.meeting = asyncio.Barrier(2)
        self._process = contextlib.AsyncExitStack()

    def club(self, chat):
        self.clubs[chat.community] = WorkspaceClub(self, chat)
        return self.clubs[chat.community]

    async def start(self, chat=None):
        """Serve the many workspaces, or else `chat` with its own token."""
        chat, first = chat or self.slack, next(iter(self.clubs.values()))
        adapter, since = slack_adapter.platform.adapter(chat.env), chat.connections
        given = {"clock": lambda: first.now, "entropy": lambda count: asking.get(first).entropy(count)}
        service = SharedService("slack", adapter, self.store, first.defaults, first.metrics, **given)
        service.clubs = self.clubs
        for club in self.clubs.values():
            club.service, club.metrics = service, first.metrics
        app = web.Application()
        app.add_routes(adapter.routes())
        server = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await server.setup()
        self._process.push_async_callback(server.cleanup)
        await web.TCPSite(server, "127.0.0.1", int(self.slack.env["PORT"])).start()
        self._process.push_async_callback(asyncio.gather, asyncio.create_task(adapter.run(service)))
        self._process.push_async_callback(adapter.stop)
        await chat.connected(since)
        while not adapter.ready:  # noqa: ASYNC110 (an adapter offers no event to wait on)
            await asyncio.sleep(0.001)

    async def stop(self):
        await self._process.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def together(self, step):
        """Take `step` once, when both clubs have come to it."""
        if await self.meeting.wait() == 0:
            await step()
        await self.meeting.wait()


class WorkspaceClub(Club):
    def __init__(self, deployment, chat):
        super().__init__(chat, deployment.store, 1, {})
        self.deployment = deployment

    async def restart(self):
        await self.deployment.together(self.deployment.restart)

    async def pass_time(self, seconds):
        await self.deployment.meeting.wait()  # the process has one clock, which must not move under the other club
        self.now += seconds
        await self.deployment.together(self.service.fire_due_timers)


@pytest.fixture
async def deployment(redis_store):
    slack = SlackWorkspaces(free_port())
    await slack.start()
    deployment = Deployment(slack, redis_store)
    yield deployment
    await deployment.stop()
    await slack.close()
    clubs = deployment.clubs.values()
    for club in clubs:
        assert not club.chat.violations
        assert set(club.errors()) == {cause for each in clubs for cause in each.expected_errors}


@pytest.fixture
async def clubs(deployment):
    clubs = [deployment.club(deployment.slack.workspace(team)) for team in ("T0FIRST", "T0SECOND")]
    await deployment.start()
    for club in clubs:
        assert (await deployment.slack.install(club.chat.community))[0] == 200
    return clubs


@pytest.mark.parametrize("behaviour", BEHAVIOURS.values(), ids=BEHAVIOURS)
async def test_both_at_once(clubs, behaviour):
    async with asyncio.TaskGroup() as tasks:
        for club in clubs:
            fixtures = {"club": club, "chat": club.chat}
            tasks.create_task(behaviour(**{name: fixtures[name] for name in inspect.signature(behaviour).parameters}))


async def test_a_button_moves_only_its_own_workspaces_game(clubs):
    first, second = clubs
    ours, theirs = await first.deal(), await second.deal()
    assert ours.buttons == theirs.buttons
    before = await second.dump()
    await first.press(first.alice, ours, "Flip")
    assert (await first.match(ours)).game.battles == 1
    assert await second.dump() == before


async def test_a_stuck_workspace_holds_up_no_other(clubs):
    stuck, other = clubs
    stuck.chat.api_open.clear()
    await stuck.chat.command(stuck.alice, "solo")
    assert "Alice wins" in (await other.win(other.alice, other.bob)).text
    assert not stuck.chat.messages
    stuck.chat.api_open.set()
    await stuck.chat.until(stuck.chat.public)


async def test_removing_the_app_deletes_its_token_at_once_and_leaves_the_other_workspace(clubs):
    gone, other = clubs
    for club in clubs:
        await club.win(club.alice, club.bob)
    await gone.act(gone.chat.remove_bot())
    assert await gone.service.installation("T0FIRST") is None
    assert await gone.record(Stats, gone.alice)
    await asyncio.gather(*(club.pass_time(7 * 24 * 3600) for club in clubs))
    assert not await gone.dump()
    assert await other.record(Stats, other.alice)
    assert "xoxb" not in repr(await other.dump())


async def test_a_workspace_that_ran_on_one_token_keeps_its_records_and_its_live_board(deployment):
    before = SlackChat()
    await before.start()
    club = deployment.club(before)
    await deployment.start(before)
    await club.win(club.alice, club.bob)
    board = await club.deal()
    await deployment.stop()
    await before.close()

    after = deployment.slack.workspace(before.community)
    after.messages, club = before.messages, deployment.club(after)
    await deployment.start()
    await deployment.slack.install(after.community)
    assert await club.press(club.alice, board, "Flip") != board
    assert (await club.match(board)).game.battles == 1
    assert await club.record(Stats, club.alice)


async def test_the_home_tab_shows_its_own_workspaces_leaders(clubs):
    first, second = clubs
    await first.win(first.alice, first.bob)
    pages = [await club.chat.open_home(club.carol) for club in (first, second)]
    assert all("/war" in page for page in pages)
    assert ["Alice" in page for page in pages] == [True, False]
