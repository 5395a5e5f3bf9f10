"""A tournament's poster: the game, the price and the prize."""

from msgspec import Struct
from PIL import Image

from bot.render import lettering
from bot.render.posters import drawing

HEIGHT = 290
_MARGIN, _TOP, _SPLIT = 18, 96, 262


class Figure(Struct, frozen=True):
    label: str
    amount: str
    note: str = ""

    def in_words(self) -> str:
        return f"{self.label} {self.amount}" + f", {self.note}" * bool(self.note)


class TournamentPoster(Struct, frozen=True):
    game: str
    price: Figure
    prize: Figure

    def png(self) -> bytes:
        image = Image.new("RGB", (drawing.WIDTH, HEIGHT), drawing.FELT)
        title = lettering.fitted(self.game, drawing.WIDTH - 170, 56, 26)
        drawing.write(image, title, drawing.WIDTH // 2, _TOP // 2, drawing.WHITE)
        for x in (46, drawing.WIDTH - 46):
            drawing.write(image, lettering.line("♛", 48), x, _TOP // 2, drawing.GOLD)
        _draw_tile(image, self.price, _MARGIN, _SPLIT, drawing.RAIL, drawing.WHITE)
        _draw_tile(image, self.prize, _SPLIT + _MARGIN, drawing.WIDTH - _MARGIN, drawing.GOLD, drawing.RAIL)
        return drawing.as_png(image)

    def alt_text(self) -> str:
        return f"{self.game}. {self.price.in_words()}. {self.prize.in_words()}."


def _draw_tile(image: Image.Image, figure: Figure, left: int, right: int, ground: str, ink: str) -> None:
    drawing.block(image, (left, _TOP, right, HEIGHT - _MARGIN), 18, ground)
    for text, size, down in ((figure.label, 28, 28), (figure.amount, 72, 88), (figure.note, 28, 148)):
        if text:
            line = lettering.fitted(text, right - left - 24, size, 18)
            drawing.write(image, line, (left + right) // 2, _TOP + down, ink)
