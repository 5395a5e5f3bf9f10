"""Drills: the themes with a member's progress, a round's questions and answers, and its score."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.engine.view import OwnView
from bot.storage.drills import SPOTS, Drill
from bot.study.review import Reviewed
from bot.study.review.themes import Theme, either_or
from bot.ui.pages.buttons import Button, ButtonStyle, button, in_rows, laid_out
from bot.ui.pages.page import GOLD, Page
from bot.ui.pages.review import house_names, quiz_page, verdict_page

_NAMES = {
    Theme.STARTS: "Starting hands",
    Theme.STEALS: "Stealing",
    Theme.DEFENCE: "Defending the bring-in",
    Theme.FOURTH: "Fourth street",
    Theme.FIFTH: "Fifth street",
    Theme.END: "Calling on the end",
}
_LABELS = _NAMES | {Theme.DEFENCE: "Defending", Theme.END: "On the end"}
_PASS_MARK = 8


def themes_page(drills: Collection[Drill], game_key: str) -> Page:
    """With no `game_key`, the game is one with a round under way, or else Razz. Progress counts every game."""
    under_way = [each for each in drills if not each.is_over]
    game_key = game_key or next((each.game for each in under_way), "razz")
    unfinished = {each.theme: each for each in under_way if each.game == game_key}
    themes = [
        _begin(f"▸ {label}", theme, game_key, ButtonStyle.primary)
        if theme in unfinished
        else _begin(label, theme, game_key)
        for theme, label in _LABELS.items()
    ]
    progress = [line for theme in Theme if (line := _progress(theme, drills))]
    notes = ["Your figures cover every game."] * bool(progress)
    notes += ["▸ goes on with a round that you began."] * bool(unfinished)
    return Page(
        title="Drills",
        body="\n".join([f"Pick a theme for a round of {SPOTS} spots.", *[""] * bool(progress), *progress]),
        footer=" ".join(notes),
        rows=laid_out(
            [],
            [button("Change game", "drillgames", game_key), button("My leaks", "leaks")],
            in_rows(themes, 2),
            spacer=f"Game: {GAMES[game_key].name}",
        ),
    )


def games_page(game_key: str) -> Page:
    games = [button(game.name, "themes", game.key) for game in GAMES.values() if game.key != game_key]
    back = button("Back", "themes", game_key)
    rows = laid_out([], [back], in_rows(games, 2), spacer=f"Now: {GAMES[game_key].name}")
    return Page(title="Drills", body="Which game?", rows=rows)


def question_page(drill: Drill, own: OwnView) -> Page:
    spot = drill.theme, drill.game, drill.deal
    return quiz_page(
        own,
        house_names(own),
        {move: ("drillmove", *spot, move) for move in either_or(own)},
        _where(drill),
        _themes(drill),
    )


def answer_page(drill: Drill, reviewed: Reviewed) -> Page:
    onward = button(
        "My score" if drill.is_over else "Next spot",
        *("drillnext", drill.theme, drill.game),
        drill.deal,
        style=ButtonStyle.primary,
    )
    where = f"{_where(drill)} · {drill.score} right"
    page = verdict_page(reviewed, house_names(reviewed.own), {}, where)
    return replace(page, rows=[[onward, _themes(drill)]])


def score_page(drill: Drill) -> Page:
    """A good score leads on to the next theme, and another to the same one again."""
    theme, themes, passed = Theme(drill.theme), list(Theme), drill.score >= _PASS_MARK
    following = themes[(themes.index(theme) + 1) % len(themes)]
    lines = [f"{_NAMES[theme]} in {GAMES[drill.game].name}."]
    if drill.total_answered > SPOTS:
        is_best = drill.score == drill.best_score
        lines.append("You have never done better." if is_best else f"Your best is {drill.best_score}.")
    bright, plain = ButtonStyle.primary, ButtonStyle.secondary
    onward = [
        _begin("Again", theme, drill.game, plain if passed else bright),
        _begin("Next theme", following, drill.game, bright if passed else plain),
    ]
    title = f"{drill.score} of {SPOTS} right"
    return Page(title=title, body=" ".join(lines), colour=GOLD, rows=[[*onward, _themes(drill)]])


def _progress(theme: Theme, drills: Collection[Drill]) -> str:
    mine = [each for each in drills if each.theme == theme]
    answered, right = sum(each.total_answered for each in mine), sum(each.total_right for each in mine)
    if not answered:
        return ""
    scores = [each.best_score for each in mine if each.best_score is not None]
    best = f" · best {max(scores)}/{SPOTS}" if scores else ""
    return f"{_LABELS[theme]}: **{right / answered:.0%}** of {answered:,}{best}"


def _where(drill: Drill) -> str:
    return f"{_LABELS[Theme(drill.theme)]}, {drill.number} of {SPOTS}"


def _begin(label: str, theme: Theme, game_key: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return button(label, "drill", theme, game_key, style=style)


def _themes(drill: Drill) -> Button:
    return button("Drills", "themes", drill.game)
