"""REDIS_URL, checked and turned into a client that has not connected yet."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from redis.asyncio import ConnectionPool, Redis, RedisCluster, SSLConnection
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

Client = Redis | RedisCluster

_MALFORMED = (
    "REDIS_URL must look like redis://:password@host:6379/0, or rediss://... for TLS. "
    "Write any / ? # or @ in the password as %2F %3F %23 or %40."
)


class Address:
    """The library's own errors quote parts of the URL, so none of them is passed on."""

    def __init__(self, url: str) -> None:
        try:
            self._options: dict[str, Any] = dict(parse_url(url))
            sound = _is_sound(url)
        except ValueError:
            sound = False
        if not sound:
            raise ValueError(_MALFORMED)
        self._uses_tls = self._options.get("connection_class") is SSLConnection

    def __str__(self) -> str:
        return self._options.get("path") or f"{self._options['host']}:{self._options.get('port', 6379)}"

    def without_password(self, text: str) -> str:
        password = self._options.get("password")
        return text.replace(password, "***") if password else text

    def client(self, *, cluster: bool, tls_verify: bool) -> Client:
        if cluster and (self._options.get("db") or "path" in self._options):
            raise ValueError("With REDIS_CLUSTER, REDIS_URL must name a host, and no database but 0.")
        # RetryingClient keeps the time and resends. The library's time-outs would cost a task for each command.
        options: dict[str, Any] = self._options | {
            "protocol": 2,
            "decode_responses": False,
            "socket_timeout": None,
            "retry": Retry(NoBackoff(), 0),
        }
        if self._uses_tls and not tls_verify:
            options["ssl_cert_reqs"] = "none"
        try:
            pool = ConnectionPool(**options)
            pool.connection_class(**pool.connection_kwargs)  # finds a wrong option now, not at the first press
            if cluster:
                options.pop("connection_class", None)
                return RedisCluster(ssl=self._uses_tls, **options)
            return Redis.from_pool(pool)
        except (TypeError, ValueError, RedisError):
            raise ValueError(
                "REDIS_URL has an option after its ? that is unknown or wrong; the ssl_ options need rediss://."
            ) from None


def _is_sound(url: str) -> bool:
    """An unescaped password can spill into the host, path or query, and would then be shown as one of them."""
    parts = urlsplit(url)
    parse_qsl(parts.query, strict_parsing=True)
    if "#" in url or "@" in parts.query:
        return False
    if parts.scheme == "unix":
        return bool(parts.path)
    return bool(parts.hostname and re.fullmatch(r"(/[0-9]*)?/?", parts.path))
