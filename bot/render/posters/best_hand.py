"""The best hand in Razz, fanned out, for a newcomer."""

from math import cos, radians, sin

from msgspec import Struct
from PIL import Image, ImageFilter, ImageOps

from bot.engine.cards import Cards, labels
from bot.render import cards, lettering
from bot.render.posters import drawing

HEIGHT = 360
_CARD = (252, 364)
_FAN_RADIUS, _DEGREES_APART = 900, 7


class BestHand(Struct, frozen=True):
    cards: Cards

    def png(self) -> bytes:
        image, middle = drawing.felt(HEIGHT), drawing.WIDTH // 2
        for place, card in enumerate(self.cards):
            degrees = (place - (len(self.cards) - 1) / 2) * _DEGREES_APART
            # Turned at twice its size, to keep the edges smooth.
            face = ImageOps.expand(cards.cut_out_face(card, _CARD), 32)
            face = face.rotate(-degrees, Image.Resampling.BICUBIC, expand=True).reduce(2)
            x = middle + _FAN_RADIUS * sin(radians(degrees))
            y = 132 + _FAN_RADIUS * (1 - cos(radians(degrees)))
            corner = (round(x - face.width / 2), round(y - face.height / 2))
            image.paste(drawing.RAIL, corner, face.getchannel("A").filter(ImageFilter.GaussianBlur(6)))
            image.paste(face, corner, face)
        drawing.write(image, lettering.line("The best hand", 42), middle, 306, drawing.GOLD)
        return drawing.as_png(image)

    def alt_text(self) -> str:
        return f"The best hand in Razz: {labels(self.cards)}."
