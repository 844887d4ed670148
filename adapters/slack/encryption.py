"""What WAR_SECRET_KEY protects. Each purpose, and each workspace, has a key of its own."""

import hmac
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken


class Cipher:
    def __init__(self, secret_key: str, purpose: str) -> None:
        key = hmac.digest(secret_key.encode(errors="surrogateescape"), f"warbot {purpose}".encode(), "sha256")
        self._fernet = Fernet(urlsafe_b64encode(key))

    def encrypt(self, data: bytes, now: float) -> str:
        """With no padding, so that it goes in an address or a cookie as it is."""
        return self._fernet.encrypt_at_time(data, int(now)).decode().rstrip("=")

    def decrypt(self, encrypted: str, now: float = 0, lifetime: int | None = None) -> bytes | None:
        """None for what another key encrypted, what was altered, and what is older than `lifetime` seconds."""
        token = encrypted.encode(errors="replace") + b"=" * (-len(encrypted) % 4)
        try:
            if lifetime is None:
                return self._fernet.decrypt(token)
            return self._fernet.decrypt_at_time(token, lifetime, int(now))
        except InvalidToken:
            return None
