"""The Slack app's manifest, and the steps that `warbot setup slack` prints."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from adapters.slack.config import PUBLIC_URL, web_address
from bot.chat import GROUPS

EVENTS_PATH = "/slack/events"
SCOPES = ("commands", "chat:write", "chat:write.public", "users:read")

_STEPS = """\
Add War to Slack, in Socket Mode (it needs no public address)

1. Open this link, pick your workspace, then press Next and Create:

{socket_link}

2. Under Basic Information > App-Level Tokens, press Generate Token and Scopes.
   Give it any name, add the scope connections:write, and copy the token.
3. Under OAuth & Permissions, install the app to your workspace and copy the
   Bot User OAuth Token.
4. Put both in a file named .env, in the folder where you run warbot:

   SLACK_APP_TOKEN=xapp-...
   SLACK_BOT_TOKEN=xoxb-...

5. Run `warbot doctor`, then `warbot serve`, and type /war solo in a channel.

If the link does not open, choose Create New App > From a manifest at
https://api.slack.com/apps and paste this:

{socket_manifest}

Or over HTTP (it needs a public https address that leads to PORT)

1. {http_start}
2. Install the app as in step 3 above. Copy the Signing Secret from Basic
   Information, and put these in .env, with no SLACK_APP_TOKEN:

   SLACK_BOT_TOKEN=xoxb-...
   SLACK_SIGNING_SECRET=...
   PORT=3000

3. Run `warbot serve`. Then, under Event Subscriptions, press Retry beside the
   request URL if Slack has not verified it yet."""


def manifest(request_url: str = "") -> dict[str, Any]:
    """The app for Socket Mode, or for HTTP when given the address that Slack is to send requests to."""
    target = {"request_url": request_url} if request_url else {}
    command = {
        "command": "/war",
        "description": GROUPS[""],
        "usage_hint": "@someone | solo | table | help",
        "should_escape": True,  # or a mention arrives as a name, with no id
        **({"url": request_url} if request_url else {}),
    }
    return {
        "display_information": {"name": "War", "description": GROUPS[""], "background_color": "#14532d"},
        "features": {"bot_user": {"display_name": "War", "always_online": True}, "slash_commands": [command]},
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {**target, "bot_events": ["app_uninstalled"]},
            "interactivity": {**target, "is_enabled": True},
            "socket_mode_enabled": not request_url,
            "token_rotation_enabled": False,
        },
    }


def setup_steps(env: Mapping[str, str]) -> str:
    if public_url := web_address(env, PUBLIC_URL):
        http_start = f"Create the app from this link instead:\n\n{_link(manifest(public_url + EVENTS_PATH))}\n"
    else:
        http_start = f"Set {PUBLIC_URL} to that address, and run `warbot setup slack` again for\n   the link to use."
    return _STEPS.format(
        socket_link=_link(manifest()), socket_manifest=json.dumps(manifest(), indent=2), http_start=http_start
    )


def _link(app: dict[str, Any]) -> str:
    encoded = quote(json.dumps(app, separators=(",", ":")), safe="")
    return f"https://api.slack.com/apps?new_app=1&manifest_json={encoded}"
