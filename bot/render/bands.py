"""A picture as a stack of horizontal bands, each painted and compressed once.

Compression is most of a picture's cost. A band is kept as a finished PNG chunk that refers to no other, so a
table and its panels share what they have in common, and a picture of known bands is only a join.
"""

import struct
from collections.abc import Iterable
from functools import partial

from isal import isal_zlib
from msgspec import Struct
from PIL import Image

from bot.render import palette
from bot.render.cache import SizedCache

WIDTH = 640
"""A little over twice the width that a phone shows."""
MARGIN = 8

_LEVEL = 1  # 2 is no smaller
_ADLER_MODULUS = 65521
_KEY_BYTES = 1000


class Band(Struct, frozen=True, cache_hash=True, gc=False):
    """Its fields are everything that it draws, so that it can be its own cache key."""

    height: int

    def paint(self, image: Image.Image) -> None:
        """Draws on bare cloth. The plain band draws nothing, and serves as a gap."""


class _Compressed(Struct, frozen=True, gc=False):
    chunk: bytes
    checksum: int


COMPRESSED: SizedCache[_Compressed] = SizedCache(20_000_000, lambda band: len(band.chunk) + _KEY_BYTES)


def height_of(bands: Iterable[Band]) -> int:
    return sum([band.height for band in bands])


def png_of(bands: Iterable[Band]) -> bytes:
    """Safe to call from several threads."""
    chunks, height, low, high = [], 0, 1, 0
    for band in bands:
        if band.height:
            part = COMPRESSED.get(band, partial(_compress, band))
            chunks.append(part.chunk)
            height += band.height
            # Adler-32 of the whole from those of its parts, as zlib's adler32_combine does.
            high += (part.checksum >> 16) + band.height * (WIDTH + 1) * (low - 1)
            low += (part.checksum & 0xFFFF) - 1
    size = _chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, height, 8, 3, 0, 0, 0))
    last_block = _chunk(
        b"IDAT", b"\x03\x00" + struct.pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)
    )
    return b"".join([b"\x89PNG\r\n\x1a\n", size, _OPENING, *chunks, last_block, _END])


def _compress(band: Band) -> _Compressed:
    image = Image.new("L", (WIDTH, band.height), palette.CLOTH)
    band.paint(image)
    # PNG wants a zero, for "no filter", before each line. The longer stride puts one after each.
    lines = b"".join([b"\0", memoryview(image.tobytes("raw", "L", WIDTH + 1))[:-1]])
    deflater = isal_zlib.compressobj(_LEVEL, wbits=-15)
    blocks = deflater.compress(lines) + deflater.flush(isal_zlib.Z_FULL_FLUSH)
    return _Compressed(_chunk(b"IDAT", blocks), isal_zlib.adler32(lines))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))


_OPENING = _chunk(b"PLTE", palette.PALETTE) + _chunk(b"IDAT", b"\x78\x5e")
_END = _chunk(b"IEND", b"")
