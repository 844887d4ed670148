"""A Discord server on loopback. It follows Discord's documentation, and is no proof of how Discord behaves."""

import asyncio
import base64
import itertools
import time

from aiohttp import web

from tests.standins.chat import Chat
from tests.standins.discord_api import SECONDS_TO_ACKNOWLEDGE, Api, Fault, Interaction
from tests.standins.discord_gateway import Gateway
from tests.standins.discord_limits import (
    GROUP,
    SEND_IN_THREADS,
    SEND_MESSAGES,
    SUBCOMMAND,
    USE_EXTERNAL_APPS,
    USER,
    USER_COMMAND,
)

COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4
INVITED_PERMISSIONS, MANAGE_SERVER = 309237697536, 1 << 5
MEMBER_PERMISSIONS = 1 << 10 | 1 << 31 | SEND_MESSAGES | SEND_IN_THREADS | USE_EXTERNAL_APPS
DIRECT_MESSAGE, GROUP_MESSAGE = 1, 3
INTEGER = 4
TOKEN_SECONDS = 15 * 60
DISCORD_EPOCH_MS = 1_420_070_400_000


class DiscordChat(Chat):
    platform = "discord"
    community = "1200000000000000000"
    bot = "1100000000000000000"

    def __init__(self):
        super().__init__()
        self.token = base64.b64encode(self.bot.encode()).decode().rstrip("=") + ".stand-in.not-a-real-secret"
        self.connections = 0  # logins and resumes so far
        self.commands = []  # as registered
        self.permissions = INVITED_PERMISSIONS  # the bot's
        self.member_permissions = {self.dave: MEMBER_PERMISSIONS | MANAGE_SERVER}
        self.bots = {self.bot}
        self.outsiders = set()  # users who are no members of the server
        self.threads = {}  # the parent channel of each
        self.thread_names = {}  # of those that the bot started
        self.conversations = {}  # the channels outside any server, each with its type
        self.has_commands = True  # whether the server has installed them; if not, its members have
        self.locales = {}  # by member
        self.thread_type = 11  # public, as a forum's posts are too
        self.servers = {self.community}  # those that the bot is in
        self.unavailable_servers = set()
        self.edit_delays = []  # seconds for which each coming edit is held up
        self.application = {
            "id": self.bot, "name": "War", "description": "", "icon": None, "flags": 0, "verify_key": "",
            "bot_public": True, "bot_require_code_grant": False, "owner": self.user(self.dave),
        }  # fmt: skip
        self.gateway, self.api = Gateway(self), Api(self)
        self._serial = itertools.count()

    async def start(self):
        app = web.Application(client_max_size=10 << 20)
        app.add_routes([web.get("/gateway", self.gateway.serve), web.route("*", "/api/v10/{path:.*}", self.api.serve)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.address = f"http://127.0.0.1:{port}"
        self.gateway.url = self.gateway.resume_url = f"ws://127.0.0.1:{port}/gateway"
        self.env = {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": f"{self.address}/api/v10",
            "DISCORD_GATEWAY_URL": self.gateway.url,
        }

    async def close(self):
        await self._runner.cleanup()

    async def connected(self, since=0, seconds=20):
        """Wait until a bot has connected after `since` connections, and /war is registered."""
        await self.until(lambda: self.connections > since and self.gateway.sessions and self.commands, seconds)

    def is_members_app(self, channel):
        return channel in self.conversations or not self.has_commands

    # What members do

    def member(self, number):
        return str(1400000000000000000 + number)

    def channel_id(self, number):
        return str(1300000000000000000 + number)

    async def command(self, member, name, /, channel=None, **options):
        channel = channel or self.channel
        await self._interact(COMMAND, member, channel, self._command_data(name, options, channel))

    async def right_click(self, member, target, name):
        assert any((command["type"], command["name"]) == (USER_COMMAND, name) for command in self.commands)
        data = {"id": "1", "name": name, "type": USER_COMMAND, "target_id": target}
        await self._interact(COMMAND, member, self.channel, data | self._resolved([target], self.channel))

    async def suggestions(self, member, name, option, typed):
        data = self._command_data(name, {option: typed}, self.channel, focused=True)
        return [choice["value"] for choice in await self._interact(AUTOCOMPLETE, member, self.channel, data)]

    async def press(self, member, message, label):
        assert label in message.buttons, f"no {label!r} among {list(message.buttons)}"
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        await self._interact(PRESS, member, message.channel, data, message)

    async def deliver_again(self):
        await self.gateway.dispatch(self._last_event.get("guild_id"), "INTERACTION_CREATE", self._last_event)

    def delete(self, message):
        del self.messages[message.id]
        self.notify()

    async def remove_bot(self, server=community):
        self.servers.discard(server)
        await self.gateway.dispatch(server, "GUILD_DELETE", {"id": server})

    async def add_bot(self, server=community):
        self.servers.add(server)
        await self.gateway.dispatch(server, "GUILD_CREATE", self.server(server))

    # Faults

    def fail(self, status, code=0, *, on=None, times=1, seconds=0.05, everywhere=False, too_late=False):
        """Answer the next requests with an error.

        `on` is "callback", "webhook", "channel" (the bot's own posts and edits) or "account" (all the rest); left out,
        it is any of the first three. A 429 asks for `seconds`, and is global with `everywhere`. With `too_late`, the
        request takes effect first.
        """
        self.api.faults += [Fault(status, code, on, seconds, everywhere, too_late) for _ in range(times)]

    def expire_tokens(self):
        """End the token of every interaction that has been acknowledged."""
        for interaction in self.api.interactions.values():
            interaction.expired = interaction.answer.done()

    async def drop_gateway(self, code=4000, *, resumable=True):
        await self.gateway.drop(code, resumable)

    async def make_unavailable(self, server=community):
        self.unavailable_servers.add(server)
        await self.gateway.dispatch(server, "GUILD_DELETE", {"id": server, "unavailable": True})

    # Discord's objects

    def snowflake(self):
        return str((int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(self._serial) % (1 << 22))

    def user(self, member):
        return {"id": member, "username": f"user{member[-4:]}", "global_name": None, "discriminator": "0",
                "avatar": None, "bot": member in self.bots}  # fmt: skip

    def server(self, server):
        everyone = {"id": server, "name": "@everyone", "permissions": str(self.permissions)}
        return {"id": server, "name": "Stand-in", "owner_id": self.dave, "member_count": 5, "roles": [everyone]}

    def _membership(self, member):
        permissions = self.member_permissions.get(member, MEMBER_PERMISSIONS)
        return {"nick": self.name_of(member), "permissions": str(permissions), "roles": [], "flags": 0,
                "joined_at": "2026-01-01T00:00:00+00:00", "deaf": False, "mute": False}  # fmt: skip

    def channel_object(self, channel):
        if kind := self.conversations.get(channel):
            return {"id": channel, "type": kind, "recipients": [self.user(self.bob)], "owner_id": self.alice}
        parent = self.threads.get(channel, self.channel_id(999_999))  # a channel's parent is its category
        shown = {"id": channel, "guild_id": self.community, "name": "games", "parent_id": parent}
        if channel not in self.threads:
            return shown | {"type": 0, "position": 0, "permission_overwrites": []}
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
        return shown | {
            "type": self.thread_type,
            "owner_id": self.dave,
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state,
        }

    def _command_data(self, name, options, channel, **extra):
        assert self.commands, "/war is not registered"
        registered = self.commands[0]
        data = level = {"id": registered["id"], "name": registered["name"], "type": 1}
        for word in name.split():
            registered = next((option for option in registered["options"] if option["name"] == word), None)
            assert registered, f"/war {name} is not registered"
            assert registered["type"] in (SUBCOMMAND, GROUP)
            level["options"] = [{"name": word, "type": registered["type"], "options": []}]
            level = level["options"][0]
        known = {option["name"]: option for option in registered.get("options", ())}
        for key, value in options.items():
            assert key in known, f"/war {name} has no option {key!r}"
            kind = known[key]["type"]
            typed = int(value) if kind == INTEGER else str(value)
            level["options"].append({"name": key, "type": kind, "value": typed, **extra})
        named = [option["value"] for option in level["options"] if option["type"] == USER]
        return data | self._resolved(named, channel) if named else data

    def _resolved(self, named, channel):
        if channel in self.conversations:
            return {"resolved": {"users": {member: self._account(member) for member in named}}}
        members = {member: self._membership(member) for member in named if member not in self.outsiders}
        return {"resolved": {"users": {member: self.user(member) for member in named}, "members": members}}

    def _account(self, member):
        """Outside a server nobody has a nickname."""
        return self.user(member) | {"global_name": self.name_of(member)}

    def _place(self, member, channel):
        owners = {"1": member} if self.is_members_app(channel) else {"0": self.community}
        place = {
            "channel_id": channel,
            "channel": self.channel_object(channel),
            "authorizing_integration_owners": owners,
        }
        if channel in self.conversations:
            return place | {"context": 2, "user": self._account(member)}
        membership = self._membership(member) | {"user": self.user(member)}
        return place | {"context": 0, "guild_id": self.community, "member": membership}

    def _is_forced_private(self, member, channel):
        needed = USE_EXTERNAL_APPS | (SEND_IN_THREADS if channel in self.threads else SEND_MESSAGES)
        has_all = self.member_permissions.get(member, MEMBER_PERMISSIONS) & needed == needed
        return not (self.has_commands or channel in self.conversations or has_all)

    async def _interact(self, kind, member, channel, data, message=None):
        key, now, interactions = self.snowflake(), time.monotonic(), self.api.interactions
        while interactions and now - interactions[oldest := next(iter(interactions))].sent > TOKEN_SECONDS:
            del interactions[oldest]
        answer = asyncio.get_running_loop().create_future()
        limits = self.is_members_app(channel), self._is_forced_private(member, channel)
        interactions[key] = Interaction(member, channel, message and message.id, now, answer, *limits)
        self._last_event = event = {
            "id": key, "token": f"token-{key}", "application_id": self.bot, "version": 1, "type": kind, "data": data,
            "locale": self.locales.get(member, "en-GB"), "entitlements": [], "app_permissions": str(self.permissions),
            "attachment_size_limit": 10 << 20, **self._place(member, channel),
        }  # fmt: skip
        if message:
            event["message"] = message.payload
        assert await self.gateway.dispatch(event.get("guild_id"), "INTERACTION_CREATE", event), "no bot is connected"
        await asyncio.wait([answer], timeout=SECONDS_TO_ACKNOWLEDGE)
        assert answer.done(), f"not acknowledged in {SECONDS_TO_ACKNOWLEDGE} s"
        return answer.result()[1]
