"""One finished hand, street by street. It need not be a stored hand: a history with names will do."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.events import Acted, CommunityDealt, Discarded
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.ranking import best_hands, describe
from bot.engine.view import HandView
from bot.render.panel import panel_scene
from bot.render.picture import Picture
from bot.render.table import scene
from bot.study.phh import History
from bot.study.recap.explaining import visible_hands
from bot.study.recap.retelling import Stop
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button
from bot.ui.pages.history import short_names
from bot.ui.pages.page import FELT, GOLD, Page, paragraphs
from bot.ui.pages.pagination import Route, spare_lines, split, turning
from bot.ui.pages.table import phrases
from bot.ui.pages.table.in_words import player_lines
from bot.ui.pages.text import listed, plain, spread, timestamp

_LAST_STOP = 9
"""Past the end of any hand, so that Result and Next never share an id."""


class Replay(Struct, frozen=True):
    """A hand as one reader steps through it."""

    history: History
    stops: Sequence[Stop]
    route: Route
    """A button adds the stop's number to it, and then the page's."""
    shared: bool = False
    """The cards on show are those of whoever shared it, and not the reader's."""
    terms: str = ""
    why: Sequence[Button] = ()
    """Beside the steps."""
    actions: Sequence[Button] = ()
    """Under the steps."""
    behind_more: Sequence[Button] = ()
    footer: str = ""


def numbered(history: History, heading: str) -> str:
    return heading if history.hand_id is None else f"#{history.hand_id} · {heading}"


def replay_pages(replay: Replay, at: int) -> list[Page]:
    """One stop's picture with as much of its story as fits, and then, behind More, the whole story."""
    at = min(at, len(replay.stops) - 1)
    stop, history, route = replay.stops[at], replay.history, (*replay.route, at)
    view, own, over = stop.view, stop.own, stop.view.phase is Phase.OVER
    names, short = [plain(name) for name in history.players], short_names(history.players)
    picture: Picture = scene(view, history.players)
    if own and not replay.shared:
        short[own.player] = "You"
    told = [*_winners(view, short), *_losers(stop, short)] if over else _story(stop, short) or ["No betting"]
    down, kept = [], []
    if own:
        whose = f"{names[own.player]}'s" if replay.shared else "Your"
        line = f"{whose} down cards: {spread(own.down)}"
        if own.me.folded:
            # The hand goes on without them, so the picture is of those who are still in.
            kept = [line]
        else:
            down = [line]
            label = history.players[own.player] if replay.shared else "You"
            picture = panel_scene(own, history.players, label=label)
    stage = "Result" if over else f"{STREET_NAMES[stop.street].capitalize()} street"
    steps, more = [*_steps(replay, at), *replay.why], button("More", *route, 1)
    blank = Page(f"**{numbered(history, stage)}** · pot {view.pot:,}", colour=GOLD if over else FELT)
    _, *players = player_lines(view, names)
    first = replace(
        blank,
        body="\n".join(kept),
        footer=replay.footer,
        rows=[steps, [*replay.actions, more]],
        picture=picture,
        picture_in_words=paragraphs([players, down, phrases.results(view, names)]),
    )
    room = spare_lines(first)
    fitting, *cut = split(told, room, room, " · ")
    rows: Rows = first.rows if cut or replay.behind_more else [steps, replay.actions]
    first = replace(first, body="\n".join([fitting + " …" * bool(cut), *kept]), rows=rows)

    when = timestamp(history.played_at, "d") if history.played_at else ""
    told = [
        *(_story(stop, short) if over else []),
        *told,
        "\n" + " · ".join(filter(None, [replay.terms, when])),
    ]
    room = spare_lines(replace(blank, rows=[replay.behind_more, [more]]))
    bodies = split(told, room, room)
    return [
        first,
        *[
            replace(blank, body=body, rows=[replay.behind_more, turning(route, number, len(bodies) + 1)])
            for number, body in enumerate(bodies, start=1)
        ],
    ]


def _steps(replay: Replay, at: int) -> list[Button]:
    """The same three on every stop, so that Next can be pressed again and again."""
    at_end = at == len(replay.stops) - 1
    return [
        button("Back", *replay.route, max(at - 1, 0), disabled=at == 0),
        button("Next", *replay.route, at + 1, style=ButtonStyle.primary, disabled=at_end),
        button("Result", *replay.route, _LAST_STOP, disabled=at_end),
    ]


def shared_by(page: Page, name: str) -> Page:
    """The first stop, for the channel. It never moves, so it keeps only the buttons that can be pressed."""
    rows = [[each for row in page.rows for each in row if not each.disabled]]
    return replace(page, content=f"{page.content}\nShared by {plain(name)}", rows=rows)


def still_shared(page: Page, posted: str) -> Page:
    """Keeps the last line of a shared replay's text, which says who shared it."""
    credit = posted.rpartition("\n")[2]
    return replace(page, content=f"{page.content}\n{credit}")


def _story(stop: Stop, names: Sequence[str]) -> list[str]:
    """What happened, in order. Players who did the same one after another are told together."""
    told = []
    if stop.own and stop.own.discards and any(isinstance(event, Discarded) for event in stop.events):
        told.append(f"**{names[stop.own.player]}** discarded {spread(stop.own.discards)}")
    elif any(isinstance(event, Discarded) for event in stop.events):
        told.append("Everyone still in discarded two")
    for deed, events in groupby(stop.events, lambda event: isinstance(event, Acted) and phrases.deed(event)):
        for event in (run := list(events)):
            if isinstance(event, CommunityDealt):
                told.append("The deck ran short, so one card plays in every hand")
            elif not deed and (line := phrases.happening(event, names)):
                told.append(line)
        if deed:
            told.append(f"{listed([f'**{names[e.player]}**' for e in run if isinstance(e, Acted)])} {deed}")
    return told


def _winners(view: HandView, names: Sequence[str]) -> list[str]:
    won: dict[int, int] = {}
    for award in view.awards:
        won[award.player] = won.get(award.player, 0) + award.amount
    lines: list[str] = []
    for player, chips in sorted(won.items(), key=lambda each: -each[1]):
        made = dict.fromkeys(describe(a.made) for a in view.awards if a.player == player and a.made)
        how = f"with {' and '.join(made)}" if made else "uncalled"
        lines.append("🏆 " * (not lines) + f"**{names[player]}** won **{chips:,}** {how}")
    return lines


def _losers(stop: Stop, names: Sequence[str]) -> list[str]:
    """Each beaten hand, named if the reader can see it, and their own if they folded five cards or more."""
    view, own, winners = stop.view, stop.own, {award.player for award in stop.view.awards}
    hands = visible_hands(view, own)
    if own and own.me.folded and len(own.me.board) >= 3:
        folded_on = next(
            e.street for e in reversed(view.events) if isinstance(e, Acted) and e.player == own.player
        )
        hands[own.player] = own.cards if folded_on == 7 else own.down + own.me.board
    told = []
    for index, cards in hands.items():
        if index not in winners:
            held = " and ".join(map(describe, best_hands(view.rules.game, cards)))
            told.append(
                f"**{names[index]}** {'folded' if view.players[index].folded else 'lost with'} {held}"
            )
    if mucked := [f"**{names[i]}**" for i, each in enumerate(view.players) if each.mucked and i not in hands]:
        told.append(f"{listed(mucked)} mucked")
    return told
