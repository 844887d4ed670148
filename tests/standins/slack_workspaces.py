"""A loopback Slack in which any number of workspaces install the app. They all have the same channels and members."""

from urllib.parse import parse_qs, urlsplit

import aiohttp
from aiohttp import web

from tests.standins.slack import SlackChat

CLIENT_ID, CLIENT_SECRET = "1234.5678", "loopback-client-secret"
SECRET_KEY = "a loopback key of thirty-two characters or more"


class SlackWorkspace(SlackChat):
    """It has its own token, messages and faults, and reaches the bot through its Slack."""

    def __init__(self, slack, community, bot_token):
        super().__init__(slack.http_port)
        self.community, self.bot_token, self.address = community, bot_token, slack.address
        self.tokens = {bot_token}
        self._over_http, self._over_socket = slack._over_http, slack._over_socket


class SlackWorkspaces(SlackChat):
    def __init__(self, port, http=False):
        super().__init__(port if http else None)
        self.public_url = f"http://127.0.0.1:{port}"
        self.workspaces = {}
        self.grant = {}  # fields that replace those of `oauth.v2.access`

    async def start(self):
        await super().start()
        del self.env["SLACK_BOT_TOKEN"]
        self.env |= {
            "SLACK_CLIENT_ID": CLIENT_ID,
            "SLACK_CLIENT_SECRET": CLIENT_SECRET,
            "WAR_SECRET_KEY": SECRET_KEY,
            "PUBLIC_URL": self.public_url,
            "PORT": self.public_url.rpartition(":")[2],
        }

    def workspace(self, team, bot_token=None):
        """A workspace that has not installed the app yet. Its id is also its OAuth code."""
        self.workspaces[team] = SlackWorkspace(self, team, bot_token or f"xoxb-loopback-{team}")
        return self.workspaces[team]

    async def follow_install_link(self):
        """The query that Slack is sent, and the cookie that the browser keeps."""
        async with self._client.get(f"{self.public_url}/slack/install", allow_redirects=False) as answer:
            assert answer.status == 302
            address = urlsplit(answer.headers["Location"])
            assert (address.netloc, address.path) == (self.address, "/oauth/v2/authorize")
            query = {name: value for name, [value] in parse_qs(address.query).items()}
            return query, answer.headers["Set-Cookie"].partition(";")[0]

    async def come_back(self, query, cookie="", language="en"):
        """The status and the text of the page that Slack returns the browser to."""
        headers = {"Cookie": cookie, "Accept-Language": language}
        async with self._client.get(f"{self.public_url}/slack/oauth_redirect", params=query, headers=headers) as page:
            assert page.content_type == "text/plain"
            return page.status, await page.text()

    async def install(self, team):
        query, cookie = await self.follow_install_link()
        return await self.come_back({"code": team, "state": query["state"]}, cookie)

    async def _api(self, request):
        if request.match_info["method"] == "oauth.v2.access":
            return web.json_response(self._exchange(request, await request.post()))
        for workspace in self.workspaces.values():
            if request.headers.get("Authorization") == f"Bearer {workspace.bot_token}":
                return await workspace._api(request)
        return await super()._api(request)

    async def _respond(self, request):
        return await self.workspaces[request.match_info["team"]]._respond(request)

    def _exchange(self, request, form):
        client = aiohttp.BasicAuth.decode(request.headers["Authorization"])
        workspace = self.workspaces.get(form["code"])
        for error, is_so in {
            "invalid_client_id": client.login != CLIENT_ID,
            "bad_client_secret": client.password != CLIENT_SECRET,
            "invalid_code": workspace is None,
            "bad_redirect_uri": form["redirect_uri"] != f"{self.public_url}/slack/oauth_redirect",
        }.items():
            if is_so:
                return {"ok": False, "error": error}
        return {"ok": True, "access_token": workspace.bot_token, "team": {"id": workspace.community}} | self.grant
