"""The fair shuffle: all of a game's chance is read from one stream of bytes. docs/fair-deal.md is its specification."""

from hashlib import sha256, shake_256

SECRET_BYTES = 16
_BLOCK = 256


def commitment(secret: bytes) -> str:
    """The hash that is shown before the deal: SHA-256, in hex."""
    return sha256(secret).hexdigest()


def secret_from(seed: int, number: int = 0) -> bytes:
    """A repeatable secret for the `number`-th game of an experiment. Never for a game between people."""
    return sha256(b"%x/%x" % (seed, number)).digest()[:SECRET_BYTES]


class Shuffler:
    """Reads the stream for `secret` and `cut`, starting `drawn` bytes in."""

    __slots__ = ("_at", "_buffer", "_cut", "_next_block", "_secret")

    def __init__(self, secret: bytes, cut: str = "", drawn: int = 0) -> None:
        self._secret, self._cut = secret, cut.encode()
        self._next_block, self._at = divmod(drawn, _BLOCK)
        self._buffer = b""

    @property
    def drawn(self) -> int:
        """How many bytes have been used."""
        return self._next_block * _BLOCK - len(self._buffer) + self._at

    def peek(self, count: int) -> bytes:
        """The next `count` bytes, which stay unused until `skip`."""
        while self._at + count > len(self._buffer):
            self._read_block()
        return self._buffer[self._at : self._at + count]

    def skip(self, count: int) -> None:
        """Use up bytes that `peek` gave."""
        self._at += count

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`, each exactly as likely. `bound` is at most 65,536."""
        width, span = (1, 256) if bound <= 256 else (2, 65_536)
        while True:
            while self._at + width > len(self._buffer):
                self._read_block()
            at = self._at
            self._at += width
            number = self._buffer[at] if width == 1 else self._buffer[at] * 256 + self._buffer[at + 1]
            if number < span - span % bound:
                return number % bound

    def shuffle(self, cards: bytearray) -> None:
        """Fisher-Yates, from the bottom card up."""
        size = len(cards)
        while size > 256:
            other = self.below(size)
            size -= 1
            cards[size], cards[other] = cards[other], cards[size]
        # The same as calling `below` for each card, but without the calls.
        while size > 1:
            numbers = self.peek(size - 1)
            self._at += size - 1
            for number in numbers:
                if number < 256 - 256 % size:
                    other = number % size
                    size -= 1
                    cards[size], cards[other] = cards[other], cards[size]

    def _read_block(self) -> None:
        block = shake_256(self._secret + self._next_block.to_bytes(8) + self._cut).digest(_BLOCK)
        self._next_block += 1
        if self._buffer:
            self._buffer, self._at = self._buffer[self._at :] + block, 0
        else:
            self._buffer = block
