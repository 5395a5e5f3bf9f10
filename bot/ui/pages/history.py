"""Stored hands: a player's list of them, and their downloads."""

from collections.abc import Sequence

from msgspec.structs import astuple

from bot.engine.ranking import describe
from bot.render.posters.hand_list import HandList, ListedHand
from bot.storage.hands import ANY_HAND, FinishedHand, HandFilter, Purse
from bot.study.phh.notation import first_cards
from bot.tables.stakes import limits
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.hand_filters import describe_filter, filter_menus, newest_button
from bot.ui.pages.page import GOLD, Page
from bot.ui.pages.text import countdown, counted, plain, shortened, spread, timestamp

HANDS_LISTED = 5
"""One row of buttons. Paging and the three menus take the other four."""
_SHORT_NAME = 14


def history_page(
    hands: Sequence[FinishedHand], user_id: int, has_newer: bool, has_older: bool, only: HandFilter
) -> Page:
    rows = tuple(_listed_hand(hand, user_id, with_pot=bool(only.pot)) for hand in hands)
    lines = [
        f"**#{hand.id}** · {terms_of(hand)} · {countdown(hand.finished_at)}\n"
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


def result_page(hand: FinishedHand) -> Page:
    """From the stored result alone, for a hand that today's engine would play differently."""
    lines = [
        f"**{plain(hand.names[award.player])}** won {award.amount:,}"
        + (f" with {describe(award.made)}: {spread(award.made.cards)}" if award.made else "")
        for award in hand.record.awards
    ]
    return Page(_heading(hand), "\n".join([*lines, "This hand cannot be stepped through."]), colour=GOLD)


def share_buttons(hand_id: int, played: bool) -> list[Button]:
    return [button("Share", "retell", hand_id, 0)] + [
        button("Share with my cards", "retell", hand_id, 1)
    ] * played


def hand_download_page(hand_id: int) -> Page:
    return Page(f"Hand #{hand_id} in PHH, with `??` for the cards that you never saw.")


def download_page(count: int, older_than: int | None, only: HandFilter = ANY_HAND) -> Page:
    """`older_than` is the oldest hand in the file, if the player has older ones still."""
    older = [button("Download older hands", "download", older_than, *astuple(only))] if older_than else []
    which = "" if only == ANY_HAND else f"\nOnly these: {describe_filter(only)}."
    note = f"{counted(count, 'hand')} in PHH, with `??` for the cards that you never saw.{which}"
    return Page(note, rows=[older])


def terms_of(hand: FinishedHand) -> str:
    rules = hand.record.rules
    return f"{rules.game.name} {limits(rules.stakes)}" + (
        "" if hand.purse is Purse.CASH else f" ({hand.purse})"
    )


def _heading(hand: FinishedHand) -> str:
    return f"**Hand #{hand.id}** · {terms_of(hand)} · {timestamp(hand.finished_at, 'd')}"


def _listed_hand(hand: FinishedHand, user_id: int, with_pot: bool) -> ListedHand:
    index, record = hand.user_ids.index(user_id), hand.record
    made = dict.fromkeys(describe(a.made) for a in record.awards if a.player == index and a.made)
    return ListedHand(
        hand.id,
        f"{record.rules.game.name} {limits(record.rules.stakes)}"
        if hand.purse is Purse.CASH
        else f"{record.rules.game.name} ({hand.purse})",
        first_cards(hand.history, index),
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
