"""Real Redis servers on loopback, for the tests and the benchmarks."""

import asyncio
import fcntl
import functools
import os
import shutil
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

INSTALL_FOLDER = Path(__file__).resolve().parent.parent / ".redis"
START_SECONDS = 20
SLOTS = 16384


@functools.cache
def find_server() -> str:
    """REDIS_SERVER, else a server on PATH, else conda-forge's, which is installed on first need."""
    if named := os.environ.get("REDIS_SERVER"):
        if found := shutil.which(named):
            return found
        raise RuntimeError(f"REDIS_SERVER is {named}, which is not a program. Correct it or unset it.")
    return shutil.which("redis-server") or shutil.which("valkey-server") or install_server(INSTALL_FOLDER)


def install_server(folder: Path) -> str:
    folder.mkdir(exist_ok=True)
    finished = folder / "installed"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # parallel test workers all get here at once
        if not finished.exists():
            try:
                with ThreadPoolExecutor(1) as thread:  # the caller may be inside an event loop
                    thread.submit(asyncio.run, _install(folder)).result()
            except Exception as error:
                raise RuntimeError(
                    f"The tests need Redis, and it could not be installed from conda-forge ({error}). "
                    "Put redis-server or valkey-server on PATH, or its path in REDIS_SERVER."
                ) from error
            finished.touch()
    return str(folder / "env" / "bin" / "redis-server")


async def _install(folder: Path) -> None:
    import rattler  # large, and needed only here

    packages = await rattler.solve(
        ["conda-forge"],
        ["redis-server"],
        gateway=rattler.Gateway(cache_dir=folder / "cache"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, folder / "env", cache_dir=folder / "cache", show_progress=False)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    """A server that keeps its files in `folder`. Options are redis.conf's, with `_` for `-`.

    with RedisServer(folder, appendonly="yes", appendfsync="always") as server:
        server.kill()
        server.start()  # the same folder and port
    """

    def __init__(self, folder: Path, **options: object) -> None:
        self.folder = Path(folder)
        self.options = {"save": "", **options}
        self.port = 0
        self.process: subprocess.Popen | None = None

    @property
    def url(self) -> str:
        password = self.options.get("requirepass")
        return f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}/0"

    def client(self) -> redis.Redis:
        """A plain client, to look inside the server or to change its settings."""
        return redis.Redis.from_url(self.url, protocol=2, retry=Retry(NoBackoff(), 0))

    def command(self, *words: object):
        with self.client() as client:
            return client.execute_command(*words)

    def start(self, until: str = "ready to accept connections") -> "RedisServer":
        """Waits for `until` in the server's log, so that nothing is sent to whoever else may hold the port."""
        self.folder.mkdir(parents=True, exist_ok=True)
        is_first = not self.port
        give_up = time.monotonic() + START_SECONDS
        while time.monotonic() < give_up:
            if is_first:
                self.port = free_port()
            self._spawn()
            while self.process.poll() is None and time.monotonic() < give_up:
                if until in self._log.read_text().lower():
                    return self
                time.sleep(0.005)
            self.kill()
            if "already in use" not in self._log.read_text():  # else another process took the port first
                break
        raise RuntimeError(f"Redis did not start:\n{self._log.read_text()}")

    def kill(self) -> None:
        """As a crash would, with no chance to save."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def freeze(self) -> None:
        """Connections stay open and new ones are accepted, but nothing is answered."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def __enter__(self) -> "RedisServer":
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def _log(self) -> Path:
        return self.folder / "redis.log"

    def _spawn(self) -> None:
        words = [find_server(), "--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(self.folder)]
        for name, value in self.options.items():
            # An option that names a second port is a function, so that each try draws a new one.
            words += [f"--{name.replace('_', '-')}", str(value() if callable(value) else value)]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=log, stderr=subprocess.STDOUT)


def join_cluster(nodes: list[RedisServer]) -> None:
    """Share the slots among servers started with `cluster_enabled` and a `cluster_port`."""
    for number, node in enumerate(nodes):
        node.command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        node.command("CLUSTER", "ADDSLOTSRANGE", SLOTS * number // len(nodes), SLOTS * (number + 1) // len(nodes) - 1)
    for node, other in zip(nodes, nodes[1:] + nodes[:1], strict=True):
        bus_port = other.command("CONFIG GET", "cluster-port")["cluster-port"]
        node.command("CLUSTER", "MEET", "127.0.0.1", other.port, bus_port)
    while not all(node.command("CLUSTER INFO")["cluster_state"] == "ok" for node in nodes):
        time.sleep(0.05)
