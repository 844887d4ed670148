"""The workspace of SLACK_BOT_TOKEN, and whether the app is still in it, which decides whether its data is kept.

Slack's `app_uninstalled` is lost on a bot that is offline, so a revoked token counts as a removal too.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from adapters.slack.api import DEAD_TOKEN_ERRORS, REVOKED_TOKEN_ERRORS, SlackApi
from adapters.slack.clock import check_clock
from adapters.slack.retry import retry_store, retry_until_done
from adapters.slack.tokens import SignIn, TokenRefused, identify
from adapters.slack.workspace import OpenWorkspace, Workspace
from bot.chat import Core, RetryLater

log = structlog.get_logger()

_CHECK_SECONDS = 300


class OneWorkspace:
    def __init__(self, core: Core, api: SlackApi, open_workspace: OpenWorkspace, *, over_http: bool) -> None:
        self._core = core
        self._api = api
        self._open_workspace = open_workspace
        self._over_http = over_http
        self._team = ""  # unknown until the token has worked
        self._in_doubt = asyncio.Event()
        api.on_dead_token = self._in_doubt.set
        self.only: Workspace | None = None

    async def start(self) -> None:
        """Wait for Slack to answer. Raises `TokenRefused`."""
        answer = await retry_until_done(self._identify, "reach Slack")
        self._team = answer.identity.team
        self.only = self._open_workspace(answer.identity, self._api)
        log.info("Signed in to Slack", workspace=answer.team_name, mode="http" if self._over_http else "socket")
        if answer.missing_scopes:
            log.warning("The Slack app lacks scopes; run `warbot doctor`", missing=answer.missing_scopes)

    async def find(self, team: str) -> Workspace | None:
        """In a shared channel, a request may name the member's own team, or none."""
        return self.only

    def tokens(self) -> list[str]:
        return [str(self._api.client.token)]

    async def watch(self) -> None:
        """Check the token every few minutes, and at once when it is in doubt. Raises `TokenRefused` when it is dead.

        Each routine check that passes cancels any removal, such as one noted by a process with an older token.
        """
        await self._note_presence()
        while True:
            try:
                await asyncio.wait_for(self._in_doubt.wait(), _CHECK_SECONDS)
            except TimeoutError:
                if await self.check_tokens():
                    await self._note_presence()
            else:
                await self.check_tokens()
                self._in_doubt.clear()

    async def check_tokens(self) -> bool:
        """Whether Slack confirms the token. Raises `TokenRefused` when it is dead."""
        with contextlib.suppress(RetryLater):
            try:
                await self._identify()
                return True
            except TokenRefused as refusal:
                if refusal.error in DEAD_TOKEN_ERRORS:
                    raise
                log.warning("Slack would not confirm the bot token", error=refusal.error)
        return False

    async def uninstalled(self, team: str, at: float) -> None:
        if team == self._team:
            await _until_stored(self._note_removal)
            self._in_doubt.set()

    async def _identify(self) -> SignIn:
        try:
            answer = await identify(self._api)
        except TokenRefused as refusal:
            if refusal.error in REVOKED_TOKEN_ERRORS:
                await _until_stored(self._note_removal)
            raise
        if wrong_clock := check_clock(answer.clock_offset, over_http=self._over_http):
            log.warning(f"{wrong_clock.text} {wrong_clock.remedy}")
        return answer

    async def _note_presence(self) -> None:
        await _until_stored(partial(self._core.added_to, self._team))

    async def _note_removal(self) -> None:
        """Slack does not say whose a revoked token was, so at the start it is taken for the one stored workspace's."""
        teams = [self._team] if self._team else [team async for team in self._core.communities()]
        if len(teams) == 1:
            await self._core.removed_from(teams[0])
            log.warning("The app was removed from its Slack workspace", workspace=teams[0])
        elif teams:
            log.warning("The revoked token may be of any stored Slack workspace, so all are kept", workspaces=teams)


async def _until_stored(change: Callable[[], Awaitable[None]]) -> None:
    await retry_store(change, "record whether the bot is installed")
