"""Finished hands: a player's list of them, and one hand street by street."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.cards import from_codes
from bot.engine.events import Discarded
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.ranking import describe
from bot.engine.view import HandView
from bot.render.table import Scene, scene
from bot.storage.hands import FinishedHand, Purse
from bot.study.retelling import Stop
from bot.tables.stakes import limits
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button
from bot.ui.pages.page import FELT, GOLD, Page, paragraphs
from bot.ui.pages.table import phrases
from bot.ui.pages.table.hand import player_lines
from bot.ui.pages.text import countdown, counted, plain, spread, timestamp

HANDS_LISTED = 6


def history_page(hands: Sequence[FinishedHand], user_id: int, has_newer: bool, has_older: bool) -> Page:
    lines = []
    for hand in hands:
        index, record = hand.user_ids.index(user_id), hand.record
        start = from_codes(record.actions[index].split()[3])
        net = record.finishing_stacks[index] - record.starting_stacks[index]
        made = dict.fromkeys(describe(a.made) for a in record.awards if a.player == index and a.made)
        lines.append(
            f"**#{hand.id}** · {_terms(hand)} · {countdown(hand.finished_at)}\n"
            f"{spread(start)} **{net:+,}**" + "".join(f" · {words}" for words in made)
        )
    opens = [button(f"#{hand.id}", "hand", hand.id, 0, style=ButtonStyle.primary) for hand in hands]
    paging = [
        button("Newer", "history", "after", hands[0].id, disabled=not has_newer),
        button("Older", "history", "before", hands[-1].id, disabled=not has_older),
        button("Download", "download", 0),
    ]
    return Page("**Your hands**", "\n".join(lines), rows=[opens[:3], opens[3:], paging])


def stop_page(
    hand: FinishedHand, stops: Sequence[Stop], at: int, rows: Rows, shared: bool
) -> tuple[Page, Scene]:
    stop, names = stops[at], [plain(name) for name in hand.names]
    view, over = stop.view, stop.view.phase is Phase.OVER
    stage, *players = player_lines(view, names)
    if not over:
        stage = f"**{STREET_NAMES[stop.street].capitalize()} street** · pot **{view.pot:,}**"
    told = [line for event in stop.events if (line := phrases.happening(event, names))]
    if any(isinstance(event, Discarded) for event in stop.events):
        told.append("Everyone still in discarded two")
    if not told and not over:
        told.append("No betting")
    blocks = [[stage, *players], [f"> {line}" for line in told[-20:]], phrases.results(view, names)]
    if stop.own:
        whose = f"{names[stop.own.player]}'s" if shared else "Your"
        discards = f", having discarded {spread(stop.own.discards)}" if stop.own.discards else ""
        blocks.insert(1, [f"{whose} down cards: {spread(stop.own.down)}{discards}"])
    body = paragraphs(blocks)
    page = Page(_heading(hand), body, phrases.reminder(view.rules.game), GOLD if over else FELT, rows)
    return page, scene(_with_own_cards(stop), hand.names)


def result_page(hand: FinishedHand) -> Page:
    """From the stored result alone, for a hand that today's engine would play differently."""
    lines = [
        f"**{plain(hand.names[award.player])}** won {award.amount:,}"
        + (f" with {describe(award.made)}: {spread(award.made.cards)}" if award.made else "")
        for award in hand.record.awards
    ]
    return Page(_heading(hand), "\n".join([*lines, "This hand cannot be stepped through."]), colour=GOLD)


def step_buttons(kind: str, stops: Sequence[Stop], at: int, *arguments: int) -> Rows:
    def label(stop: Stop) -> str:
        return (
            "Result" if stop.view.phase is Phase.OVER else "3rd" if stop.street == 3 else f"{stop.street}th"
        )

    steps: list[Button] = [
        button(
            label(stop),
            kind,
            *arguments,
            place,
            style=ButtonStyle.primary if place == at else ButtonStyle.secondary,
        )
        for place, stop in enumerate(stops)
    ]
    return [steps[:3], steps[3:]] if len(steps) > 4 else [steps]


def share_buttons(hand: FinishedHand, played: bool) -> list[Button]:
    with_cards = [button("Share with my cards", "retell", hand.id, 1)] if played else []
    return [button("Share", "retell", hand.id, 0), *with_cards]


def shared_by(page: Page, name: str) -> Page:
    return replace(page, content=f"{page.content}\nShared by {plain(name)}")


def download_page(count: int, older_than: int | None) -> Page:
    """`older_than` is the oldest hand in the file, if the player has older ones still."""
    older = [button("Download older hands", "download", older_than)] if older_than else []
    return Page(f"{counted(count, 'hand')} in PHH, with `??` for the cards that you never saw.", rows=[older])


def _terms(hand: FinishedHand) -> str:
    rules = hand.record.rules
    return f"{rules.game.name} {limits(rules.stakes)}" + (
        "" if hand.purse is Purse.CASH else f" ({hand.purse})"
    )


def _heading(hand: FinishedHand) -> str:
    return f"**Replay of #{hand.id}** · {_terms(hand)} · {timestamp(hand.finished_at)}"


def _with_own_cards(stop: Stop) -> HandView:
    if stop.own is None:
        return stop.view
    me, down, players = stop.own.me, stop.own.down, list(stop.view.players)
    players[stop.own.player] = replace(me, shown=down[: me.first_down] + me.board + down[me.first_down :])
    return replace(stop.view, players=tuple(players))
