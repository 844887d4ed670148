"""The stand-in's HTTP API: answers to interactions, messages and commands."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

from tests.standins import discord_limits as limits
from tests.standins.chat import Message
from tests.standins.discord_limits import ATTACH_FILES, CREATE_THREADS, EMBED_LINKS, EPHEMERAL, LOADING, SEND_IN_THREADS

REPLY, THINK, DEFER_UPDATE, UPDATE, SUGGEST = 4, 5, 6, 7, 8
SECONDS_TO_ACKNOWLEDGE = 3
MOST_FOLLOW_UPS = 5  # for an app that only a member has installed


@dataclass(slots=True)
class Interaction:
    member: str
    channel: str
    original: str | None  # the message that `@original` names
    sent: float
    answer: asyncio.Future  # of the callback's type and suggestions
    is_members_app: bool = False
    is_forced_private: bool = False
    follow_ups: list = field(default_factory=list)
    expired: bool = False


@dataclass
class Fault:
    status: int
    code: int
    on: str | None
    seconds: float
    everywhere: bool
    too_late: bool


class Error(Exception):
    def __init__(self, status, code=0, **more):
        self.status, self.body = status, {"code": code, "message": "refused by the stand-in", **more}


def respond(body, status=200):
    if body is None:
        return web.Response(status=204)
    # discord.py reads JSON only with no charset in its type, and honours a 429 only with a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=msgspec.json.encode(body), status=status, headers=headers)


class Api:
    def __init__(self, chat):
        self.chat = chat
        self.interactions = {}  # by id, oldest first
        self.faults = []
        self.requests = deque(maxlen=1000)  # the newest, as (kind, method, body)
        self.headers = {}  # added to each successful answer
        self.ban_seconds = 0  # while set, the firewall in front of the API turns every request away
        self.upload_seconds = 0  # that a request with a file takes to arrive
        self.refuses_commands = False
        self.allows_user_install = True
        self.refusals = 0
        self.proxied = []  # the Proxy-Authorization of each request that took the stand-in for a proxy
        self._by_nonce = {}  # the bot's own posts

    async def serve(self, request):
        body, files = await self._read(request)
        path = request.match_info["path"].split("/")
        kind = {"interactions": "callback", "webhooks": "webhook", "channels": "channel"}.get(path[0], "account")
        self.requests.append((kind, request.method, body))
        if request.raw_path.startswith("http://"):
            self.proxied.append(request.headers.get("Proxy-Authorization"))
        if self.ban_seconds:
            return web.Response(status=429, text="error code: 1015", headers={"Retry-After": str(self.ban_seconds)})
        if files and self.upload_seconds:
            await asyncio.sleep(self.upload_seconds)
        fault = next((fault for fault in self.faults if fault.on == kind or (not fault.on and kind != "account")), None)
        if fault:
            self.faults.remove(fault)
        try:
            if kind in ("channel", "account") and request.headers.get("Authorization") != f"Bot {self.chat.token}":
                raise Error(401)
            if not fault or fault.too_late:
                answer = await self._route(request, path, body, files)
            if fault:
                waiting = {"retry_after": fault.seconds, "global": fault.everywhere} if fault.status == 429 else {}
                raise Error(fault.status, fault.code, **waiting)
        except Error as error:
            self.refusals += 1
            response = respond(error.body, error.status)
            if "retry_after" in error.body:
                response.headers["Retry-After"] = str(error.body["retry_after"])
            return response
        finally:
            self.chat.notify()
        response = respond(answer)
        response.headers.update(self.headers)
        return response

    async def _read(self, request):
        if request.content_type != "multipart/form-data":
            return msgspec.json.decode(await request.read() or b"null"), {}
        files = {part.name: bytes(await part.read()) async for part in await request.multipart()}
        return msgspec.json.decode(files.pop("payload_json")), files

    async def _route(self, request, path, body, files):
        chat = self.chat
        match request.method, *path:
            case "POST", "interactions", key, _, "callback":
                return await self._callback(key, body, files, request.query.get("with_response") in ("1", "true"))
            case "POST", "webhooks", chat.bot, token:
                return self._follow_up(self._acknowledged(token), body, files)
            case method, "webhooks", chat.bot, token, "messages", "@original":
                return await self._change(method, self._acknowledged(token).original, body, files)
            case method, "webhooks", chat.bot, token, "messages", key:
                is_own = key in self._acknowledged(token).follow_ups
                return await self._change(method, is_own and key, body, files)
            case "POST", "channels", channel, "messages", key, "threads":
                return self._start_thread(channel, key, body)
            case method, "channels", channel, "messages", *rest:
                return await self._as_bot(method, channel, rest, body, files)
            case "GET", "users", "@me":
                return chat.user(chat.bot)
            case "GET", *_, "applications", "@me":
                return chat.application | {"approximate_guild_count": len(chat.servers)}
            case "GET", "gateway", "bot":
                return chat.gateway.description()
            case "GET", "applications", chat.bot, "commands":
                return chat.commands
            case "PUT", "applications", chat.bot, "commands":
                if self.refuses_commands:
                    raise Error(400, 50035)
                if not self.allows_user_install and any(1 in command["integration_types"] for command in body):
                    raise Error(400, 50240)
                self._enforce([what for command in body for what in limits.broken_by_command(command)])
                added = {"id": "1", "application_id": chat.bot, "version": "1", "description": ""}
                chat.commands = [added | command for command in body]
                return chat.commands
        raise Error(404)

    def _enforce(self, broken):
        if broken:
            self.chat.violations += broken
            raise Error(400, 50035)

    async def _callback(self, key, body, files, with_response):
        interaction, kind, data = self.interactions.get(key), body["type"], body.get("data", {})
        if interaction and interaction.answer.done():
            raise Error(400, 40060)
        if not interaction or interaction.expired or time.monotonic() - interaction.sent > SECONDS_TO_ACKNOWLEDGE:
            raise Error(404, 10062)
        if kind in (DEFER_UPDATE, UPDATE) and not interaction.original:
            self._enforce(["an update in answer to a command"])
        if kind == SUGGEST:
            self._enforce(limits.broken_by_suggestions(data["choices"]))
        if kind in (REPLY, THINK):
            loading = LOADING if kind == THINK else 0
            interaction.original = self._answer(interaction, data, files, loading)["id"]
        interaction.answer.set_result((kind, data.get("choices")))
        if kind == UPDATE:
            await self._change("PATCH", interaction.original, data, files)
        if not with_response:
            return None
        answer = {"interaction": {"id": key, "type": 2}, "resource": {"type": kind}}
        if kind in (REPLY, UPDATE):
            answer["interaction"]["response_message_id"] = interaction.original
            answer["resource"]["message"] = self.chat.messages[interaction.original].payload
        return answer

    def _acknowledged(self, token):
        interaction = self.interactions.get(token.removeprefix("token-"))
        if not interaction or not interaction.answer.done():
            raise Error(404, 10015)
        if interaction.expired:
            raise Error(401, 50027)
        return interaction

    def _follow_up(self, interaction, body, files):
        original = self.chat.messages.get(interaction.original)
        if original and original.payload["flags"] & LOADING:
            return self._write(original, body, files)  # it only fills in the deferred reply, private or not
        if interaction.is_members_app and len(interaction.follow_ups) >= MOST_FOLLOW_UPS:
            raise Error(400, 40094)
        created = self._answer(interaction, body, files)
        interaction.follow_ups.append(created["id"])
        return created

    def _answer(self, interaction, body, files, loading=0):
        forced = {"flags": EPHEMERAL} if interaction.is_forced_private else {}
        return self._create(interaction.channel, interaction.member, body | forced, files, loading)

    def _require_access(self, channel):
        chat = self.chat
        self._enforce(["the bot's token where only a member has the app"] if chat.is_members_app(channel) else [])
        if channel in chat.closed_channels or chat.community not in chat.servers:
            raise Error(403, 50001)

    def _start_thread(self, channel, key, body):
        chat = self.chat
        self._require_access(channel)
        self._enforce([] if 1 <= limits.length(body["name"]) <= 100 else ["a thread's name not 1 to 100 long"])
        if not chat.permissions & CREATE_THREADS:
            raise Error(403, 50013)
        if channel in chat.threads:
            raise Error(400, 50024)
        if key not in chat.messages:
            raise Error(404, 10008)
        if key in chat.threads:
            raise Error(400, 160004)
        chat.threads[key], chat.thread_names[key] = channel, body["name"]
        return chat.channel_object(key)

    async def _as_bot(self, method, channel, rest, body, files):
        chat = self.chat
        self._require_access(channel)
        if channel in chat.threads and not chat.permissions & SEND_IN_THREADS:
            raise Error(403, 50001)
        if (files and not chat.permissions & ATTACH_FILES) or (body["embeds"] and not chat.permissions & EMBED_LINKS):
            raise Error(403, 50013)
        if not rest:
            if not (body.get("enforce_nonce") and body["nonce"] in self._by_nonce):
                self._by_nonce[body.get("nonce")] = self._create(channel, None, body, files)
            return self._by_nonce[body.get("nonce")]
        message = chat.messages.get(rest[0])
        if not message or message.only_for or message.channel != channel:
            raise Error(404, 10008)
        return await self._change(method, message.id, body, files)

    async def _change(self, method, key, body, files):
        chat = self.chat
        if method == "PATCH" and chat.edit_delays:
            await asyncio.sleep(chat.edit_delays.pop(0))
        if key not in chat.messages:
            raise Error(404, 10008)
        if method == "DELETE":
            return chat.delete(chat.messages[key])
        return self._write(chat.messages[key], body, files) if method == "PATCH" else chat.messages[key].payload

    def _create(self, channel, member, body, files, loading=0):
        chat, flags = self.chat, body.get("flags", 0)
        payload = {
            "id": chat.snowflake(), "channel_id": channel, "type": 20, "flags": flags, "author": chat.user(chat.bot),
            "content": "", "embeds": [], "components": [], "attachments": [], "mentions": [], "mention_roles": [],
            "mention_everyone": False, "pinned": False, "tts": False,
            "timestamp": "2026-01-01T00:00:00+00:00", "edited_timestamp": None,
        }  # fmt: skip
        blank = Message(payload["id"], channel, "", {}, member if flags & EPHEMERAL else None, payload=payload)
        return self._write(blank, body, files, loading, pings=() if blank.only_for else limits.notified_by(body))

    def _write(self, old, body, files, loading=0, pings=()):
        chat = self.chat
        payload = old.payload | {part: body[part] or [] for part in ("embeds", "components") if part in body}
        payload["content"] = body.get("content", payload["content"]) or ""
        payload["flags"] = payload["flags"] & ~LOADING | loading
        if "attachments" in body:  # an edit that does not list them keeps the old ones
            payload["attachments"] = [self._attachment(listed, files) for listed in body["attachments"]]
        broken = [] if loading else limits.broken_by_message(payload)
        if files and not chat.permissions & ATTACH_FILES:
            broken.append("a file without Attach Files")
        if body.get("embeds") and not chat.permissions & EMBED_LINKS:
            broken.append("an embed without Embed Links")
        self._enforce(broken)
        chat.pings += pings
        buttons = {button["label"]: button["custom_id"] for button in limits.buttons_of(payload)}
        text, has_picture = limits.text_of(payload), bool(payload["attachments"])
        chat.show(Message(old.id, old.channel, text, buttons, old.only_for, has_picture, payload))
        return payload

    def _attachment(self, listed, files):
        file = files.get(f"files[{listed['id']}]")
        self._enforce([] if file else ["an attachment that was not uploaded"])
        url = f"{self.chat.address}/{listed['filename']}"
        return listed | {"id": self.chat.snowflake(), "size": len(file), "url": url, "proxy_url": url}
