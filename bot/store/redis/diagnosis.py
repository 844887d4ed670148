"""A failed call to Redis, put as a cause and a remedy."""

import re

from redis import exceptions as errors

from bot.store.interface import StoreDown
from bot.store.redis.address import ESCAPE_PASSWORD, Address


def explain(error: BaseException, address: Address) -> StoreDown:
    while isinstance(error, errors.RedisClusterException) and error.__cause__:
        error = error.__cause__
    detail = " ".join(address.without_password(str(error)).split()).rstrip(".")
    trouble, remedy = _diagnose(error, detail)
    return StoreDown(f"Redis at {address} {trouble}.", remedy)


def _diagnose(error: BaseException, detail: str) -> tuple[str, str]:
    match error:
        case errors.AuthenticationError():
            return "refused the login", f"Check the user name and password in REDIS_URL. {ESCAPE_PASSWORD}"
        case errors.NoPermissionError():
            return f"refused a command ({detail})", "Let this Redis user run scripts, and read and write war:* keys."
        case errors.BusyLoadingError():
            return "is still loading its data", "Wait for it to finish."
        case errors.OutOfMemoryError():
            return "is out of memory", "Raise its maxmemory, or move to a larger plan."
        case errors.ReadOnlyError():
            return "is a read-only replica", "Point REDIS_URL at the primary."
        case errors.AskError():
            return "is a node of a cluster", "Set REDIS_CLUSTER=true."
        case errors.RedisClusterException() if "mode is not enabled" in detail:
            return "is not a cluster", "Unset REDIS_CLUSTER."
        case errors.ClusterError() | errors.RedisClusterException():
            return f"is in a cluster that is not whole ({detail})", "See `redis-cli --cluster check`."
        case errors.ResponseError():
            return f"refused a command ({detail})", "See Redis's own log."
        case _ if found := re.search(r"certificate verify failed: (.+?)\.? \(_ssl", detail):
            return f"has a TLS certificate that cannot be verified ({found[1]})", _certificate_remedy(found[1])
        case _:
            is_late = isinstance(error, TimeoutError | errors.TimeoutError)
            trouble = "did not answer in time" if is_late else f"cannot be reached ({detail})"
            return trouble, "Check that it is running, and that REDIS_URL is right (rediss:// only if it uses TLS)."


def _certificate_remedy(reason: str) -> str:
    if "mismatch" in reason:
        return "In REDIS_URL, use the host name that the certificate was made for."
    if "expired" in reason or "not yet valid" in reason:
        return "Check this host's clock, and renew the certificate."
    return "If it is self-signed, add ?ssl_ca_certs=FILE to REDIS_URL, or set REDIS_TLS_VERIFY=false."
