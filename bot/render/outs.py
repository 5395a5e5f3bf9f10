"""The cards that a player has not seen, with the ones that they are drawing to lit."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from PIL import Image

from bot.engine.cards import Card, Cards, labels, suit, value, value_name
from bot.engine.games import Ranking
from bot.engine.ranking import best_hand
from bot.engine.view import OwnView
from bot.render import palette, shapes, sprites
from bot.render.bands import MARGIN, WIDTH, Band
from bot.render.captions import colour_of
from bot.render.palette import paint
from bot.render.sprites import put, words
from bot.study import aids

OUTS_HEIGHT = 116
_LEFT, _RIGHT, _TILES_TOP = MARGIN + 4, WIDTH - MARGIN - 4, 36
_LINE_HEIGHT, _LINE_LEFT = OUTS_HEIGHT // 2, 122
"""A split game has a line for each half, with its name on the left."""


class Outs(Band, frozen=True):
    aces_low: bool
    ranks: tuple[int, ...]
    live: Cards
    """The unseen cards of those ranks."""
    outs: tuple[Cards, ...]
    """For each half of the pot."""
    helps: Cards = ()
    """For a badugi that has no outs yet, the unseen low cards that would add a card to it."""

    def paint(self, image: Image.Image) -> None:
        if len(self.outs) > 1:
            self._paint_low(image)
            self._paint_badugi(image)
            return
        right = _RIGHT - 4
        for text, colour in reversed(self._totals()):
            total = words(text, 25, colour, palette.CLOTH)
            put(image, total, right - total.width, 18)
            right -= total.width + 18
        put(image, words("Unseen cards", 23, palette.TEXT_SOFT, palette.CLOTH), _LEFT + 6, 18)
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

    def _paint_low(self, image: Image.Image) -> None:
        """The outs by rank or, while there are none, every unseen low card."""
        outs, middle = self.outs[0], _LINE_HEIGHT // 2
        _paint_label(image, "Low", _count(outs) or "unseen", palette.LOW, middle)
        counts = Counter(value(card, self.aces_low) for card in outs or self.live)
        ranks = sorted(counts) if outs else aids.low_ranks(self.aces_low)
        pitch = min((_RIGHT - _LINE_LEFT + 4) // len(ranks), 84)
        for index, rank in enumerate(ranks):
            paper, ink = _colours(rank in counts, palette.LOW if outs else None)
            tile = sprites.plate(pitch - 4, _LINE_HEIGHT - 8, 8, paper, palette.CLOTH).copy()
            count = words(f"×{counts[rank]}", 24 if pitch > 70 else 21, ink, paper)
            name = shapes.rank(value_name(rank), 28, max(tile.width - count.width - 6, 8))
            left = (tile.width - name.width - count.width - 2) // 2
            paint(tile, name, (left, 11), ink, paper)
            put(tile, count, left + name.width + 2, 29)
            put(image, tile, _LINE_LEFT + index * pitch, middle)

    def _paint_badugi(self, image: Image.Image) -> None:
        """A tile for each suit that is wanted, with the ranks that would do."""
        outs, middle = self.outs[1], _LINE_HEIGHT * 3 // 2
        cards = sorted(outs or self.helps, key=lambda card: (suit(card), value(card, self.aces_low)))
        _paint_label(
            image, "Badugi", _count(outs) or "wants" * bool(cards), palette.BADUGI, middle + 14 * (not cards)
        )
        if not cards:
            put(image, words("No outs now", 25, palette.TEXT_SOFT, palette.CLOTH), _LINE_LEFT + 4, middle)
            return
        suits = [(each, list(group)) for each, group in groupby(cards, suit)]
        left, pitch = _LINE_LEFT, min((_RIGHT - _LINE_LEFT - 48 * len(suits)) // len(cards), 40)
        for each, group in suits:
            paper, ink = palette.FACE, palette.INKS[each]
            tile = sprites.plate(44 + pitch * len(group), _LINE_HEIGHT - 8, 8, paper, palette.CLOTH).copy()
            paint(tile, shapes.pip(each, 30), (6, 10), ink, paper)
            for index, card in enumerate(group):
                name = shapes.rank(value_name(value(card, self.aces_low)), 28, max(pitch - 5, 6))
                paint(tile, name, (40 + index * pitch + (pitch - name.width) // 2, 11), ink, paper)
            left = put(image, tile, left, middle) + 4


def _count(outs: Cards) -> str:
    return f"{len(outs)} out{'s' * (len(outs) > 1)}" if outs else ""


def _paint_label(image: Image.Image, half: str, detail: str, colour: int, middle: int) -> None:
    for text, ink, step in ((detail, palette.TEXT, 13), (half, colour, -14)):
        line = words(text, 25, ink, palette.CLOTH, _LINE_LEFT - _LEFT - 10)
        put(image, line.crop((0, 3, line.width, line.height - 2)), _LEFT + 4, middle + step)


def outs_of(own: OwnView, draws: Mapping[Ranking, aids.Draw | None]) -> Outs:
    game = own.public.rules.game
    outs = tuple([draw.outs if (draw := draws.get(half)) else () for half in game.halves])
    ranks = {*aids.low_ranks(game.aces_low), *(value(card, game.aces_low) for half in outs for card in half)}
    live = tuple([card for card in aids.unseen(own) if value(card, game.aces_low) in ranks])
    helps = _badugi_helps(own, live) if game.is_split and draws and not outs[1] else ()
    return Outs(OUTS_HEIGHT, game.aces_low, tuple(sorted(ranks)), live, outs, helps)


def _badugi_helps(own: OwnView, live: Cards) -> Cards:
    """The cards of `live` that fit beside the low cards of the best badugi so far."""
    aces_low = own.public.rules.game.aces_low
    lows = aids.low_ranks(aces_low)
    held = [card for card in own.cards if value(card, aces_low) in lows]
    kept = best_hand(Ranking.BADUGI, held, aces_low).cards if held else ()
    suits, ranks = set(map(suit, kept)), {value(card, aces_low) for card in kept}
    # With fewer than two, nearly every low card fits, which is too many to read.
    if len(kept) < 2:
        return ()
    wanted = set(lows) - ranks
    return tuple([card for card in live if suit(card) not in suits and value(card, aces_low) in wanted])


def _colours(live: bool, light: int | None) -> tuple[int, int]:
    """A tile's paper and ink."""
    if light is not None:
        return light, palette.RAIL
    return (palette.FELT, palette.TEXT) if live else (palette.RAIL, palette.TEXT_OUT)
