"""A loopback Slack workspace, written from Slack's documentation. `SlackServer` lists the faults it can inject."""

import asyncio
import contextlib
import hashlib
import hmac
import html
import time
from urllib.parse import urlencode

import aiohttp
import msgspec
from aiohttp import web

from tests.standins import slack_blocks
from tests.standins.slack_server import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET, SlackServer

ACKNOWLEDGE_SECONDS = 3
MEMBER_OPTIONS = ("opponent", "member")


class SlackChat(SlackServer):
    """Socket Mode, or signed HTTP when given the port that the bot listens on.

    `judged` also puts every message before blockkit and slack_sdk.models, which is too slow for a run under load.
    A request that no bot can receive, or that is not acknowledged in time, raises `AssertionError`.
    """

    def __init__(self, http_port=None, judged=True):
        super().__init__(judged)
        self.http_port = http_port
        self.connections = 0  # sockets ever opened
        self.sockets = {}  # those open now, each with its transport
        self.guests = set()  # members of another organisation, in a shared channel
        self.channel_names = {}  # where it is not "games"
        self.handshake_seconds = 0
        self.disconnect_reason = None  # when set, each new socket is told at once to disconnect
        self._acknowledgements = {}
        self._retiring = set()

    async def start(self):
        app = web.Application()
        app.add_routes([*self._server_routes(), web.get("/socket", self._socket)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self._client = aiohttp.ClientSession()
        self.env = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_API_URL": f"http://{self.address}/api/"}
        if self.http_port:
            self.env |= {"SLACK_SIGNING_SECRET": SIGNING_SECRET, "PORT": str(self.http_port)}
        else:
            self.env["SLACK_APP_TOKEN"] = APP_TOKEN

    async def close(self):
        self.drop_sockets()
        await self._client.close()
        await self._runner.cleanup()

    async def connected(self, since=0):
        """Wait for a socket newer than the first `since`, or over HTTP for the bot's port to listen."""
        if not self.http_port:
            await self.until(lambda: self.connections > since and self.sockets, 20)
            return
        async with asyncio.timeout(20):
            while True:
                with contextlib.suppress(OSError):
                    _, writer = await asyncio.open_connection("127.0.0.1", self.http_port)
                    writer.close()
                    return
                await asyncio.sleep(0.01)

    def member(self, number):
        return f"{'UW'[number % 2]}0{number:09d}"  # Enterprise Grid's ids start with W

    def channel_id(self, number):
        return f"C0{number:09d}"

    # What members do

    async def command(self, member, name, /, channel=None, **options):
        words = [
            f"<@{value}|someone>" if option in MEMBER_OPTIONS else html.escape(str(value), quote=False)
            for option, value in options.items()
        ]
        await self.type(member, " ".join([name, *words]), channel)

    async def type(self, member, text, channel=None):
        """Send `/war` with `text` exactly as Slack would pass it on, markup and all."""
        channel = channel or self.channel
        command = {
            "command": "/war",
            "text": text,
            "team_id": self.community,
            "channel_id": channel,
            "channel_name": self.channel_names.get(channel, "games"),
            "user_id": member,
            "user_name": member.lower(),
            "trigger_id": self._trigger(),
            "response_url": self._issue_url(member, channel),
        }
        await self.deliver("slash_commands", command)

    async def press(self, member, message, label):
        assert label in message.buttons, f"no {label!r} among {list(message.buttons)}"
        private, guest = message.only_for is not None, member in self.guests
        press = {
            "type": "block_actions",
            "team": None if guest else {"id": self.community, "domain": "loopback"},
            "user": {"id": member, "username": member.lower(), "team_id": "T0ELSEWHERE" if guest else self.community},
            "channel": {"id": message.channel, "name": self.channel_names.get(message.channel, "games")},
            "container": {
                "type": "message",
                "channel_id": message.channel,
                "message_ts": message.id,
                "is_ephemeral": private,
            },
            "actions": [
                {
                    "type": "button",
                    "block_id": "row",
                    "action_id": message.buttons[label],
                    "action_ts": f"{self.clock():.6f}",
                }
            ],
            "trigger_id": self._trigger(),
            "response_url": self._issue_url(member, message.channel, message.id),
        }
        if value := slack_blocks.button_value(message.payload, message.buttons[label]):
            press["actions"][0]["value"] = value
        if thread := message.payload.get("thread_ts"):
            press["container"]["thread_ts"] = thread
        if not private:
            press["message"] = {"ts": message.id, **{key: message.payload.get(key) for key in ("text", "blocks")}}
        await self.deliver("interactive", press)

    async def remove_bot(self, community=None):
        await self.event({"type": "app_uninstalled"}, community)

    async def open_home(self, member):
        """The text of their Home tab."""
        self.homes.pop(member, None)
        await self.event({"type": "app_home_opened", "user": member, "tab": "home"})
        return await self.until(lambda: self.homes.get(member))

    async def event(self, event, community=None, age=0):
        envelope = {"type": "event_callback", "team_id": community or self.community, "event": event}
        await self.deliver("events_api", envelope | {"event_time": int(self.clock() - age)})

    async def deliver_again(self):
        await self.deliver(*self.last_delivery)

    # How it reaches the bot

    async def deliver(self, kind, payload):
        self.last_delivery = kind, payload
        try:
            async with asyncio.timeout(ACKNOWLEDGE_SECONDS):
                await (self._over_http if self.http_port else self._over_socket)(kind, payload)
        except TimeoutError:
            raise AssertionError(f"not acknowledged in {ACKNOWLEDGE_SECONDS} s") from None
        except (ConnectionError, aiohttp.ClientError) as error:
            raise AssertionError(f"the bot is not connected: {error!r}") from None

    async def post_signed(self, body, content_type="application/x-www-form-urlencoded", secret=SIGNING_SECRET, age=0):
        """Send `body` to the bot's request URL, and return the status and the text of its answer."""
        stamp = str(int(time.time() - age))
        signature = hmac.new(secret.encode(), f"v0:{stamp}:".encode() + body, hashlib.sha256).hexdigest()
        headers = {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": stamp,
            "X-Slack-Signature": f"v0={signature}",
        }
        url = f"http://127.0.0.1:{self.http_port}/slack/events"
        async with self._client.post(url, data=body, headers=headers) as answer:
            return answer.status, await answer.text()

    def drop_sockets(self):
        """Cut every socket with no closing handshake."""
        for transport in self.sockets.values():
            transport.abort()
        self.sockets.clear()

    async def refresh_sockets(self):
        """Ask for new sockets, as Slack does every few hours. The old ones are used only until there is another."""
        self._retiring = set(self.sockets)
        for socket in self._retiring:
            await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    def _trigger(self):
        return f"{next(self._numbers):013d}.0000000000001.{'0' * 32}"

    async def _over_http(self, kind, payload):
        if kind == "events_api":
            status, _ = await self.post_signed(msgspec.json.encode(payload), "application/json")
        else:
            form = payload if kind == "slash_commands" else {"payload": msgspec.json.encode(payload)}
            status, _ = await self.post_signed(urlencode(form).encode())
        assert status == 200, f"a signed request got {status}"

    async def _over_socket(self, kind, payload):
        assert self.sockets, "the bot is not connected"
        socket = min(self.sockets, key=self._retiring.__contains__)
        self.sockets[socket] = self.sockets.pop(socket)  # the connections take turns
        envelope = str(next(self._numbers))
        self._acknowledgements[envelope] = acknowledged = asyncio.Event()
        try:
            frame = {"envelope_id": envelope, "type": kind, "payload": payload}
            await socket.send_frame(msgspec.json.encode(frame), web.WSMsgType.TEXT)
            await acknowledged.wait()
        finally:
            del self._acknowledgements[envelope]

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        try:
            with contextlib.suppress(ConnectionError):  # a killed bot
                await asyncio.sleep(self.handshake_seconds)
                await socket.prepare(request)
                await socket.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
                self.sockets[socket] = request.transport
                self.connections += 1
                self.notify()
                if self.disconnect_reason:
                    await socket.send_json({"type": "disconnect", "reason": self.disconnect_reason})
                async for frame in socket:
                    if frame.type is web.WSMsgType.TEXT:
                        envelope = msgspec.json.decode(frame.data)["envelope_id"]
                        self._acknowledgements.get(envelope, asyncio.Event()).set()
        finally:
            self.sockets.pop(socket, None)
            self.notify()
        return socket
