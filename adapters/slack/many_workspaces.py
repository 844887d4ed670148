"""The workspaces that have added the app. Their tokens are in the store, so that any process serves any of them."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import msgspec
import structlog

from adapters.slack.api import REVOKED_TOKEN_ERRORS, SlackApi
from adapters.slack.clock import check_clock
from adapters.slack.config import SECRET_KEY
from adapters.slack.encryption import Cipher
from adapters.slack.retry import retry_store
from adapters.slack.tasks import Tasks
from adapters.slack.tokens import Identity, SignIn, TokenRefused, identify
from adapters.slack.workspace import OpenWorkspace, Workspace
from bot.chat import Core, RetryLater, SettingError

log = structlog.get_logger()

FRESH_SECONDS = 5  # for which the store is not read again; removing the app and adding it back takes longer
_CHECK_SECONDS = 3600


class _Installation(msgspec.Struct, frozen=True):
    """Stored, so a field may be added with a default, but never renamed or removed."""

    token: str
    bot: str
    url: str
    at: int  # by Slack's clock


@dataclass(slots=True)
class _Loaded:
    encrypted: str
    installation: _Installation
    workspace: Workspace
    read_at: float = 0


class ManyWorkspaces:
    only = None

    def __init__(
        self,
        core: Core,
        secret_key: str,
        api_for: Callable[[str], SlackApi],
        open_workspace: OpenWorkspace,
        background: Tasks,
        clock: Callable[[], float],
        *,
        over_http: bool,
    ) -> None:
        self._over_http = over_http
        self._clock_is_wrong = False
        self._core = core
        self._secret_key = secret_key
        self._api_for = api_for
        self._open_workspace = open_workspace
        self._background = background
        self._clock = clock
        self._loaded: dict[str, _Loaded] = {}
        self._in_doubt: set[str] = set()

    async def start(self) -> None:
        if not await retry_store(self._key_fits, "read the Slack installations"):
            raise SettingError(
                f"{SECRET_KEY} is not the key that encrypted the Slack workspaces' tokens. "
                "Set the earlier key again; nothing was changed."
            )

    async def watch(self) -> None:
        """Slack's word of a removal is lost on a bot that is offline."""
        while True:
            await self.check_tokens()
            await asyncio.sleep(_CHECK_SECONDS)

    async def check_tokens(self) -> None:
        for team in await retry_store(self._teams, "list the Slack workspaces"):
            await self._check_token(team)

    async def find(self, team: str) -> Workspace | None:
        loaded = self._loaded.get(team)
        if not (loaded and 0 <= self._clock() - loaded.read_at < FRESH_SECONDS):
            loaded = await self._load(team) if team else None
        return loaded.workspace if loaded else None

    def tokens(self) -> list[str]:
        return [loaded.installation.token for loaded in self._loaded.values()]

    async def install(self, token: str) -> None:
        """Raises whatever Slack or the store does."""
        answer = await self._identify(token)
        team = answer.identity.team
        installation = _Installation(token, answer.identity.bot, answer.identity.url, answer.time)
        encrypted = self._cipher(team).encrypt(msgspec.json.encode(installation), self._clock())
        await self._core.added_to(team)  # first, so that a workspace in use never has a date for its deletion
        await self._core.keep_installation(team, encrypted)
        await self._load(team)
        log.info("A Slack workspace added the app", workspace=team)

    async def uninstalled(self, team: str, at: float) -> None:
        await self._remove(team, unless=lambda installation: installation.at > at)

    async def _remove(self, team: str, unless: Callable[[_Installation], bool]) -> None:
        """`unless` tells an installation that came after the removal."""

        async def remove() -> None:
            if (loaded := await self._load(team)) and unless(loaded.installation):
                return
            await self._core.removed_from(team)  # first: while the token is stored, a check can find this again
            await self._core.keep_installation(team, None)
            self._loaded.pop(team, None)
            log.info("A Slack workspace removed the app", workspace=team)

        await retry_store(remove, "record a removal from Slack")

    async def _teams(self) -> list[str]:
        return [team async for team in self._core.communities()]

    async def _key_fits(self) -> bool:
        """One token that it opens proves the key; any other that it does not is damaged."""
        fits = True
        for team in await self._teams():
            if encrypted := await self._core.installation(team):
                if self._cipher(team).decrypt(encrypted) is not None:
                    return True
                fits = False
        return fits

    async def _load(self, team: str) -> _Loaded | None:
        encrypted = await self._core.installation(team)
        loaded = self._loaded.pop(team, None)
        if not (loaded and loaded.encrypted == encrypted):  # else it keeps its rate budgets
            loaded = self._open(team, encrypted) if encrypted else None
        if loaded:
            loaded.read_at = self._clock()
            self._loaded[team] = loaded
        return loaded

    def _open(self, team: str, encrypted: str) -> _Loaded | None:
        if (data := self._cipher(team).decrypt(encrypted)) is None:
            log.warning(f"{SECRET_KEY} does not open this workspace's token; it must install again", workspace=team)
            return None
        installation = msgspec.json.decode(data, type=_Installation)
        api = self._api_for(installation.token)
        api.on_dead_token = partial(self._doubt, team)
        workspace = self._open_workspace(Identity(team, installation.url, installation.bot), api)
        return _Loaded(encrypted, installation, workspace)

    async def _identify(self, token: str) -> SignIn:
        answer = await identify(self._api_for(token))
        wrong_clock = check_clock(answer.clock_offset, over_http=self._over_http)
        if wrong_clock and not self._clock_is_wrong:  # once, not for each workspace
            log.warning(f"{wrong_clock.text} {wrong_clock.remedy}")
        self._clock_is_wrong = wrong_clock is not None
        return answer

    def _cipher(self, team: str) -> Cipher:
        return Cipher(self._secret_key, f"installation in {team}")

    def _doubt(self, team: str) -> None:
        if team not in self._in_doubt:
            self._in_doubt.add(team)
            self._background.start(self._check_token(team)).add_done_callback(lambda _: self._in_doubt.discard(team))

    async def _check_token(self, team: str) -> None:
        """Only a revoked token is deleted: a wrong SLACK_API_URL or a blocked address gets `invalid_auth` too."""
        if (loaded := await retry_store(partial(self._load, team), "read a Slack installation")) is None:
            return
        try:
            await self._identify(loaded.installation.token)
        except RetryLater:
            pass
        except TokenRefused as refusal:
            if refusal.error in REVOKED_TOKEN_ERRORS:
                await self._remove(team, unless=lambda installation: installation != loaded.installation)
            else:
                log.warning("Slack would not confirm a workspace's token", workspace=team, error=refusal.error)
