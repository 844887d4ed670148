"""The real `warbot` command in a folder of its own, with no settings but those it is given."""

import asyncio
import contextlib
import json
import os
import signal
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

WARBOT = str(Path(sys.executable).with_name("warbot"))


def clean_environment(folder, settings):
    inherited = {name: os.environ[name] for name in ("PATH", "LANG", "LD_LIBRARY_PATH") if name in os.environ}
    own = {"HOME": folder, "WAR_DATA_DIR": folder, "HOST": "127.0.0.1"}
    return inherited | {name: str(value) for name, value in (own | settings).items()}


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str


async def run_warbot(*arguments, folder, **settings):
    """Run one command to its end, with no terminal."""
    process = await asyncio.create_subprocess_exec(
        WARBOT,
        *arguments,
        cwd=folder,
        env=clean_environment(folder, settings),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        output, errors = await asyncio.wait_for(process.communicate(), 60)
    finally:
        await _reap(process)
    return Outcome(process.returncode, output.decode(errors="replace"), errors.decode(errors="replace"))


class BotProcess:
    """`warbot serve`, for `async with`. It may be started again once it has ended, and keeps its folder and log."""

    def __init__(self, settings, command=(WARBOT, "serve")):
        self.settings = dict(settings)
        self._command = command
        self._temporary = tempfile.TemporaryDirectory(prefix="warbot-")
        self.folder = Path(self._temporary.name)
        self._log = self.folder / "bot.log"
        self._process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, _kind, error, _traceback):
        if error:
            error.add_note(f"The bot's log ends:\n{self.log[-3000:]}")
        await self.close()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def log(self):
        """All that it has written to either stream."""
        return self._log.read_text(errors="replace")

    @property
    def events(self):
        """The log's structured lines."""
        return [json.loads(line) for line in self.log.split("\n")[:-1] if line.startswith("{")]

    async def start(self):
        """Start it, without waiting for it to connect."""
        assert not self.running
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                cwd=self.folder,
                env=clean_environment(self.folder, self.settings),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def logged(self, text, times=1, seconds=30):
        """Wait until the log holds `text` that many times."""
        async with asyncio.timeout(seconds):
            while True:
                ended = not self.running
                if self.log.count(text) >= times:
                    return
                assert not ended, f"the bot exited {self._process.returncode} before it logged {text!r}"
                await asyncio.sleep(0.02)

    def signal(self, number):
        """Send any signal, such as SIGSTOP to freeze it. A process that has ended is left alone."""
        _send(self._process, number)

    async def wait(self, seconds=30):
        """Its exit status."""
        return await asyncio.wait_for(self._process.wait(), seconds)

    async def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.signal(signal.SIGTERM)
        return await self.wait()

    async def kill(self):
        if self._process:
            await _reap(self._process)

    async def close(self):
        await self.kill()
        self._temporary.cleanup()


def _send(process, number):
    # Not process.send_signal, which may reap the child itself and so lose its exit status.
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process.pid, number)


async def _reap(process):
    _send(process, signal.SIGKILL)
    await process.wait()
