"""REDIS_URL, checked and turned into a client that has not connected yet."""

import re
from typing import Any
from urllib.parse import parse_qsl, quote, urlsplit

from redis.asyncio import ConnectionPool, Redis, RedisCluster, SSLConnection
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

Client = Redis | RedisCluster

ESCAPE_PASSWORD = "Write any / ? # or % in the password as %2F %3F %23 or %25."
_MALFORMED = f"REDIS_URL must look like redis://:password@host:6379/0, or rediss://... for TLS. {ESCAPE_PASSWORD}"


class Address:
    """The library's own errors quote parts of the URL, so none of them is passed on."""

    def __init__(self, url: str) -> None:
        try:
            url = _standard_form(url)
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

    def client(self, *, cluster: bool, tls_verify: bool, node_timeout: float) -> Client:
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
            trial = pool.connection_class(**pool.connection_kwargs)  # finds a wrong option now, not at the first press
            if isinstance(trial, SSLConnection):
                trial.ssl_context.get()
            if cluster:
                options.pop("connection_class", None)
                # Only its own time-out makes the library look for a silent node's successor.
                options |= {"socket_timeout": node_timeout, "socket_connect_timeout": node_timeout}
                # The URL's address may outlive every node that it once led to.
                return RedisCluster(ssl=self._uses_tls, dynamic_startup_nodes=False, **options)
            return Redis.from_pool(pool)
        except OSError as error:
            raise ValueError(
                f"REDIS_URL names a certificate or key file that cannot be used ({error.strerror}). "
                "Give the path of a PEM file that this user may read."
            ) from None
        except (TypeError, ValueError, RedisError):
            raise ValueError(
                "REDIS_URL has an option after its ? that is unknown or wrong; the ssl_ options need rediss://."
            ) from None


def _standard_form(url: str) -> str:
    """With Redis's schemes for Valkey's, and the login escaped, so that brackets and the like are only text."""
    url = re.sub(r"(?i)^valkey(?=s?://)", "redis", url)
    return re.sub(r"^(\w+://)([^/?#]*)(?=@)", lambda found: found[1] + quote(found[2], safe=":%"), url)


def _is_sound(url: str) -> bool:
    """An unescaped password can spill into the host, path or query, and would then be shown as one of them."""
    parts = urlsplit(url)
    parse_qsl(parts.query, strict_parsing=True)
    if "#" in url or "@" in parts.query:
        return False
    if parts.scheme == "unix":
        return bool(parts.path)
    return bool(parts.hostname and re.fullmatch(r"(/[0-9]*)?/?", parts.path))
