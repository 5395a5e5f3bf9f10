"""What a tournament's table says of going out, giving up and making a deal."""

from collections.abc import Mapping, Sequence

from bot.tables.assignment import DealMethod, Farewell, Share, Vote
from bot.tables.state import Table
from bot.ui.pages.buttons import Button, ButtonStyle, button, laid_out
from bot.ui.pages.page import GOLD, RED, Page, paragraphs
from bot.ui.pages.text import countdown, listed, ordinal, plain, shortened
from bot.ui.pages.tournament.phrases import entry_button

_METHODS = {DealMethod.ICM: "by ICM", DealMethod.EVEN: "evenly"}

AGREED = Page("Your yes is counted. The deal is made when everyone has agreed.")
DECLINED = Page("No deal. Nobody is told who said so.")
NOT_RE_ENTERING = Page("You stay out. Thanks for playing.")
PRACTICE_BEGUN = Page("Your practice tournament is starting. I will ping you into its thread.")
PLAYING_ON = Page("You play on.")


def farewell_page(table: Table, farewell: Farewell) -> Page:
    """Pinged at the table to a player who is out, or who has won."""
    assert table.assignment
    name, tournament_id = f"**{plain(table.assignment.event)}**", table.assignment.tournament_id
    if not farewell.place:
        return Page(f"a director has removed you from {name}.")
    by = (
        f"{listed([plain(each) for each in farewell.by])} knocked you out, " if farewell.by else "you finish "
    )
    if farewell.place == 1:
        told = f"🏆 you win {name}!"
    else:
        told = f"{by}in **{ordinal(farewell.place)}** place{'' if farewell.is_final else ' for now'}."
    winnings = {"Prize": farewell.prize * farewell.is_final, "Bounties": farewell.bounties}
    for_show = " (for show)" * table.terms.practice
    told += "".join(f" {what}{for_show}: **{chips:,}**." for what, chips in winnings.items() if chips)
    if farewell.may_re_enter:
        again = entry_button("Re-enter", tournament_id, farewell.price)
        return Page(told, rows=laid_out([again], [button("No thanks", "stayout", tournament_id)]))
    return Page(told, rows=[[button("Standings", "places", tournament_id, 1)]])


def player_buttons(table: Table) -> list[Button]:
    """For the menu of someone who is seated."""
    assert table.assignment
    deal = [button("Propose a deal", "deal", table.id)] if table.assignment.deals else []
    return [*deal, button("Give up", "giveup", table.id)]


def give_up_page(table: Table) -> Page:
    assert table.assignment
    body = (
        f"### Give up {plain(table.assignment.event)}?\n"
        "Your chips leave the tournament, and you take the lowest place still open. "
        "To step away instead, `/sitout` folds your hands until you are back."
    )
    forfeit = button("Give up", "forfeit", table.id, style=ButtonStyle.danger)
    return Page(body=body, colour=RED, rows=laid_out([forfeit], [button("Play on", "playon")]))


def gave_up(table: Table, still_in_hand: bool) -> Page:
    assert table.assignment
    when = " Your place is settled when this hand ends." * still_in_hand
    return Page(f"You have given up **{plain(table.assignment.event)}**.{when}")


def proposal_page(table: Table, offers: Mapping[DealMethod, Sequence[Share]]) -> Page:
    lines = [
        f"**{icm.chips:,}** or **{even.chips:,}** · {_player(icm)}"
        for icm, even in zip(offers[DealMethod.ICM], offers[DealMethod.EVEN], strict=True)
    ]
    row = [button(f"Propose {_METHODS[method]}", "propose", table.id, method) for method in offers]
    footer = "ICM weighs each stack, shown in brackets as it was before this hand. Everyone must agree."
    body = "\n".join(["### Share by ICM, or evenly?", *lines])
    rows = [row, [button("Play on", "playon")]]
    return Page(body=body, footer=footer, colour=GOLD, rows=rows)


def proposed(table: Table) -> Page:
    return Page("Proposed. Everyone votes at the table" + (" when this hand ends." if table.in_hand else "."))


def vote_page(table: Table, vote: Vote) -> Page:
    until = f"Play goes on {countdown(table.deadline)} unless everyone agrees." if table.deadline else ""
    body = paragraphs(
        [[f"### Deal? Prizes shared {_METHODS[vote.method]}", *_share_lines(vote.shares)], [until]]
    )
    deal = button("Deal", "vote", table.id, vote.id, 1, style=ButtonStyle.success)
    rows = laid_out([deal], [button("Play on", "vote", table.id, vote.id, 0)])
    footer = (
        "Votes are secret, and the clock is stopped. Places go by stack, in brackets, and bounties are kept."
    )
    return Page(body=body.strip(), footer=footer, colour=GOLD, rows=rows)


def _share_lines(shares: Sequence[Share]) -> list[str]:
    return [f"**{share.chips:,}** · {_player(share)}" for share in shares]


def _player(share: Share) -> str:
    return f"{plain(shortened(share.name, 12))} ({share.stack:,})"
