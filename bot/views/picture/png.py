"""Writing a PNG with a palette.

With ISA-L, this is over 3 times as fast as Pillow's writer at its quickest setting (0.43 ms of CPU for each picture of
a game, against 1.40).
"""

import struct

from isal.isal_zlib import compress, crc32
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _WITH_PALETTE = 8, 3


def encode(indexes: Image.Image, palette: bytes) -> bytes:
    width, height = indexes.size
    # Cropping from outside the image starts each row with a zero, which says that the row is not filtered.
    rows = indexes.crop((-1, 0, width, height)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _WITH_PALETTE),
        b"PLTE": palette,
        b"IDAT": compress(rows, level=1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        len(data).to_bytes(4) + kind + data + crc32(kind + data).to_bytes(4) for kind, data in chunks.items()
    )
