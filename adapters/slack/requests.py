"""Takes each acknowledged request to the core, as a request of the right workspace."""

import structlog

from adapters.slack.api import SlackApi
from adapters.slack.cache import Cache
from adapters.slack.inbound import Interaction
from adapters.slack.manifest import INSTALL_PATH
from adapters.slack.markup import escape
from adapters.slack.reply import SlackReply
from adapters.slack.workspace import Workspaces
from bot.chat import Core, RetryLater, Undeliverable, translatable

log = structlog.get_logger()

_NOT_INSTALLED = translatable("War is not installed in this workspace. Anyone who may add apps can install it here:")
_STORE_DOWN = translatable("I can't reach my records just now. Nothing has changed; try again in a moment.")


class Requests:
    def __init__(self, core: Core, workspaces: Workspaces, api: SlackApi, locales: Cache, public_url: str) -> None:
        """`api` needs no token: it serves response URLs only."""
        self._core = core
        self._workspaces = workspaces
        self._api = api
        self._locales = locales
        self._install_link = f" <{public_url}{INSTALL_PATH}>"

    async def answer(self, asked: Interaction) -> None:
        try:
            workspace = await self._workspaces.find(asked.team)
        except Exception as error:  # any of the store's
            log.warning("Could not read a Slack installation", workspace=asked.team, error=repr(error))
            await self._tell(asked, _STORE_DOWN)
            return
        if workspace is None:
            await self._tell(asked, _NOT_INSTALLED, self._install_link)
            return
        reply = SlackReply(workspace, asked)
        await self._core.handle(asked.request(workspace.team, await reply.locale()), reply)

    async def show_home(self, team: str, member: str) -> None:
        try:
            if workspace := await self._workspaces.find(team):
                view = await self._core.home(workspace.team, member, await workspace.users.locale(member, {}))
                await workspace.delivery.publish_home(member, view)
        except Exception as error:  # the tab keeps what it showed, and Slack asks again at the next visit
            log.warning("The Home tab was not refreshed", workspace=team, error=repr(error))

    async def _tell(self, asked: Interaction, sentence: str, link: str = "") -> None:
        locale = self._locales.get((asked.team, asked.member)) or ""
        text = escape(self._core.translations(sentence, [locale]).get(locale, sentence)) + link
        try:
            await self._api.respond(
                asked.response_url, {"text": text, "response_type": "ephemeral", "replace_original": False}
            )
        except (Undeliverable, RetryLater) as error:
            log.warning("A Slack member was not told why nothing happened", cause=str(error))
