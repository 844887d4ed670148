"""What `users.info` says of members. Only their locale is kept beyond one request."""

import asyncio
import sys

import structlog

from adapters.slack.api import Json, Refused, SlackApi
from adapters.slack.cache import Cache
from adapters.slack.tasks import Tasks
from bot.chat import RetryLater

log = structlog.get_logger()

LOCALES_KEPT = 10_000  # in all workspaces together
LOCALE_SECONDS, NO_LOCALE_SECONDS = 3600, 60
_WAIT_SECONDS = 1

Lookup = asyncio.Task[Json | RetryLater]  # a failure is a result, as nobody may be waiting for it


class Users:
    """One workspace's members. `asked` holds the lookups of one request, so that it makes one for each member."""

    def __init__(self, team: str, api: SlackApi, locales: Cache, background: Tasks) -> None:
        self._team = team
        self._api = api
        self._locales = locales
        self._background = background

    async def user(self, member: str, asked: dict[str, Lookup]) -> Json:
        """Empty when Slack will not say, as for some members of other organisations."""
        user = await self._lookup(member, asked)
        if isinstance(user, RetryLater):
            raise user
        return user

    async def locale(self, member: str, asked: dict[str, Lookup]) -> str:
        """Empty when Slack does not soon say."""
        key = self._team, member
        if (locale := self._locales.get(key)) is None:
            await asyncio.wait([self._lookup(member, asked)], timeout=_WAIT_SECONDS)
            if (locale := self._locales.get(key)) is None:
                self._locales.put(key, "", NO_LOCALE_SECONDS)
        return locale or ""

    def _lookup(self, member: str, asked: dict[str, Lookup]) -> Lookup:
        if member not in asked:
            asked[member] = self._background.start(self._ask(member))
        return asked[member]

    async def _ask(self, member: str) -> Json | RetryLater:
        try:
            user: Json = (await self._api.call("users.info", params={"user": member, "include_locale": "true"}))["user"]
        except Refused as refusal:
            log.warning("Slack would not describe a member", error=refusal.error)
            return {}
        except RetryLater as busy:
            return busy
        self._locales.put((self._team, member), sys.intern(user.get("locale") or ""), LOCALE_SECONDS)
        return user
