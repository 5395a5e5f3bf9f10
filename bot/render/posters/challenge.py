"""A challenge's result: the winner, everyone's score, and the cards of the hand that decided it."""

from io import BytesIO

from msgspec import Struct
from PIL import Image

from bot.render import lettering
from bot.render.posters import drawing
from bot.render.posters.card_rows import CardRows

_BANNER, _LINE, _MARGIN = 104, 46, 22


class Score(Struct, frozen=True):
    place: str
    name: str
    score: str
    won: bool


class ChallengeResult(Struct, frozen=True):
    headline: str
    scores: tuple[Score, ...]
    hand: CardRows | None

    def png(self) -> bytes:
        columns = 1 if len(self.scores) <= 4 else 2
        lines, width = -(-len(self.scores) // columns), drawing.WIDTH // columns
        top = _BANNER + _LINE * lines + 14
        hand = Image.open(BytesIO(self.hand.png())) if self.hand else None
        image = Image.new("RGB", (drawing.WIDTH, top + (hand.height if hand else 0)))
        image.paste(drawing.felt(top))
        headline = lettering.fitted(f"♛ {self.headline}", drawing.WIDTH - 2 * _MARGIN, 56, 32)
        drawing.write(image, headline, drawing.WIDTH // 2, _BANNER // 2, drawing.GOLD)
        for number, score in enumerate(self.scores):
            column, line = divmod(number, lines)
            _draw_score(image, score, column * width, width, _BANNER + _LINE * line + _LINE // 2)
        if hand:
            image.paste(hand, (0, top))
        return drawing.as_png(image)

    def alt_text(self) -> str:
        return self.in_words(" ")[:1024]

    def in_words(self, between: str) -> str:
        scores = [f"{each.place} {each.name}: {each.score}.".lstrip() for each in self.scores]
        return between.join([*scores, *([self.hand.alt_text()] if self.hand else [])])


def _draw_score(image: Image.Image, score: Score, left: int, width: int, middle: int) -> None:
    colour = drawing.GOLD if score.won else drawing.WHITE if score.place else drawing.SOFT
    size, right = 34 if width == drawing.WIDTH else 28, left + width - _MARGIN
    figure, name_left = lettering.line(score.score, size if score.place else 24), left + _MARGIN + size
    drawing.write(image, lettering.line(score.place, size), left + _MARGIN, middle, drawing.SOFT, 0)
    name = lettering.fitted(
        lettering.legible(score.name) or "★", right - figure.width - 10 - name_left, size, 24
    )
    drawing.write(image, name, name_left, middle, colour, 0)
    drawing.write(image, figure, right, middle, colour, 1)
