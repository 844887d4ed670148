"""Where everything is kept in Redis. These names are a stored format: a change here needs a new VERSION."""

from functools import lru_cache
from urllib.parse import quote, unquote
from zlib import crc32

VERSION = 1
VERSION_KEY = "war:layout"  # absent in version 1; a later layout sets it before it changes anything

# Each bucket is a hash tag, chosen to fall in its own sixteenth of a cluster's slots so that nodes get even shares.
TAGS = ("ma", "qp", "dj", "wz", "lg", "pv", "uh", "iy", "ly", "ph", "uv", "yc", "rz", "qn", "dt", "ha")
BUCKETS = tuple(f"war:{{{tag}}}:" for tag in TAGS)


def bucket_of(community: str) -> str:
    return BUCKETS[crc32(community.encode()) % len(BUCKETS)]


def records(community: str) -> str:
    return f"{bucket_of(community)}records:{community}"


def index(community: str, name: str) -> str:
    return f"{bucket_of(community)}index:{join(community, name)}"


def queue(bucket: str, name: str) -> str:
    return f"{bucket}queue:{name}"


def communities(bucket: str) -> str:
    return f"{bucket}communities"


def stamp(bucket: str) -> str:
    """A number that every write to the bucket changes. It is random, as a count could repeat after a failover."""
    return f"{bucket}commits"


def receipt(bucket: str, sender: str) -> str:
    return f"{bucket}receipt:{sender}"


def probe(bucket: str) -> str:
    """Never exists: the health check's trial write is made only on condition that it does."""
    return f"{bucket}probe"


def join(community: str, name: str) -> str:
    return f"{_quoted(community)}/{name}"


@lru_cache(maxsize=1024)
def _quoted(community: str) -> str:
    return quote(community, safe=":")


def split(joined: str) -> tuple[str, str]:
    community, _, name = joined.partition("/")
    return unquote(community), name
