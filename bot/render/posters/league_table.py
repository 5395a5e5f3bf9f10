"""A season's table: ranks, names and points, with who rose and fell."""

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.render import lettering
from bot.render.posters import drawing

_ROW, _MARGIN = 50, 10
_BAND, _OWN, _UP, _DOWN = "#17493a", "#2f8566", "#6fe39a", "#ff8f85"
_MEDALS = {1: drawing.GOLD, 2: "#cfd8dc", 3: "#dd9a5f"}


class Row(Struct, frozen=True):
    rank: int
    name: str
    points: int
    played: int
    rose: int = 0
    """Places gained, or lost if negative."""
    is_own: bool = False

    def in_words(self) -> str:
        moved = f", {'up' if self.rose > 0 else 'down'} {abs(self.rose):,}" * bool(self.rose)
        return f"{self.rank}: {self.name}{' (you)' * self.is_own}, {self.points:,} from {self.played:,} played{moved}."


class LeagueTable(Struct, frozen=True):
    rows: tuple[Row, ...]

    def png(self) -> bytes:
        image = Image.new("RGB", (drawing.WIDTH, 44 + _ROW * len(self.rows) + 6), drawing.RAIL)
        for text, right in (("Played", 510), ("Points", 616)):
            drawing.write(image, lettering.line(text, 25), right, 23, drawing.SOFT, 1)
        for number, row in enumerate(self.rows):
            _draw_row(image, row, 44 + _ROW * number)
        return drawing.as_png(image)

    def alt_text(self) -> str:
        return " ".join(["The season's points.", *(row.in_words() for row in self.rows)])


def _draw_row(image: Image.Image, row: Row, top: int) -> None:
    middle, medal = top + 23, _MEDALS.get(row.rank)
    drawing.block(image, (_MARGIN, top, drawing.WIDTH - _MARGIN, top + 46), 10, _OWN if row.is_own else _BAND)
    if medal:
        drawing.block(image, (20, top + 4, 58, top + 42), 19, medal)
    rank = lettering.fitted(str(row.rank), 54, 30, 18)
    drawing.write(image, rank, 39, middle, drawing.RAIL if medal else drawing.SOFT)
    name = lettering.fitted(lettering.legible(row.name) or "★", 300, 32, 26)
    drawing.write(image, name, 74, middle, drawing.WHITE, 0)
    if row.rose:
        colour, tip = (_UP, -9) if row.rose > 0 else (_DOWN, 9)
        ImageDraw.Draw(image).polygon([(382, middle - tip), (402, middle - tip), (392, middle + tip)], colour)
        drawing.write(image, lettering.fitted(str(abs(row.rose)), 46, 28, 18), 406, middle, colour, 0)
    drawing.write(image, lettering.fitted(str(row.played), 54, 28, 18), 510, middle, drawing.SOFT, 1)
    drawing.write(image, lettering.fitted(f"{row.points:,}", 96, 34, 22), 616, middle, drawing.GOLD, 1)
