"""What Slack sends, verified and acknowledged by Bolt, and turned into `Request`s."""

import math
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
    team: str  # whose installation it is for, as far as the request tells
    is_direct: bool
    pressed: Handle | None = None  # the pressed message, when it is public
    thread: str = ""  # the one that the pressed message is a reply in

    def request(self, community: str, locale: str) -> Request:
        return Request(
            id=self.trigger,
            community=community,
            channel=self.channel,
            member=self.member,
            action=self.action,
            is_direct=self.is_direct,
            locale=locale,
        )


class _NoAuthorization(AsyncAuthorize):
    """The workspace is found after the acknowledgement, where Bolt would call `auth.test` before it.

    This also keeps SLACK_CLIENT_ID in the environment from giving Bolt an installation store of its own.
    """

    async def __call__(self, **_: Any) -> AuthorizeResult:
        return AuthorizeResult(enterprise_id=None, team_id=None)


def bolt_app(
    config: SlackConfig,
    on_request: Callable[[Interaction], object],
    on_home: Callable[[str, str], object],
    on_uninstall: Callable[[str, float], object],
) -> AsyncApp:
    """The callbacks only start the work, so Bolt acknowledges at once, and need not poll for that as it would."""
    app = AsyncApp(
        name=LIBRARY_LOG.name,
        logger=LIBRARY_LOG,
        client=AsyncWebClient(base_url=config.api_url, logger=LIBRARY_LOG),
        authorize=_NoAuthorization(),  # type: ignore[no-untyped-call]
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

    @app.event("app_home_opened")
    async def home_opened(body: Json) -> None:
        if body["event"].get("tab") == "home":
            on_home(body["team_id"], body["event"]["user"])

    @app.event("app_uninstalled")
    async def uninstalled(body: Json) -> None:
        on_uninstall(body["team_id"], body.get("event_time", math.inf))

    @app.event("tokens_revoked")
    async def revoked(body: Json) -> None:
        if body["event"].get("tokens", {}).get("bot"):
            on_uninstall(body["team_id"], body.get("event_time", math.inf))

    return app


def _command(body: Json) -> Interaction:
    return Interaction(
        trigger=body["trigger_id"],
        channel=body["channel_id"],
        member=body["user_id"],
        username=body.get("user_name", ""),
        response_url=body["response_url"],
        action=read_command(body.get("text", "")),
        team=body.get("team_id", ""),
        is_direct=_is_direct(body["channel_id"], body.get("channel_name", "")),
    )


def _press(body: Json) -> Interaction:
    container, user, button, url = body["container"], body["user"], body["actions"][0], body["response_url"]
    channel, ts, message = container["channel_id"], container.get("message_ts"), body.get("message") or {}
    pressed = None if container.get("is_ephemeral") else Handle(channel, ts, url, int(float(button["action_ts"])))
    thread = container.get("thread_ts") or message.get("thread_ts", "")
    # A button posted by format 1 has no value.
    team = button.get("value") or message.get("team") or (body.get("team") or {}).get("id") or user.get("team_id", "")
    return Interaction(
        trigger=body["trigger_id"],
        channel=channel,
        member=user["id"],
        username=user.get("username", ""),
        response_url=url,
        action=Press(button["action_id"], str(pressed) if pressed else ""),
        team=team,
        is_direct=_is_direct(channel, (body.get("channel") or {}).get("name", "")),
        pressed=pressed,
        thread="" if thread == ts else thread,  # the head of a thread stands in the channel
    )


def _is_direct(channel: str, name: str) -> bool:
    """A group message has an id like any channel's."""
    return channel.startswith("D") or name.startswith("mpdm-")
