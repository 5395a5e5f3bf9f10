"""The picture of a table that is not dealing."""

from collections.abc import Sequence

from bot.engine.games import Game
from bot.render.picture import Picture
from bot.render.scene import Row, Scene


def waiting_scene(game: Game, seats: Sequence[tuple[str, int, bool]], size: int) -> Picture:
    rows = [Row(name, (), (), (), "Away" if away else "", ()) for name, _, away in seats]
    rows += [Row("Open seat", (), (), (), "", ())] * (size - len(seats))
    return Scene(
        game.name, ("Lowest hand wins", "Aces low" if game.aces_low else "Aces high"), tuple(rows), ()
    )
