"""The Slack app's manifest, and the steps that `warbot setup slack` prints."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from adapters.slack.config import APP_TOKEN, PUBLIC_URL, web_address
from bot.chat import GROUPS

EVENTS_PATH, INSTALL_PATH, REDIRECT_PATH = "/slack/events", "/slack/install", "/slack/oauth_redirect"
SCOPES = ("commands", "chat:write", "chat:write.public", "users:read")
UPLOAD_SCOPE = "files:write"  # for the last picture where there is no PUBLIC_URL; the bot does without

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
   request URL if Slack has not verified it yet.

Or for many workspaces (it needs that public address too)

1. {many_start}
2. Copy these from Basic Information into .env, with no SLACK_BOT_TOKEN. Make the
   key with `openssl rand -hex 32`, and keep it with your backups.

   SLACK_CLIENT_ID=...
   SLACK_CLIENT_SECRET=...
   {many_transport}
   WAR_SECRET_KEY=...
   PORT=3000

   The manifest must match: after setting or removing SLACK_APP_TOKEN (Socket Mode),
   run `warbot setup slack` again, and paste in the new one.
3. Run `warbot doctor`, then `warbot serve`. Under Manage Distribution, activate
   public distribution.
4. Each workspace, your own too, adds the bot at {public_url}{install_path}
   (Slack then returns to {public_url}{redirect_path})."""


def manifest(request_url: str = "", redirect_url: str = "") -> dict[str, Any]:
    """The app for Socket Mode, or for HTTP when given the address that Slack is to send requests to.

    With the address that an installation returns to, it is for many workspaces.
    """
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
        "features": {
            "app_home": {"home_tab_enabled": True, "messages_tab_enabled": False},
            "bot_user": {"display_name": "War", "always_online": True},
            "slash_commands": [command],
        },
        "oauth_config": (
            {"redirect_urls": [redirect_url], "scopes": {"bot": list(SCOPES)}}
            if redirect_url
            else {"scopes": {"bot": [*SCOPES, UPLOAD_SCOPE]}}
        ),
        "settings": {
            "event_subscriptions": {**target, "bot_events": ["app_home_opened", "app_uninstalled", "tokens_revoked"]},
            "interactivity": {**target, "is_enabled": True},
            "socket_mode_enabled": not request_url,
            "token_rotation_enabled": False,
        },
    }


def setup_steps(env: Mapping[str, str]) -> str:
    has_socket = APP_TOKEN in env
    if public_url := web_address(env, PUBLIC_URL):
        http_start = f"Create the app from this link instead:\n\n{_link(manifest(public_url + EVENTS_PATH))}\n"
        many = manifest("" if has_socket else public_url + EVENTS_PATH, public_url + REDIRECT_PATH)
        many_start = (
            f"Create the app from this link:\n\n{_link(many)}\n\n"
            f"   Or, to keep the app that you have, paste this under App Manifest:\n\n{json.dumps(many, indent=2)}\n"
        )
    else:
        http_start = f"Set {PUBLIC_URL} to that address, and run `warbot setup slack` again for\n   the link to use."
        many_start = http_start
    return _STEPS.format(
        socket_link=_link(manifest()),
        socket_manifest=json.dumps(manifest(), indent=2),
        http_start=http_start,
        many_start=many_start,
        many_transport="SLACK_APP_TOKEN=xapp-..." if has_socket else "SLACK_SIGNING_SECRET=...",
        public_url=public_url or PUBLIC_URL,
        install_path=INSTALL_PATH,
        redirect_path=REDIRECT_PATH,
    )


def _link(app: dict[str, Any]) -> str:
    encoded = quote(json.dumps(app, separators=(",", ":")), safe="")
    return f"https://api.slack.com/apps?new_app=1&manifest_json={encoded}"
