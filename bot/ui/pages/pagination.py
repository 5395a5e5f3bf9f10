"""Cuts a long answer into pages that each fit a phone of 390 by 640, with their heading in view.

Heights are estimates in the phone's pixels, which `tests/cli/test_study_on_a_phone.py` checks in a browser.
"""

import io
import re
import textwrap
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import cast

from PIL import Image

from bot.render.picture import Picture
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.page import Page

Route = tuple[str, *tuple[int | str, ...]]
"""The kind and first arguments of a button that turns a page. The page's number follows them."""

_SCREEN = 496
_LINE, _CONTENT_LINE, _EMBED_PADDING, _BUTTON_ROW = 18, 22, 32, 40
_COLUMNS, _PICTURE_WIDTH, _TALLEST_PICTURE = 35, 270, 300
_ROW_WIDTH, _BUTTON_PADDING, _LETTER = 310, 40, 7.2


def lines_in(text: str) -> int:
    """Once wrapped in an embed."""
    return sum(map(_wrapped, text.splitlines()))


@lru_cache(maxsize=2048)
def _wrapped(line: str) -> int:
    # A mention or a time is drawn as about ten letters, and a run of cards has a margin.
    shown = re.sub(r"\*\*|__|\\", "", re.sub(r"<[#t][^>]*>", "-" * 10, line)).replace("`", "''")
    return 1 if len(shown) <= _COLUMNS else len(textwrap.wrap(shown, _COLUMNS)) or 1


def spare_lines(page: Page) -> int:
    """How many more lines its embed can take. Below zero, the page is too tall."""
    height = _EMBED_PADDING + _CONTENT_LINE * lines_in(page.content) + _LINE * lines_in(page.body)
    height += sum(8 + 20 * lines_in(text) for text in (page.title, page.footer) if text)
    height += _BUTTON_ROW * sum(map(_rows_taken, page.rows))
    return (
        _SCREEN - height - (_picture_height(cast(Hashable, page.picture)) if page.picture else 0)
    ) // _LINE


def split(blocks: Sequence[str], first: int, later: int, joiner: str = "\n") -> list[str]:
    """Pages of whole blocks: one of `first` lines, then of `later`. A page holds at least one block."""
    pages = [blocks[0]]
    for block in blocks[1:]:
        joined = pages[-1] + joiner + block
        if lines_in(joined.strip()) <= (first if len(pages) == 1 else later):
            pages[-1] = joined
        else:
            pages.append(block)
    return [page.strip() for page in pages]


def page_at(pages: Sequence[Page], at: int) -> Page:
    """The last, for a button that names a page beyond it."""
    return pages[min(at, len(pages) - 1)]


def turning(route: Route, at: int, count: int) -> list[Button]:
    """Back and More, where there is a page to turn to."""
    back = [button("Back", *route, at - 1)] if at else []
    return back + [button("More", *route, at + 1, style=ButtonStyle.primary)] * (at + 1 < count)


def _rows_taken(row: Sequence[Button]) -> int:
    rows, left = 0, 0.0
    for each in row:
        width = _BUTTON_PADDING + _LETTER * len(each.label)
        rows, left = (rows, left - width) if width <= left else (rows + 1, _ROW_WIDTH - width)
    return rows


@lru_cache(maxsize=256)
def _picture_height(picture: Picture) -> int:
    width, height = Image.open(io.BytesIO(picture.png())).size
    return 16 + min(height * _PICTURE_WIDTH // width, _TALLEST_PICTURE)
