"""The answer to Why?: who went first in a finished hand, why its winners won, and how the pots were cut."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.actions import Move
from bot.engine.cards import SUIT_SYMBOLS, value
from bot.engine.events import Reason, Returned
from bot.engine.phases import STREET_NAMES
from bot.engine.ranking import NO_PAIR, board_score, describe
from bot.engine.view import HandView, OwnView
from bot.render.posters.comparison import aces_note
from bot.render.posters.showdown import showdown_picture
from bot.render.table import scene
from bot.study.recap import explaining
from bot.study.recap.explaining import Contest, Layer, Opening
from bot.ui.pages.history import short_names
from bot.ui.pages.page import GOLD, Page, paragraphs
from bot.ui.pages.text import counted, listed, spread


class _People:
    """The players as the reader would say them, who is "you"."""

    def __init__(self, names: Sequence[str], reader: int | None) -> None:
        self._names, self._reader = short_names(names), reader

    def named(self, *players: int, opening: bool = False) -> str:
        you = "You" if opening and players[0] == self._reader else "you"
        return listed([f"**{you if index == self._reader else self._names[index]}**" for index in players])

    def whose(self, player: int) -> str:
        return "your" if player == self._reader else f"{self._names[player]}'s"

    def was(self, *players: int) -> str:
        return f"{self.named(*players)} {'were' if len(players) > 1 or self._reader in players else 'was'}"


def why_page(hand_id: int, names: Sequence[str], view: HandView, own: OwnView | None) -> Page:
    """`view` is of the hand once it is over, and `own` is the reader's, if they played."""
    reader = own.player if own else None
    people, layers = _People(names, reader), explaining.layers(view, own)
    returned = [
        f"{event.amount:,} that nobody matched went back to {people.named(event.player)}."
        for event in view.events
        if isinstance(event, Returned)
    ]
    if layers:
        results = _pots(view, layers, people)
        in_words = [
            f"{people.named(index, opening=True)}\n{spread(cards)}"
            for index, cards in explaining.visible_hands(view, own).items()
        ]
    else:
        (award,) = view.awards
        results = [
            [f"🏆 {people.named(award.player, opening=True)} won **{award.amount:,}**: everyone else folded."]
        ]
        in_words = []
    results[-1] += returned
    return Page(
        content=f"**#{hand_id} · Why?** · {view.rules.game.name}",
        body=paragraphs([_order_of_play(view, people), *results]),
        colour=GOLD,
        picture=showdown_picture(view, own, layers, names) if layers else scene(view, names),
        picture_in_words="\n".join(in_words),
    )


def _order_of_play(view: HandView, people: _People) -> list[str]:
    """The bring-in, then a line for each street, or for each run of streets that began alike."""
    third, *later = explaining.openings(view)
    lines = [_bring_in(view, third, people)]
    if any(each.opened for each in later):
        lines.append("Then the lowest board acted first.")
    for told, run in groupby(later, lambda each: _first_to_act(view, each, people)):
        first, *rest = [STREET_NAMES[each.street] for each in run]
        span = f" {'to' if len(rest) > 1 else 'and'} {rest[-1]}" if rest else ""
        lines.append(f"{first.capitalize()}{span}: {told}")
    return lines


def _bring_in(view: HandView, third: Opening, people: _People) -> str:
    if third.opened is None:
        return "Nobody brought it in: all-ins on the ante left nobody to bet against."
    leader, first, posted = third.opened.leader, third.opened.player, explaining.bring_in(view)
    door = f"{people.named(leader, opening=True)} had the highest door card, {spread(third.boards[leader])},"
    note = _about_the_door(view, third)
    deed = "completed the bring-in" if posted and posted.move is Move.COMPLETE else "brought it in"
    if first == leader:
        return f"{door} and so {deed}.{note}"
    then = f" {people.named(posted.player, opening=True)} {deed}." if posted else ""
    return f"{door} but no chips left, so {people.was(first)} first.{then}{note}"


def _first_to_act(view: HandView, opening: Opening, people: _People) -> str:
    if (opened := opening.opened) is None:
        return "all in, so no betting"
    notes = [
        "Equal boards go in seat order." * (opened.reason is Reason.LOW_BOARD_BY_SEAT),
        _about_the_board(view, opening, opened.leader, people),
        f"All in, so {people.was(opened.player)} first." * (opened.player != opened.leader),
    ]
    leader = people.named(opened.leader, opening=True)
    return " ".join(filter(None, [leader, spread(opening.boards[opened.leader]), *notes]))


def _about_the_door(view: HandView, opening: Opening) -> str:
    aces_low = view.rules.game.aces_low
    doors = [value(board[0], aces_low) for board in opening.boards.values()]
    if doors.count(max(doors)) > 1:
        suits = SUIT_SYMBOLS[::-1] if view.rules.bring_in_suit == "high" else SUIT_SYMBOLS
        return f" Equal ranks go by suit: {' '.join(suits)}."
    return f" {aces_note(aces_low)}." if {1, 14} & set(doors) else ""


def _about_the_board(view: HandView, opening: Opening, leader: int, people: _People) -> str:
    """Only where another board looks lower, because its pair is easy to overlook."""
    aces_low = view.rules.game.aces_low
    ranks = {
        i: sorted([value(card, aces_low) for card in board])[::-1] for i, board in opening.boards.items()
    }
    if board_score(opening.boards[leader], aces_low)[0] != NO_PAIR:
        return ""
    paired = [index for index in ranks if ranks[index] < ranks[leader]]
    return f"{people.named(*paired, opening=True)} had paired." if paired else ""


def _pots(view: HandView, layers: Sequence[Layer], people: _People) -> list[list[str]]:
    """A block for each pot. A comparison that an earlier pot has made is not made again."""
    blocks, explained = [], set()
    for number, layer in enumerate(layers):
        lines = [_cut(view, layers, number, people)] if len(layers) > 1 else []
        if len(layer.players) == 1:
            blocks.append(
                [*lines, f"🏆 {people.named(*layer.players, opening=True)} took it: the others in it folded."]
            )
            continue
        if len(layer.contests) > 1 and layer.amount % 2:
            lines.append(f"Half of {layer.amount:,} leaves an odd chip, which goes to the low.")
        for contest in layer.contests:
            comparison = (contest.ranking, contest.winners, contest.rival)
            lines.append(
                _won(contest, view, people) + ("" if comparison in explained else _beat(contest, people))
            )
            explained.add(comparison)
        blocks.append(lines)
    if mucked := [index for index, player in enumerate(view.players) if player.mucked]:
        compared = {contest.rival for layer in layers for contest in layer.contests}
        if unseen := [index for index in mucked if index not in compared]:
            blocks[-1].append(f"{people.named(*unseen, opening=True)} mucked, already beaten.")
    return blocks


def _cut(view: HandView, layers: Sequence[Layer], number: int, people: _People) -> str:
    layer = layers[number]
    name = "Main pot" if not number else "Side pot" if len(layers) == 2 else f"Side pot {number}"
    if number == len(layers) - 1:
        return f"**{name}** ({layer.amount:,}): all that was put in above {layers[number - 1].level:,} each."
    capped = [index for index in layer.players if view.players[index].total == layer.level]
    step = f"the next {layer.level - layers[number - 1].level:,}" if number else f"{layer.level:,}"
    return f"**{name}** ({layer.amount:,}): up to {step} from each, as {people.was(*capped)} all in."


def _won(contest: Contest, view: HandView, people: _People) -> str:
    made, chips = contest.awards[0].made, f"**{contest.amount:,}**"
    assert made
    if view.rules.game.is_split:
        chips = f"the {'badugi' if contest.ranking.is_badugi else 'low'} half, {chips},"
    winners = people.named(*contest.winners, opening=True)
    if len(contest.winners) == 1:
        return f"🏆 {winners} won {chips} with {describe(made)}."
    odd = contest.winners[: contest.amount % len(contest.winners)]
    odd_chips = (
        f" {counted(len(odd), 'odd chip')} went by seat order, to {people.named(*odd)}." if odd else ""
    )
    return f"🏆 {winners} split {chips} with {describe(made)}: suits never break a tie.{odd_chips}"


def _beat(contest: Contest, people: _People) -> str:
    if contest.verdict is None or contest.rival is None:
        return ""
    beaten = describe(contest.verdict.holdings[1].best)
    return f" It beat {people.whose(contest.rival)} {beaten}. {contest.verdict.reason}"
