import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from adapters.slack import platform


def linked_manifests(steps):
    links = re.findall(r"^https://api\.slack\.com/apps\?new_app=1\S+$", steps, re.MULTILINE)
    return [json.loads(parse_qs(urlsplit(link).query)["manifest_json"][0]) for link in links]


async def test_the_link_and_the_printed_manifest_make_the_same_socket_mode_app():
    steps = await platform.setup({})
    [app] = linked_manifests(steps)
    assert json.loads(re.search(r"^\{$.*^\}$", steps, re.MULTILINE | re.DOTALL)[0]) == app
    [command] = app["features"]["slash_commands"]
    assert (command["command"], command["should_escape"]) == ("/war", True)
    assert app["oauth_config"]["scopes"]["bot"] == [
        "commands",
        "chat:write",
        "chat:write.public",
        "users:read",
        "files:write",
    ]
    assert app["features"]["app_home"]["home_tab_enabled"]
    assert app["settings"] == {
        "event_subscriptions": {"bot_events": ["app_home_opened", "app_uninstalled", "tokens_revoked"]},
        "interactivity": {"is_enabled": True},
        "socket_mode_enabled": True,
        "token_rotation_enabled": False,
    }
    assert "Set PUBLIC_URL" in steps


async def test_a_public_url_adds_a_link_for_http():
    _, app, _ = linked_manifests(await platform.setup({"PUBLIC_URL": "https://war.example.com/"}))
    settings = app["settings"]
    assert not settings["socket_mode_enabled"]
    assert {
        app["features"]["slash_commands"][0]["url"],
        settings["interactivity"]["request_url"],
        settings["event_subscriptions"]["request_url"],
    } == {"https://war.example.com/slack/events"}


@pytest.mark.parametrize("transport", [{}, {"SLACK_APP_TOKEN": "xapp-hush"}], ids=["http", "socket"])
async def test_a_public_url_adds_an_app_for_many_workspaces(transport):
    steps = await platform.setup({"PUBLIC_URL": "https://war.example.com"} | transport)
    app = linked_manifests(steps)[-1]
    assert json.dumps(app, indent=2) in steps
    assert app["oauth_config"]["redirect_urls"] == ["https://war.example.com/slack/oauth_redirect"]
    assert app["settings"]["socket_mode_enabled"] is bool(transport)
    assert "https://war.example.com/slack/install" in steps
    assert "hush" not in steps
