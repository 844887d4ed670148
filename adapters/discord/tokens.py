"""Interaction tokens inside handles. A token is a credential, and handles are stored and exported."""

import base64
import hmac
import time
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from bot.chat import Undeliverable

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

LIFETIME = 15 * 60 - 5  # less the time that an interaction takes to be handled


class InteractionToken(NamedTuple):
    secret: str
    is_for_original: bool  # else the message is one of its follow-ups
    age: float


class TokenCipher:
    """Its key follows from the bot's token, so every process has it, and no setting is needed."""

    def __init__(self, bot_token: str) -> None:
        self._key = hmac.digest(bot_token.encode(), b"warbot: interaction tokens in handles", "sha256")

    def encrypt(self, secret: str, *, is_for_original: bool) -> str:
        return self._fernet.encrypt(msgspec.json.encode((secret, is_for_original))).decode()

    def decrypt(self, encrypted: str) -> InteractionToken:
        from cryptography.fernet import InvalidToken

        try:
            secret, is_for_original = msgspec.json.decode(self._fernet.decrypt(encrypted, ttl=LIFETIME))
        except InvalidToken:
            raise Undeliverable("the handle has expired, or was made with another DISCORD_TOKEN") from None
        return InteractionToken(secret, is_for_original, time.time() - self._fernet.extract_timestamp(encrypted))

    @cached_property
    def _fernet(self) -> "Fernet":
        from cryptography.fernet import Fernet  # a bot that is in all its servers never pays for loading it

        return Fernet(base64.urlsafe_b64encode(self._key))
