"""A day's results: the podium, the longest streaks, and the hand that split the room."""

from msgspec import Struct
from PIL import Image

from bot.engine.cards import labels
from bot.render import cards, lettering
from bot.render.posters import drawing, podium
from bot.sets.comparing import Ending
from bot.sets.results import SplitHand, Streak

STREAKS = 3
_MARGIN, _STREAKS_HEIGHT, _HEADING, _ROW, _CARD = 16, 76, 96, 38, (54, 74)
_BAND, _BAR = "#17493a", "#2f8566"
_STREETS = {3: "3rd", 4: "4th", 5: "5th", 6: "6th", 7: "7th"}


class DayPoster(Struct, frozen=True):
    podium: podium.Podium
    streaks: tuple[Streak, ...]
    """At most `STREAKS`."""
    split: SplitHand | None

    def png(self) -> bytes:
        split_top = podium.HEIGHT + _STREAKS_HEIGHT * bool(self.streaks)
        height = split_top + (_HEADING + _ROW * len(self.split.endings) + 10 if self.split else 0)
        image = Image.new("RGB", (drawing.WIDTH, height), drawing.RAIL)
        image.paste(self.podium.image())
        if self.streaks:
            _draw_streaks(image, self.streaks)
        if self.split:
            _draw_split(image, self.split, split_top)
        return drawing.as_png(image)

    def alt_text(self) -> str:
        told = [self.podium.alt_text()]
        told += [f"{each.name} has a streak of {each.days:,} days." for each in self.streaks]
        if split := self.split:
            told.append(f"Hand {split.number + 1} split the room: {labels(split.cards)}.")
            told += [
                f"{ending_name(each)}: {each.members:,}, {ending_chips(each)}." for each in split.endings
            ]
        return " ".join(told)


def ending_name(ending: Ending) -> str:
    return f"Folded on {_STREETS[ending.folded_on]}" if ending.folded_on else "Stayed in"


def ending_chips(ending: Ending) -> str:
    worst, best = lettering.signed(ending.worst), lettering.signed(ending.best)
    return best if worst == best else f"{worst} to {best}"


def _draw_streaks(image: Image.Image, streaks: tuple[Streak, ...]) -> None:
    image.paste(_BAND, (0, podium.HEIGHT, drawing.WIDTH, podium.HEIGHT + _STREAKS_HEIGHT))
    width = drawing.WIDTH // len(streaks)
    for place, streak in enumerate(streaks):
        middle = place * width + width // 2
        name = lettering.fitted(lettering.legible(streak.name) or "★", width - 16, 28, 24)
        drawing.write(image, name, middle, podium.HEIGHT + 22, drawing.WHITE)
        length = lettering.fitted(f"{streak.days:,}-day streak", width - 16, 26, 22)
        drawing.write(image, length, middle, podium.HEIGHT + 54, drawing.GOLD)


def _draw_split(image: Image.Image, split: SplitHand, top: int) -> None:
    right = drawing.WIDTH - _MARGIN
    cards_left = right - len(split.cards) * (_CARD[0] + 4) + 4
    title = lettering.fitted(f"Hand {split.number + 1} split the room", cards_left - 2 * _MARGIN, 36, 26)
    drawing.write(image, title, _MARGIN, top + 50, drawing.WHITE, 0)
    for place, card in enumerate(split.cards):
        face = cards.cut_out_face(card, _CARD)
        image.paste(face, (cards_left + place * (_CARD[0] + 4), top + 13), face)
    most = max(ending.members for ending in split.endings)
    for place, ending in enumerate(split.endings):
        middle, left = top + _HEADING + place * _ROW + _ROW // 2, 204
        drawing.write(image, lettering.line(ending_name(ending), 27), _MARGIN, middle, drawing.SOFT, 0)
        count = lettering.line(f"{ending.members:,}", 27)
        length = max(220 * ending.members // most, count.width + 16)
        drawing.block(image, (left, middle - 16, left + length, middle + 16), 8, _BAR)
        drawing.write(image, count, left + 8, middle, drawing.WHITE, 0)
        chips = lettering.fitted(ending_chips(ending), 190, 27, 22)
        drawing.write(image, chips, right, middle, drawing.GOLD if ending.best > 0 else drawing.SOFT, 1)
