"""The cards that a player has not seen, with the ones that they are drawing to lit."""

from collections.abc import Mapping

from PIL import Image

from bot.engine.cards import DECK, Card, Cards, labels, suit, value, value_name
from bot.engine.games import Ranking
from bot.engine.view import OwnView
from bot.render import palette, shapes, sprites
from bot.render.bands import MARGIN, WIDTH, Band
from bot.render.captions import colour_of
from bot.render.palette import paint
from bot.render.sprites import put, words
from bot.study import aids

OUTS_HEIGHT = 116
_LEFT, _RIGHT, _TILES_TOP = MARGIN + 4, WIDTH - MARGIN - 4, 36


class Outs(Band, frozen=True):
    aces_low: bool
    ranks: tuple[int, ...]
    live: Cards
    """The unseen cards of those ranks."""
    outs: tuple[Cards, ...]
    """For each half of the pot."""

    def paint(self, image: Image.Image) -> None:
        right = _RIGHT - 4
        for text, colour in reversed(self._totals()):
            total = words(text, 25, colour, palette.CLOTH)
            put(image, total, right - total.width, 18)
            right -= total.width + 18
        put(image, words("Unseen cards", 23, palette.TEXT_SOFT, palette.CLOTH), _LEFT + 6, 18)
        if len(self.outs) > 1:
            self._paint_suits(image)
        else:
            self._paint_ranks(image)

    def in_words(self) -> str:
        totals = "".join([f"{text}. " for text, _ in self._totals()])
        if len(self.outs) == 1:
            counts = [f"{value_name(rank)}×{len(self._of_rank(rank))}" for rank in self.ranks]
            ranks = dict.fromkeys(value_name(value(card, self.aces_low)) for card in self.outs[0])
            return f"{totals}Unseen: {' '.join(counts)}{'; the outs are ' * bool(ranks)}{', '.join(ranks)}."
        lit = tuple(dict.fromkeys(self.outs[0] + self.outs[1]))
        others = labels([card for card in self.live if card not in lit])
        listed = f"outs {labels(lit)}; others {others or 'none'}" if lit else others or "no low cards"
        return f"{totals}Unseen: {listed}."

    def _totals(self) -> list[tuple[str, int]]:
        kinds = ("low ", "badugi ") if len(self.outs) > 1 else ("",)
        return [
            (f"{len(cards)} {kind}out{'s' * (len(cards) > 1)}", colour_of(half == 1))
            for half, (kind, cards) in enumerate(zip(kinds, self.outs, strict=True))
            if cards
        ]

    def _of_rank(self, rank: int) -> list[Card]:
        return [card for card in self.live if value(card, self.aces_low) == rank]

    def _paint_ranks(self, image: Image.Image) -> None:
        pitch, height = (_RIGHT - _LEFT + 6) // len(self.ranks), self.height - _TILES_TOP - 5
        for index, rank in enumerate(self.ranks):
            cards = self._of_rank(rank)
            lit = sum(card in self.outs[0] for card in cards)
            paper, ink = _colours(bool(cards), palette.LOW if lit else None)
            left, width = _LEFT + index * pitch, pitch - 6
            image.paste(sprites.plate(width, height, 10, paper, palette.CLOTH), (left, _TILES_TOP))
            name = shapes.rank(value_name(rank), 29, width - 8)
            paint(image, name, (left + (width - name.width) // 2, _TILES_TOP + 9), ink, paper)
            # In 2-7, a card of the right rank is no out if it makes a flush.
            text = f"{lit}/{len(cards)}" if 0 < lit < len(cards) else f"×{len(cards)}"
            count = words(text, 24, ink, paper, width)
            count = count.crop((0, 3, count.width, count.height - 4))
            put(image, count, left + (width - count.width) // 2, _TILES_TOP + 57)

    def _paint_suits(self, image: Image.Image) -> None:
        half, height = (_RIGHT - _LEFT + 18) // 2, (self.height - _TILES_TOP - 9) // 2
        pitch = (half - 45) // len(self.ranks)
        cards = {(suit(card), value(card, self.aces_low)): card for card in DECK}
        for each in range(4):
            left, top = _LEFT + half * (each % 2), _TILES_TOP + (height + 4) * (each // 2)
            paint(image, shapes.pip(each, 26), (left, top + 5), palette.INKS_DIM[each], palette.CLOTH)
            for index, rank in enumerate(self.ranks):
                card, at = cards[each, rank], left + 30 + index * pitch
                lights = [colour_of(number == 1) for number, outs in enumerate(self.outs) if card in outs]
                paper, ink = _colours(card in self.live, lights[0] if lights else None)
                tile = sprites.plate(pitch - 3, height, 6, paper, palette.CLOTH).copy()
                if len(lights) > 1:
                    lower = sprites.plate(pitch - 3, height, 6, lights[1], palette.CLOTH)
                    tile.paste(lower.crop((0, height // 2, pitch - 3, height)), (0, height // 2))
                if card in self.live:
                    name = shapes.rank(value_name(rank), 21, pitch - 7)
                    paint(tile, name, ((tile.width - name.width) // 2, (height - 21) // 2), ink, paper)
                image.paste(tile, (at, top))


def outs_of(own: OwnView, draws: Mapping[Ranking, aids.Draw | None]) -> Outs:
    game = own.public.rules.game
    outs = tuple([draw.outs if (draw := draws.get(half)) else () for half in game.halves])
    ranks = {*aids.low_ranks(game.aces_low), *(value(card, game.aces_low) for half in outs for card in half)}
    live = tuple([card for card in aids.unseen(own) if value(card, game.aces_low) in ranks])
    return Outs(OUTS_HEIGHT, game.aces_low, tuple(sorted(ranks)), live, outs)


def _colours(live: bool, light: int | None) -> tuple[int, int]:
    """A tile's paper and ink."""
    if light is not None:
        return light, palette.RAIL
    return (palette.FELT, palette.TEXT) if live else (palette.RAIL, palette.TEXT_OUT)
