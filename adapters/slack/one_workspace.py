"""Whether the app is still in its workspace, which decides whether the workspace's data is kept.

Slack's `app_uninstalled` is lost on a bot that is offline, so a revoked token counts as a removal too.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from adapters.slack.api import DEAD_TOKEN_ERRORS, REVOKED_TOKEN_ERRORS, SlackApi
from adapters.slack.clock import check_clock
from adapters.slack.retry import retry_until_done
from adapters.slack.tokens import Identity, TokenRefused, identify
from bot.chat import Core, RetryLater

log = structlog.get_logger()

_CHECK_SECONDS = 300


class Installation:
    def __init__(self, core: Core, api: SlackApi, *, over_http: bool) -> None:
        self._core = core
        self._api = api
        self._over_http = over_http
        self._team = ""  # unknown until the token has worked

    async def sign_in(self) -> Identity:
        """Wait for Slack to answer. Raises `TokenRefused`."""
        identity = await retry_until_done(self._identify, "reach Slack")
        self._team = identity.team
        if identity.missing_scopes:
            log.warning("The Slack app lacks scopes; run `warbot doctor`", missing=identity.missing_scopes)
        return identity

    async def watch(self) -> None:
        """Check the token every few minutes, and at once when it is in doubt. Raises `TokenRefused` when it is dead.

        Each routine check that passes cancels any removal, such as one noted by a process with an older token.
        """
        await self._note_presence()
        while True:
            try:
                await asyncio.wait_for(self._api.token_in_doubt.wait(), _CHECK_SECONDS)
            except TimeoutError:
                if await self.check_token():
                    await self._note_presence()
            else:
                await self.check_token()
                self._api.token_in_doubt.clear()

    async def check_token(self) -> bool:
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

    async def uninstalled(self) -> None:
        await _until_stored(self._note_removal)
        self._api.token_in_doubt.set()

    async def _identify(self) -> Identity:
        try:
            identity = await identify(self._api)
        except TokenRefused as refusal:
            if refusal.error in REVOKED_TOKEN_ERRORS:
                await _until_stored(self._note_removal)
            raise
        if wrong_clock := check_clock(identity.clock_offset, over_http=self._over_http):
            log.warning(f"{wrong_clock.text} {wrong_clock.remedy}")
        return identity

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
    async def attempt() -> None:
        try:
            await change()
        except Exception as error:
            log.warning("The store did not take a change of installation", error=repr(error))
            raise RetryLater from error

    await retry_until_done(attempt, "record whether the bot is installed")
