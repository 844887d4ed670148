"""The servers of the loopback Slack: the Web API and the response URLs."""

import asyncio
import itertools
import time
from collections import Counter, deque
from dataclasses import dataclass
from email.utils import formatdate

import msgspec
from aiohttp import web

from tests.standins import slack_blocks
from tests.standins.chat import Chat, Message

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-loopback-bot", "xapp-loopback-app", "0123456789abcdef0123456789abcdef"
WORKSPACE_URL = "https://loopback.slack.example/"
URL_USES, URL_SECONDS, UPDATES_PER_MINUTE = 5, 30 * 60, 50


class Refusal(Exception):
    """Its one argument is Slack's name for the error."""


@dataclass(slots=True)
class ResponseUrl:
    member: str
    channel: str
    message: str | None  # the one that was pressed
    issued: float
    uses: int = 0


class SlackServer(Chat):
    platform, community, bot = "slack", "T0LOOPBACK", "U0WARBOT00"
    bot_token = BOT_TOKEN

    def __init__(self, judged):
        super().__init__()
        self.judged = judged
        self.address = None
        self.calls = Counter()  # by Web API method, and `response_url`
        self.scopes = ["commands", "chat:write", "chat:write.public", "users:read"]
        self.tokens = {BOT_TOKEN, APP_TOKEN}  # one that is taken out is unknown to Slack
        self.admins = {self.dave}
        self.profiles = {}  # by member, fields that replace those of `users.info`; None hides the member
        self.locales = {}  # by member, where it is not en-US
        self.homes = {}  # by member, the text of their Home tab
        self.files = {}  # the bytes of each completed upload, by id
        self.files_too_new = 0  # this many coming uses of an uploaded file are rejected
        self.edit_delays = []  # seconds by which each coming edit is held up on its way
        self.failures = []  # the HTTP status, 429 or 5xx, that each coming post or edit gets
        self.errors = {}  # by Web API method, the error that it gives
        self.lost_answers = []  # for each coming post that works, the error or HTTP status that is sent back instead
        self.clock_behind = 0  # seconds by which the time that Slack tells is behind the bot's
        self.retry_after = 1  # what a 429 asks for
        self.rejects_pictures = False
        self.api_open = asyncio.Event()  # clear it to hold up every Web API call
        self.api_open.set()
        self._urls = {}
        self._uploads = {}
        self._updates = deque(maxlen=UPDATES_PER_MINUTE)
        self._numbers = itertools.count(1)
        self._skipped = 0

    def clock(self):
        return time.time() + self._skipped

    def pass_time(self, seconds):
        """Age the response URLs and the rate limit, for Slack and for whoever reads `clock`."""
        self._skipped += seconds

    def expire_response_urls(self):
        """Refuse every response URL issued so far, earlier than the bot expects."""
        self._urls.clear()

    def revoke_bot_token(self, error="account_inactive"):
        methods = ("auth.test", "users.info", "chat.postMessage", "chat.postEphemeral", "chat.update")
        self.errors |= dict.fromkeys(methods, error)

    def _server_routes(self):
        return [
            web.route("*", "/api/{method}", self._api),
            web.post("/actions/{team}/{key}", self._respond),
            web.post("/upload/{file}", self._upload),
        ]

    def _issue_url(self, member, channel, message=None):
        key = f"{next(self._numbers):038d}"  # as long as Slack's own
        self._urls[key] = ResponseUrl(member, channel, message, self.clock())
        return f"http://{self.address}/actions/{self.community}/{key}"

    async def _api(self, request):
        method = request.match_info["method"]
        sent = await request.json() if request.content_type == "application/json" else await request.post()
        self.calls[method] += 1
        self.notify()
        await self.api_open.wait()
        if method.startswith("chat.") and (failure := self._failure(method)) is not None:
            return failure
        token = APP_TOKEN if method == "apps.connections.open" else self.bot_token
        try:
            if token not in self.tokens or request.headers.get("Authorization") != f"Bearer {token}":
                raise Refusal("invalid_auth")
            if method in self.errors:
                raise Refusal(self.errors[method])
            answer = {"ok": True, **await self._answer(method, {**request.query, **sent})}
        except Refusal as refusal:
            answer = {"ok": False, "error": str(refusal)}
        if method == "chat.postMessage" and answer["ok"] and self.lost_answers:
            return self._lose_answer(request)
        date = formatdate(time.time() - self.clock_behind, usegmt=True)
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(self.scopes), "Date": date})

    def _lose_answer(self, request):
        """None stands for a cut connection."""
        instead = self.lost_answers.pop(0)
        if isinstance(instead, str):
            return web.json_response({"ok": False, "error": instead})
        if instead is None:
            request.transport.abort()
        return web.Response(status=instead or 200, text="<html>Server error</html>", content_type="text/html")

    async def _answer(self, method, body):
        if body.get("channel") in self.closed_channels:
            raise Refusal("channel_not_found")
        match method:
            case "auth.test":
                return {"team": "Loopback", "url": WORKSPACE_URL, "team_id": self.community, "user_id": self.bot}
            case "apps.connections.open":
                return {"url": f"ws://{self.address}/socket"}
            case "users.info":
                return {"user": self._profile(body["user"], body.get("include_locale") == "true")}
            case "views.publish":
                self.violations += slack_blocks.home_faults(body["view"])
                self.homes[body["user_id"]] = slack_blocks.shown_text(body["view"])
                self.notify()
                return {}
            case "files.getUploadURLExternal" | "files.completeUploadExternal" if "files:write" not in self.scopes:
                raise Refusal("missing_scope")
            case "files.getUploadURLExternal":
                file = f"F{next(self._numbers):010d}"
                return {"file_id": file, "upload_url": f"http://{self.address}/upload/{file}"}
            case "files.completeUploadExternal":
                self.violations += ["an upload posted as a message"] * ("channel_id" in body)
                self.files |= {file["id"]: self._uploads.pop(file["id"]) for file in body["files"]}
                return {}
            case "chat.postMessage":
                if "thread_ts" in body and body["thread_ts"] not in self.messages:
                    raise Refusal("thread_not_found")
                return {"channel": body["channel"], "ts": self._post(body["channel"], None, body)}
            case "chat.postEphemeral":
                return {"message_ts": self._post(body["channel"], body["user"], body)}
            case "chat.update":
                if body["ts"] in self.messages and self.messages[body["ts"]].only_for:
                    raise Refusal("message_not_found")
                await self._edit(body["ts"], body)
                return {"channel": body["channel"], "ts": body["ts"]}
        raise Refusal("unknown_method")

    async def _upload(self, request):
        self._uploads[request.match_info["file"]] = await request.read()
        return web.Response(text="OK")

    def _profile(self, member, with_locale):
        if "users:read" not in self.scopes:
            raise Refusal("missing_scope")
        if (changes := self.profiles.get(member, {})) is None:
            raise Refusal("user_not_found")
        return {
            "id": member,
            "team_id": self.community,
            "name": member.lower(),
            "profile": {"display_name": self.name_of(member), "real_name": "Real Name"},
            "is_bot": member == self.bot,
            "is_admin": member in self.admins,
            **({"locale": self.locales.get(member, "en-US")} if with_locale else {}),
        } | changes

    async def _respond(self, request):
        body = msgspec.json.decode(await request.read())
        self.calls["response_url"] += 1
        self.notify()
        if (failure := self._failure("response_url")) is not None:
            return failure
        url = self._urls.get(request.match_info["key"])
        try:
            if url is None or self.clock() > url.issued + URL_SECONDS:
                raise Refusal("expired_url")
            url.uses += 1
            if url.uses > URL_USES:
                raise Refusal("used_url")
            if url.message and body.get("replace_original", True):
                await self._edit(url.message, body)
            else:
                self._post(url.channel, None if body.get("response_type") == "in_channel" else url.member, body)
                if self.lost_answers:
                    return self._lose_answer(request)
        except Refusal as refusal:
            return web.Response(status=400 if str(refusal) == "invalid_blocks" else 404, text=str(refusal))
        return web.Response(text="ok")

    def _failure(self, method):
        status, wait = self.failures.pop(0) if self.failures else None, self.retry_after
        if status is None and method == "chat.update":
            if len(self._updates) == UPDATES_PER_MINUTE and self._updates[0] + 60 > self.clock():
                status, wait = 429, int(self._updates[0] + 61 - self.clock())
            else:
                self._updates.append(self.clock())
        if status == 429:
            limited = {"ok": False, "error": "ratelimited"}
            return web.json_response(limited, status=429, headers={"Retry-After": str(wait)})
        return (
            web.Response(status=status, text="<html>Server error</html>", content_type="text/html") if status else None
        )

    def _post(self, channel, only_for, body):
        message = self._read(f"{int(time.time())}.{next(self._numbers):06d}", channel, only_for, body)
        if only_for is None:
            self.pings += slack_blocks.notified(body)
        self.show(message)
        return message.id

    async def _edit(self, ts, body):
        if self.edit_delays:
            await asyncio.sleep(self.edit_delays.pop(0))
        if (old := self.messages.get(ts)) is None:
            raise Refusal("message_not_found")
        if "thread_ts" in old.payload:
            body = body | {"thread_ts": old.payload["thread_ts"]}
        self.show(self._read(ts, old.channel, old.only_for, body))

    def _read(self, ts, channel, only_for, body):
        faults = [*slack_blocks.broken_limits(body), *(slack_blocks.objections(body) if self.judged else ())]
        self.violations += faults
        file = slack_blocks.picture_file(body)
        if file and (self.files_too_new or file not in self.files):
            self.files_too_new = max(0, self.files_too_new - 1)
            raise Refusal("invalid_blocks")
        has_picture = bool(file or slack_blocks.picture_address(body))
        if faults or (has_picture and self.rejects_pictures):
            raise Refusal("invalid_blocks")
        text, buttons = slack_blocks.shown_text(body), slack_blocks.buttons(body)
        return Message(ts, channel, text, buttons, only_for, has_picture, body)
