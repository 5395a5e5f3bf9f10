"""What a server did with one hand of a set: its first cards, and a bar for each way that it ended."""

from msgspec import Struct
from PIL import Image

from bot.engine.cards import Cards, labels
from bot.render import cards, lettering
from bot.render.posters import drawing

_MARGIN, _HEAD, _ROW = 16, 136, 64
_CARD = (72, 100)
_TRACK, _OTHERS, _OWN = "#112c25", "#2a6b55", "#8a6a10"


class Outcome(Struct, frozen=True):
    what: str
    members: int
    results: str
    is_own: bool

    def in_words(self) -> str:
        return f"{self.what}: {self.members:,}{', including you' * self.is_own} ({self.results})."


class SetHand(Struct, frozen=True):
    cards: Cards
    net: str
    par: str
    outcomes: tuple[Outcome, ...]

    def png(self) -> bytes:
        image = Image.new("RGB", (drawing.WIDTH, _HEAD + _ROW * len(self.outcomes) + 8), drawing.RAIL)
        right = drawing.WIDTH - _MARGIN
        for place, card in enumerate(self.cards):
            face = cards.cut_out_face(card, _CARD)
            image.paste(face, (_MARGIN + place * (face.width + 6), _MARGIN), face)
        drawing.write(image, lettering.fitted(f"You {self.net}", 214, 48, 32), right, 46, drawing.GOLD, 1)
        drawing.write(image, lettering.line(f"Par {self.par}", 32), right, 96, drawing.SOFT, 1)
        everyone = sum(each.members for each in self.outcomes)
        for place, each in enumerate(self.outcomes):
            top, bottom = _HEAD + place * _ROW, _HEAD + (place + 1) * _ROW - 8
            length, middle = max((right - _MARGIN) * each.members // everyone, 24), (top + bottom) // 2
            drawing.block(image, (_MARGIN, top, right, bottom), 12, _TRACK)
            drawing.block(
                image, (_MARGIN, top, _MARGIN + length, bottom), 12, _OWN if each.is_own else _OTHERS
            )
            told = lettering.fitted(f"{each.members:,} · {each.what}", 370, 30, 24)
            drawing.write(image, told, _MARGIN + 14, middle, drawing.WHITE, 0)
            drawing.write(
                image, lettering.fitted(each.results, 206, 28, 22), right - 14, middle, drawing.WHITE, 1
            )
        return drawing.as_png(image)

    def alt_text(self) -> str:
        return " ".join(self.in_words())

    def in_words(self) -> list[str]:
        own = f"Your first cards: {labels(self.cards)}. You: {self.net}. Par: {self.par}."
        return [own, *(each.in_words() for each in self.outcomes)]
