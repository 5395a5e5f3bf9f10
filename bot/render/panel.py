"""One player's picture: the table, with their own cards face up."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.view import OwnView
from bot.render.picture import Picture
from bot.render.scene import scene


def panel_scene(
    own: OwnView, names: Sequence[str], *, aids: bool = True, outs: bool = False, label: str = "You"
) -> Picture:
    table, first = scene(own.public, names), own.me.first_down
    mine = replace(table.rows[own.player], name=label, down=own.down[:first], seventh=own.down[first:])
    others = [
        row
        for index, row in enumerate(table.rows)
        if index != own.player and not own.me.folded and (aids or row.out != "Folded")
    ]
    return replace(table, rows=(*others, mine))
