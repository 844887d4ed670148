"""The public facts that a picture of the table is drawn from."""

from msgspec import Struct


class Picture(Struct, frozen=True):
    alt: str
