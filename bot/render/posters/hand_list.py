"""A player's finished hands, a row for each: its number, their first cards, and how it went."""

from msgspec import Struct
from PIL import Image

from bot.engine.cards import Cards, labels
from bot.render import cards, lettering
from bot.render.posters import drawing

_ROW, _MARGIN = 88, 8
_CARD, _CARDS_LEFT = (50, 68), 236
_WON, _LOST = "#17493a", "#112c25"


class ListedHand(Struct, frozen=True):
    number: int
    terms: str
    cards: Cards
    net: int
    won_with: str
    """Empty unless the player won at a showdown."""
    pot_big_bets: float | None = None
    """If given, it is drawn in place of `won_with`."""

    @property
    def pot_in_words(self) -> str:
        return (
            ""
            if self.pot_big_bets is None
            else f"pot of {self.pot_big_bets:g} big bet{'s' * (self.pot_big_bets != 1)}"
        )


class HandList(Struct, frozen=True):
    hands: tuple[ListedHand, ...]

    def png(self) -> bytes:
        image = Image.new("RGB", (drawing.WIDTH, _ROW * len(self.hands) + _MARGIN), drawing.RAIL)
        for place, hand in enumerate(self.hands):
            _draw_row(image, hand, _MARGIN + place * _ROW)
        return drawing.as_png(image)

    def alt_text(self) -> str:
        return " ".join(
            f"#{hand.number}, {hand.terms}: {labels(hand.cards)}, {hand.net:+,}"
            + (hand.won_with and f" with {hand.won_with}")
            + (f", in a {hand.pot_in_words}." if hand.pot_in_words else ".")
            for hand in self.hands
        )


def _draw_row(image: Image.Image, hand: ListedHand, top: int) -> None:
    left, right, room = 20, drawing.WIDTH - 20, _CARDS_LEFT - 28
    box = (_MARGIN, top, drawing.WIDTH - _MARGIN, top + _ROW - _MARGIN)
    drawing.block(image, box, 12, _WON if hand.net > 0 else _LOST)
    drawing.write(image, lettering.fitted(f"#{hand.number}", room, 32, 20), left, top + 26, drawing.WHITE, 0)
    drawing.write(image, lettering.fitted(hand.terms, room, 22, 17), left, top + 60, drawing.SOFT, 0)
    x = _CARDS_LEFT
    for card in hand.cards:
        face = cards.cut_out_face(card, _CARD)
        image.paste(face, (x, top + 6), face)
        x += face.width + 4
    net = lettering.fitted(lettering.signed(hand.net), right - x, 34, 20)
    colour = drawing.GOLD if hand.net > 0 else drawing.SOFT
    note = hand.won_with if hand.pot_big_bets is None else f"pot {hand.pot_big_bets:g} BB"
    drawing.write(image, net, right, top + (26 if note else 40), colour, 1)
    if note:
        drawing.write(image, lettering.fitted(note, right - x, 22, 17), right, top + 60, drawing.SOFT, 1)
