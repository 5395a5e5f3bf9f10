import struct
import zlib

from bot.render import palette
from bot.render.bands import WIDTH, Band, png_of
from bot.render.cache import SizedCache


class Flat(Band, frozen=True):
    colour: int

    def paint(self, image):
        image.paste(self.colour, (0, 0, *image.size))


def test_joined_bands_are_one_stream_with_the_right_checksums():
    bands = [Flat(70, palette.LOW), Band(0), Flat(3, palette.TEXT), Flat(70, palette.LOW), Flat(300, 99)]
    rest, stream = png_of(bands)[8:], b""
    while rest:
        end = 8 + int.from_bytes(rest[:4])
        assert rest[end : end + 4] == struct.pack(">I", zlib.crc32(rest[4:end]))
        stream += rest[8:end] if rest[4:8] == b"IDAT" else b""
        rest = rest[end + 4 :]
    lines = [(b"\0" + bytes([band.colour]) * WIDTH) * band.height for band in bands if band.height]
    assert zlib.decompress(stream) == b"".join(lines)


def test_the_palette_fits_in_a_byte():
    assert len(palette.PALETTE) <= 3 * 256


def test_a_cache_drops_what_was_used_longest_ago_to_stay_within_its_bytes():
    cache = SizedCache(10, len)
    for key in "abac":
        cache.get(key, lambda: b"1234")
    assert cache.size == 8
    assert [cache.get(key, lambda: b"") for key in "acb"] == [b"1234", b"1234", b""]
