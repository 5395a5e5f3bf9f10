"""The top three, on steps as high as their places."""

from msgspec import Struct
from PIL import Image

from bot.render import lettering
from bot.render.posters import drawing

STEPS = 3
HEIGHT = 340
_STEP_WIDTH, _GAP = 200, 8
_MEDALS = {1: ("1st", drawing.GOLD, 190), 2: ("2nd", "#cfd8dc", 152), 3: ("3rd", "#dd9a5f", 122)}
"""Each place's name, colour and height."""


class Finisher(Struct, frozen=True):
    place: int
    """From 1 to 3. Players who tie share one."""
    name: str
    prize: int


class Podium(Struct, frozen=True):
    finishers: tuple[Finisher, ...]
    """One to three, the best first."""
    unit: str = "chips"
    """What the prizes are counted in."""
    scores: bool = False
    """The prizes are chips won or lost, and are written with their signs."""

    def png(self) -> bytes:
        return drawing.as_png(self.image())

    def image(self) -> Image.Image:
        image = drawing.felt(HEIGHT)
        from_left = [*self.finishers[1:2], self.finishers[0], *self.finishers[2:]]
        left = (drawing.WIDTH + _GAP - len(from_left) * (_STEP_WIDTH + _GAP)) // 2
        for number, finisher in enumerate(from_left):
            _draw_step(image, finisher, self._figure(finisher), left + number * (_STEP_WIDTH + _GAP))
        return image

    def alt_text(self) -> str:
        told = [
            f"{_MEDALS[each.place][0]}: {each.name}"
            + (f", {self._figure(each)} {self.unit}." if self._figure(each) else ".")
            for each in self.finishers
        ]
        return " ".join(["The podium.", *told])

    def _figure(self, finisher: Finisher) -> str:
        if self.scores:
            return lettering.signed(finisher.prize)
        return f"{finisher.prize:,}" if finisher.prize else ""


def _draw_step(image: Image.Image, finisher: Finisher, figure: str, left: int) -> None:
    ordinal, colour, height = _MEDALS[finisher.place]
    top, middle = HEIGHT - height, left + _STEP_WIDTH // 2
    drawing.block(image, (left, top, left + _STEP_WIDTH, HEIGHT + 16), 16, colour)
    drawing.write(image, lettering.line(ordinal, 52), middle, top + 42, drawing.RAIL)
    if figure:
        prize = lettering.fitted(figure, _STEP_WIDTH - 16, 32, 18)
        drawing.write(image, prize, middle, top + 92, drawing.RAIL)
    # A name that the font cannot write gets a star. The message's text has it in full.
    lines = _name_lines(lettering.legible(finisher.name) or "★")
    for number, line in enumerate(reversed(lines)):
        name = lettering.fitted(line, _STEP_WIDTH, 36 if len(lines) == 1 else 28, 24)
        drawing.write(image, name, middle, top - 28 - 34 * number, drawing.WHITE)
    if finisher.place == 1:
        drawing.write(image, lettering.line("♛", 60), middle, top - 46 - 32 * len(lines), drawing.GOLD)


def _name_lines(name: str) -> list[str]:
    """Two lines, as even as can be, for a long name that has a space."""
    spaces = [at for at, character in enumerate(name) if character == " "]
    if not spaces or lettering.fits(name, _STEP_WIDTH, 28):
        return [name]
    at = min(spaces, key=lambda at: abs(2 * at - len(name)))
    return [name[:at], name[at + 1 :]]
