"""Signed addresses that hold all that a picture is drawn from, so that any process can serve one at any time."""

import hmac
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from itertools import chain

import msgspec

from bot.chat import Picture

PICTURE_ROUTE = "/slack/pictures/{signature}/{facts}.png"
_LONGEST_ADDRESS = 3000


class PictureAddresses:
    def __init__(self, public_url: str, secret: str) -> None:
        self._public_url = public_url
        self._key = _key_from(secret)

    def address(self, picture: Picture) -> str:
        """Where Slack can fetch `picture`; empty when that would be longer than Slack allows."""
        facts = _url_safe(zlib.compress(msgspec.json.encode(picture)))
        address = self._public_url + PICTURE_ROUTE.format(signature=_sign(self._key, facts), facts=facts)
        return address if len(address) <= _LONGEST_ADDRESS else ""

    def picture(self, signature: str, facts: str, other_secrets: Iterable[str]) -> Picture | None:
        """The picture in an address that we made, else None. Nothing unsigned is ever unpacked.

        A workspace that once ran on SLACK_BOT_TOKEN has addresses that were signed with that token.
        """
        keys = chain([self._key], map(_key_from, other_secrets))
        is_ascii = (signature + facts).isascii()
        if not (is_ascii and any(hmac.compare_digest(signature, _sign(key, facts)) for key in keys)):
            return None
        try:
            return msgspec.json.decode(zlib.decompress(urlsafe_b64decode(facts + "==")), type=Picture)
        except msgspec.DecodeError:  # signed by a version that drew from other facts
            return None


def _key_from(secret: str) -> bytes:
    return hmac.digest(secret.encode(errors="surrogateescape"), b"warbot picture addresses", "sha256")


def _sign(key: bytes, facts: str) -> str:
    return _url_safe(hmac.digest(key, facts.encode(), "sha256")[:18])


def _url_safe(data: bytes) -> str:
    return urlsafe_b64encode(data).rstrip(b"=").decode()
