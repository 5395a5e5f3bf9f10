"""The thin bands: the header, and the strip of folded and community cards."""

from PIL import Image

from bot.engine.cards import Cards
from bot.render import palette, sprites
from bot.render.bands import MARGIN, WIDTH, Band
from bot.render.sprites import put, words

HEADER_HEIGHT, STRIP_HEIGHT, FOOT_HEIGHT = 66, 48, 4
_LEFT, _RIGHT = MARGIN + 8, WIDTH - MARGIN - 8


class Header(Band, frozen=True):
    title: str
    reminder: tuple[str, str]

    def paint(self, image: Image.Image) -> None:
        image.paste(palette.RAIL, (0, 0, WIDTH, self.height - 4))
        left = put(image, words(self.title, 34, palette.TEXT, palette.RAIL, 236), _LEFT, 31)
        for text, size, colour, middle in zip(
            self.reminder, (25, 22), (palette.LOW, palette.TEXT_SOFT), (18, 46), strict=True
        ):
            line = words(text, size, colour, palette.RAIL, _RIGHT - left - 16)
            put(image, line, _RIGHT - line.width, middle)


class Strip(Band, frozen=True):
    folded: Cards
    community: Cards

    def paint(self, image: Image.Image) -> None:
        left, middle = _LEFT, self.height // 2
        for title, cards, dim in (("Shared by all", self.community, False), ("Folded", self.folded, True)):
            if cards:
                left = put(image, words(title, 23, palette.TEXT_SOFT, palette.CLOTH), left + 2, middle) + 10
                pitch = min((_RIGHT + 4 - left) // len(cards), 64)
                size = (pitch - 4, 36) if pitch > 50 else (min(pitch, 38) - 2, self.height - 4)
                for card in cards:
                    put(
                        image, sprites.face(card, palette.CLOTH, dim=dim, hole=False, size=size), left, middle
                    )
                    left += pitch if pitch > 50 else size[0] + 2
                left += 16
