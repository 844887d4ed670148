"""What Slack sends, verified and acknowledged by Bolt, and turned into `Request`s."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.authorization.async_authorize import AsyncAuthorize
from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import LIBRARY_LOG, Json
from adapters.slack.config import SlackConfig
from adapters.slack.handle import Handle
from adapters.slack.markup import read_command
from bot.chat import Press, Request, Typed

_ANYTHING = re.compile("")


class Interaction(NamedTuple):
    """A command or a press, with what answering it needs."""

    trigger: str
    channel: str
    member: str
    username: str
    response_url: str
    action: Typed | Press
    pressed: Handle | None = None  # the pressed message, when it is public

    def request(self, team: str) -> Request:
        """`team` is the installation's: in a shared channel, the payload may name the member's own team, or none."""
        return Request(id=self.trigger, community=team, channel=self.channel, member=self.member, action=self.action)


class _OneInstallation(AsyncAuthorize):
    """Spares Bolt its own `auth.test`, and keeps SLACK_CLIENT_ID in the environment from switching it to OAuth."""

    async def __call__(self, **_: Any) -> AuthorizeResult:
        return AuthorizeResult(enterprise_id=None, team_id=None)


def bolt_app(
    config: SlackConfig, on_request: Callable[[Interaction], None], on_uninstall: Callable[[str], None]
) -> AsyncApp:
    """The callbacks only start the work, so Bolt acknowledges at once, and need not poll for that as it would."""
    app = AsyncApp(
        name=LIBRARY_LOG.name,
        logger=LIBRARY_LOG,
        client=AsyncWebClient(base_url=config.api_url, logger=LIBRARY_LOG),
        authorize=_OneInstallation(),  # type: ignore[no-untyped-call]
        signing_secret=config.signing_secret,
        process_before_response=True,
        ignoring_self_events_enabled=False,
        attaching_function_token_enabled=False,
    )

    @app.action(_ANYTHING)  # Bolt never acknowledges a button that no listener matches
    async def press(ack: AsyncAck, body: Json) -> None:
        if "channel_id" in body.get("container", {}) and body.get("response_url"):  # else it is on no message
            on_request(_press(body))
        await ack()

    @app.command(_ANYTHING)  # so that an admin may rename /war
    async def command(ack: AsyncAck, body: Json) -> None:
        on_request(_command(body))
        await ack()

    @app.event("app_uninstalled")
    async def uninstalled(body: Json) -> None:
        on_uninstall(body["team_id"])

    return app


def _command(body: Json) -> Interaction:
    typed = read_command(body.get("text", ""))
    return Interaction(
        body["trigger_id"], body["channel_id"], body["user_id"], body.get("user_name", ""), body["response_url"], typed
    )


def _press(body: Json) -> Interaction:
    container, user, button, url = body["container"], body["user"], body["actions"][0], body["response_url"]
    channel = container["channel_id"]
    pressed = None
    if not container.get("is_ephemeral"):
        pressed = Handle(channel, container["message_ts"], url, int(float(button["action_ts"])))
    press = Press(button["action_id"], str(pressed) if pressed else "")
    return Interaction(body["trigger_id"], channel, user["id"], user.get("username", ""), url, press, pressed)
