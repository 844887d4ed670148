"""Two platforms from "another package", red and blue, that misbehave as the setting RED or BLUE says."""

import asyncio
import logging
import threading
import warnings
from pathlib import Path

import structlog
from aiohttp import web

from bot.chat import ChatAdapter, Platform, Setting, SettingError

ROOT = Path(__file__).parents[2]


def install(folder):
    """The settings under which a `warbot` process finds both platforms."""
    metadata = folder / "scripted-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: scripted\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[warbot.adapters]\nred = {__name__}:red\nblue = {__name__}:blue\n")
    return {"PYTHONPATH": f"{folder}:{ROOT}"}


async def _until_exists(name):
    while not await asyncio.to_thread(Path(name).exists):  # noqa: ASYNC110
        await asyncio.sleep(0.02)


class ScriptedAdapter(ChatAdapter):
    ready = False
    bot_id = "bot"

    def __init__(self, name, script, token):
        self._name, self._script, self._token = name, script, token
        self._stopped = asyncio.Event()

    async def run(self, core):
        if self._script == "refused":
            raise SettingError(f"{self._name}_TOKEN was refused.")
        if self._script == "slow":
            await _until_exists("connect")
        self.ready = True
        if self._script == "floods":
            await _until_exists("flood")
            for _ in range(1000):
                structlog.get_logger().info("x" * 1000)
            self.ready = False
        if self._script == "leaks":
            self._leak()
        if self._script in ("revoked", "leaks"):
            await asyncio.sleep(0.1)  # long enough to be seen connected
            raise SettingError("It was revoked.") if self._script == "revoked" else RuntimeError(self._token)
        await self._stopped.wait()

    async def stop(self):
        await asyncio.sleep(0.3)
        structlog.get_logger().info("The last move is done")
        self._stopped.set()

    def routes(self):
        async def answer(_request):
            return web.json_response(self.ready)

        return [web.get(f"/{self._name.lower()}", answer)]

    async def post(self, channel, view):
        raise AssertionError("no game is played here")

    async def edit(self, handle, view):
        raise AssertionError("no game is played here")

    def _leak(self):
        structlog.get_logger().info("from structlog", headers={"Authorization": self._token})
        logging.getLogger("library").warning("from a library %s", self._token)
        warnings.warn(f"from a warning {self._token}", stacklevel=1)
        threading.Thread(target=int, args=[f"from a thread {self._token}"]).start()
        asyncio.get_running_loop().call_soon(int, f"from a callback {self._token}")


class ScriptedPlatform(Platform):
    def __init__(self, name):
        self._name = name
        self.settings = [Setting(name), Setting(f"{name}_TOKEN", secret=True)]

    def adapter(self, env):
        script = env.get(self._name)
        return script and ScriptedAdapter(self._name, script, env.get(f"{self._name}_TOKEN"))

    async def setup(self, env):
        return f"Paint it {self._name.lower()}."


red, blue = ScriptedPlatform("RED"), ScriptedPlatform("BLUE")
