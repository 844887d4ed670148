"""The errors of discord.py and aiohttp, as the core's two: `RetryLater` and `Undeliverable`."""

from collections.abc import Mapping

import aiohttp
import discord

from bot.chat import RetryLater, Undeliverable

OLD_MESSAGE_SECONDS = 10.0
BAN_SECONDS = 60.0  # when the ban does not say

_TOO_MANY_EDITS = 30046


class Refused(Undeliverable):
    def __init__(self, status: int, code: int = 0, reason: str = "") -> None:
        super().__init__(f"Discord answered {status}, code {code}: {reason}")
        self.status, self.code = status, code


class TokenRefused(RetryLater):
    """What was being sent is not at fault, and can go out once the token is mended."""


class AddressBanned(RetryLater):
    """Discord takes nothing from this host for a while, and each further request prolongs that."""


def translate(error: BaseException) -> RetryLater | Refused:
    match error:
        case discord.LoginFailure() | discord.GatewayNotFound() if error.__cause__:
            return translate(error.__cause__)
        case discord.RateLimited():
            return RetryLater(error.retry_after)
        case discord.HTTPException() if is_ban(error.response):
            return AddressBanned(retry_after(error.response.headers, BAN_SECONDS))
        case discord.HTTPException() if error.code == _TOO_MANY_EDITS:
            return RetryLater(OLD_MESSAGE_SECONDS)
        case discord.HTTPException() if is_busy(error.status):
            return RetryLater(retry_after(error.response.headers))
        case discord.HTTPException():
            return Refused(error.status, error.code, error.text[:200])  # it may be a proxy's whole page
        case aiohttp.ClientResponseError(headers=headers) if headers:  # from the gateway's handshake, or a proxy
            return RetryLater(retry_after(headers, 0))
    return RetryLater()


def is_ban(response: aiohttp.ClientResponse) -> bool:
    """An ordinary rate limit comes from the API, which adds `Via`; a ban comes from the firewall in front of it."""
    return response.status == 429 and "Via" not in response.headers


def is_busy(status: int) -> bool:
    return status == 429 or status >= 500


def retry_after(headers: Mapping[str, str], default: float = 1.0) -> float:
    try:
        return float(headers["Retry-After"])
    except (KeyError, ValueError):
        return default
