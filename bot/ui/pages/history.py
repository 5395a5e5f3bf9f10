"""Finished hands: a player's list of them, and one hand street by street."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import astuple, replace

from bot.engine.cards import from_codes
from bot.engine.events import Acted, CommunityDealt, Discarded
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.ranking import best_hands, describe
from bot.engine.view import HandView
from bot.render.panel import panel_scene
from bot.render.picture import Picture
from bot.render.posters.hand_list import HandList, ListedHand
from bot.render.table import scene
from bot.storage.hands import ANY_HAND, FinishedHand, HandFilter, Purse
from bot.study.recap.explaining import visible_hands
from bot.study.recap.retelling import Stop
from bot.tables.stakes import limits
from bot.ui.pages.buttons import Button, ButtonStyle, Rows, button
from bot.ui.pages.hand_filters import describe_filter, filter_menus, newest_button
from bot.ui.pages.page import FELT, GOLD, Page, paragraphs
from bot.ui.pages.table import phrases
from bot.ui.pages.table.hand import review_button
from bot.ui.pages.table.in_words import player_lines
from bot.ui.pages.text import countdown, counted, listed, plain, shortened, spread, timestamp

HANDS_LISTED = 5
"""One row of buttons. Paging and the three menus take the other four."""
_LAST_STOP = 9
"""Past the end of any hand, so that Result and Next never share an id."""
_SHORT_NAME = 14


def history_page(
    hands: Sequence[FinishedHand], user_id: int, has_newer: bool, has_older: bool, only: HandFilter
) -> Page:
    rows = tuple(_listed_hand(hand, user_id, with_pot=bool(only.pot)) for hand in hands)
    lines = [
        f"**#{hand.id}** · {_terms(hand)} · {countdown(hand.finished_at)}\n"
        + " · ".join(filter(None, [f"{spread(row.cards)} **{row.net:+,}**", row.won_with, row.pot_in_words]))
        for hand, row in zip(hands, rows, strict=True)
    ]
    opens = [button(f"#{hand.id}", "hand", hand.id, 0, style=ButtonStyle.primary) for hand in hands]
    paging = [
        button("Newer", "history", "after", hands[0].id, *astuple(only), disabled=not has_newer),
        button("Older", "history", "before", hands[-1].id, *astuple(only), disabled=not has_older),
        button("Download" if only == ANY_HAND else "Download these", "download", 0, *astuple(only)),
    ]
    return Page(
        title="Your hands",
        body="Press a number to replay that hand.",
        rows=[opens[:5], opens[5:], paging],
        dropdowns=filter_menus(only) if len(opens) <= 5 else (),
        picture=HandList(rows),
        picture_in_words="\n".join(lines),
    )


def no_match_page(only: HandFilter) -> Page:
    return Page(
        title="Your hands",
        body=f"No hand of yours matches: {describe_filter(only)}.",
        rows=[[newest_button("Show all hands", ANY_HAND, ButtonStyle.primary)]],
        dropdowns=filter_menus(only),
    )


def replay_page(hand: FinishedHand, stops: Sequence[Stop], at: int, rows: Rows, shared: bool) -> Page:
    stop, names = stops[at], [plain(name) for name in hand.names]
    view, own, over = stop.view, stop.own, stop.view.phase is Phase.OVER
    short, down = short_names(hand.names), []
    picture: Picture = scene(view, hand.names)
    if own and not shared:
        short[own.player] = "You"
    told = [" · ".join(_story(stop, short))]
    if over:
        told += [f"{_winners(view, short)} · {timestamp(hand.finished_at, 'd')}", _losers(stop, short)]
    if own:
        whose = f"{names[own.player]}'s" if shared else "Your"
        line = f"{whose} down cards: {spread(own.down)}"
        if own.me.folded:
            # The hand goes on without them, so the picture is of those who are still in.
            told.append(line)
        else:
            down = [line]
            picture = panel_scene(own, hand.names, label=hand.names[own.player] if shared else "You")
    stage = "Result" if over else f"{STREET_NAMES[stop.street].capitalize()} street"
    _, *players = player_lines(view, names)
    return Page(
        content=f"**#{hand.id} · {stage}** · pot {view.pot:,}",
        body="\n".join(filter(None, told)) or "No betting",
        footer=_terms(hand) if over else "",
        colour=GOLD if over else FELT,
        rows=rows,
        picture=picture,
        picture_in_words=paragraphs([players, down, phrases.results(view, names)]),
    )


def result_page(hand: FinishedHand) -> Page:
    """From the stored result alone, for a hand that today's engine would play differently."""
    lines = [
        f"**{plain(hand.names[award.player])}** won {award.amount:,}"
        + (f" with {describe(award.made)}: {spread(award.made.cards)}" if award.made else "")
        for award in hand.record.awards
    ]
    return Page(_heading(hand), "\n".join([*lines, "This hand cannot be stepped through."]), colour=GOLD)


def step_buttons(kind: str, stops: Sequence[Stop], at: int, *arguments: int) -> Rows:
    """The same three on every stop, so that Next can be pressed again and again."""
    at_end = at == len(stops) - 1
    steps = [
        button("Back", kind, *arguments, max(at - 1, 0), disabled=at == 0),
        button("Next", kind, *arguments, at + 1, style=ButtonStyle.primary, disabled=at_end),
        button("Result", kind, *arguments, _LAST_STOP, disabled=at_end),
    ]
    return [steps]


def share_buttons(hand: FinishedHand, played: bool) -> list[Button]:
    with_cards = (
        [button("Share with my cards", "retell", hand.id, 1), review_button(hand.id)] if played else []
    )
    return [button("Share", "retell", hand.id, 0), *with_cards]


def shared_by(page: Page, name: str) -> Page:
    """The first stop, for the channel. It never moves, so it keeps only the buttons that can be pressed."""
    rows = [[each for row in page.rows for each in row if not each.disabled]]
    return replace(page, content=f"{page.content}\nShared by {plain(name)}", rows=rows)


def still_shared(page: Page, posted: str) -> Page:
    """Keeps the last line of a shared replay's text, which says who shared it."""
    # The marks after suits are added again on sending.
    credit = posted.rpartition("\n")[2].replace("\ufe0e", "")
    return replace(page, content=f"{page.content}\n{credit}")


def download_page(count: int, older_than: int | None, only: HandFilter = ANY_HAND) -> Page:
    """`older_than` is the oldest hand in the file, if the player has older ones still."""
    older = [button("Download older hands", "download", older_than, *astuple(only))] if older_than else []
    which = "" if only == ANY_HAND else f"\nOnly these: {describe_filter(only)}."
    note = f"{counted(count, 'hand')} in PHH, with `??` for the cards that you never saw.{which}"
    return Page(note, rows=[older])


def _terms(hand: FinishedHand) -> str:
    rules = hand.record.rules
    return f"{rules.game.name} {limits(rules.stakes)}" + (
        "" if hand.purse is Purse.CASH else f" ({hand.purse})"
    )


def _heading(hand: FinishedHand) -> str:
    return f"**Hand #{hand.id}** · {_terms(hand)} · {timestamp(hand.finished_at, 'd')}"


def _listed_hand(hand: FinishedHand, user_id: int, with_pot: bool) -> ListedHand:
    index, record = hand.user_ids.index(user_id), hand.record
    made = dict.fromkeys(describe(a.made) for a in record.awards if a.player == index and a.made)
    return ListedHand(
        hand.id,
        f"{record.rules.game.name} {limits(record.rules.stakes)}"
        if hand.purse is Purse.CASH
        else f"{record.rules.game.name} ({hand.purse})",
        from_codes(record.actions[index].split()[3]),
        record.finishing_stacks[index] - record.starting_stacks[index],
        " · ".join(made),
        # Rounded down, as the filter is, so that no pot under 5 reads as 5.
        10 * record.pot // record.rules.stakes.big_bet / 10 if with_pot else None,
    )


def short_names(names: Sequence[str]) -> list[str]:
    """Escaped, and cut short at the end or else in the middle, unless two would then read alike."""
    half = _SHORT_NAME // 2
    ends = [shortened(name, _SHORT_NAME) for name in names]
    middles = [name if len(name) <= _SHORT_NAME else f"{name[:half]}…{name[1 - half :]}" for name in names]
    return [
        plain(end if ends.count(end) == 1 else middle if middles.count(middle) == 1 else name)
        for name, end, middle in zip(names, ends, middles, strict=True)
    ]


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


def _winners(view: HandView, names: Sequence[str]) -> str:
    won: dict[int, int] = {}
    for award in view.awards:
        won[award.player] = won.get(award.player, 0) + award.amount
    lines = []
    for player, chips in won.items():
        made = dict.fromkeys(describe(a.made) for a in view.awards if a.player == player and a.made)
        how = f"with {' and '.join(made)}" if made else "uncalled"
        lines.append(f"**{names[player]}** won **{chips:,}** {how}")
    return "🏆 " + " · ".join(lines)


def _losers(stop: Stop, names: Sequence[str]) -> str:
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
    return " · ".join(told)
