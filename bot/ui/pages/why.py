"""The answer to Why?: who went first in a finished hand, why its winners won, and how the pots were cut."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.engine.actions import Move
from bot.engine.cards import SUIT_SYMBOLS, value
from bot.engine.events import Reason, Returned
from bot.engine.phases import STREET_NAMES
from bot.engine.ranking import NO_PAIR, board_score, describe
from bot.engine.view import HandView
from bot.render.posters.comparison import aces_note
from bot.render.posters.showdown import showdown_picture
from bot.study.phh import History
from bot.study.recap import explaining
from bot.study.recap.explaining import Contest, Layer, Opening
from bot.study.recap.retelling import retell
from bot.ui.pages.buttons import button
from bot.ui.pages.history import short_names
from bot.ui.pages.page import GOLD, Page
from bot.ui.pages.pagination import Route, spare_lines, split, turning
from bot.ui.pages.replay import numbered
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


def why_pages(history: History, reader: int | None, route: Route) -> list[Page]:
    """The main pot, each side pot, then who went first. Raises `IllegalLine` if the engine refuses the hand."""
    end = retell(history, reader)[-1]
    view, own, names = end.view, end.own, history.players
    people, layers = _People(names, reader), explaining.layers(view, own)
    returned = [
        f"{event.amount:,} that nobody matched went back to {people.named(event.player)}."
        for event in view.events
        if isinstance(event, Returned)
    ]
    order = _order_of_play(view, people)
    blank = Page(
        f"**{numbered(history, 'Why?')}** · {view.rules.game.name}", colour=GOLD, rows=[turning(route, 1, 3)]
    )

    def flowed(first: Page, lines: Sequence[str]) -> list[Page]:
        top, *rest = split(lines, spare_lines(first), spare_lines(blank))
        return [replace(first, body=top), *[replace(blank, body=body) for body in rest]]

    if not layers:
        (award,) = view.awards
        won = f"🏆 {people.named(award.player, opening=True)} won **{award.amount:,}**: everyone else folded."
        pages = flowed(blank, [won, *returned, f"\n{order[0]}", *order[1:]])
        return [replace(page, rows=[turning(route, at, len(pages))]) for at, page in enumerate(pages)]

    blocks, hands = _pots(view, layers, people), explaining.visible_hands(view, own)
    blocks[-1] += returned
    sections: list[tuple[Page, list[str]]] = []
    for number, lines in enumerate(blocks):
        if contests := explaining.new_contests(layers, number):
            shown = dict.fromkeys(index for contest in contests for index in contest.compared)
            in_words = "\n".join(f"{people.named(i, opening=True)}\n{spread(hands[i])}" for i in shown)
            picture = showdown_picture(view, own, contests, _pot_name(layers, number), names)
            sections.append((replace(blank, picture=picture, picture_in_words=in_words), lines))
        else:
            sections[-1][1].extend([f"\n{lines[0]}", *lines[1:]])
    results = [page for first, lines in sections for page in flowed(first, lines)]
    pages, first_to_act = results + flowed(blank, order), button("Who went first", *route, len(results))
    rows = [
        turning(route, at, len(results)) + [first_to_act] * (at in (0, len(results) - 1))
        for at in range(len(results))
    ]
    rows.append([button("Back", *route, 0), *turning(route, len(results), len(pages))[1:]])
    rows += [turning(route, at, len(pages)) for at in range(len(rows), len(pages))]
    return [replace(page, rows=[row]) for page, row in zip(pages, rows, strict=True)]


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
    """A block for each pot, led by its winners. A comparison that an earlier pot has made is not made again."""
    blocks = []
    for number, layer in enumerate(layers):
        if len(layer.players) == 1:
            lines = [f"🏆 {people.named(*layer.players, opening=True)} took it: the others in it folded."]
        else:
            lines = ["\n".join(_won(contest, view, people) for contest in layer.contests)]
            lines += filter(
                None, [_beat(each, view, people) for each in explaining.new_contests(layers, number)]
            )
            lines += filter(None, [_tied(each, view, people) for each in layer.contests])
            if len(layer.contests) > 1 and layer.amount % 2:
                lines.append(f"Half of {layer.amount:,} leaves an odd chip, which goes to the low.")
        if len(layers) > 1:
            lines[0] = f"**{_pot_name(layers, number)}**\n{lines[0]}"
            lines.append(_cut(view, layers, number, people))
        blocks.append(lines)
    if mucked := [index for index, player in enumerate(view.players) if player.mucked]:
        compared = {contest.rival for layer in layers for contest in layer.contests}
        if unseen := [index for index in mucked if index not in compared]:
            blocks[-1].append(f"{people.named(*unseen, opening=True)} mucked, already beaten.")
    return blocks


def _pot_name(layers: Sequence[Layer], number: int) -> str:
    if len(layers) == 1:
        return "Pot"
    return "Main pot" if not number else "Side pot" if len(layers) == 2 else f"Side pot {number}"


def _cut(view: HandView, layers: Sequence[Layer], number: int, people: _People) -> str:
    layer = layers[number]
    pot = f"{_pot_name(layers, number)} ({layer.amount:,})"
    if number == len(layers) - 1:
        return f"{pot}: all that was put in above {layers[number - 1].level:,} each."
    capped = [index for index in layer.players if view.players[index].total == layer.level]
    step = f"the next {layer.level - layers[number - 1].level:,}" if number else f"{layer.level:,}"
    return f"{pot}: up to {step} from each, as {people.was(*capped)} all in."


def _half(contest: Contest) -> str:
    return "badugi" if contest.ranking.is_badugi else "low"


def _won(contest: Contest, view: HandView, people: _People) -> str:
    made, chips = contest.awards[0].made, f"**{contest.amount:,}**"
    assert made
    if view.rules.game.is_split:
        chips = f"the {_half(contest)} half, {chips},"
    verb = "won" if len(contest.winners) == 1 else "split"
    return f"🏆 {people.named(*contest.winners, opening=True)} {verb} {chips} with {describe(made)}."


def _tied(contest: Contest, view: HandView, people: _People) -> str:
    if len(contest.winners) == 1:
        return ""
    odd = contest.winners[: contest.amount % len(contest.winners)]
    odd_chips = (
        f" {counted(len(odd), 'odd chip')} went by seat order, to {people.named(*odd)}." if odd else ""
    )
    tie = f"a tie for the {_half(contest)}" if view.rules.game.is_split else "a tie"
    return f"Suits never break {tie}.{odd_chips}"


def _beat(contest: Contest, view: HandView, people: _People) -> str:
    if contest.verdict is None or contest.rival is None:
        return ""
    winner = f"The {_half(contest)}" if view.rules.game.is_split else "It"
    beaten = describe(contest.verdict.holdings[1].best)
    return f"{winner} beat {people.whose(contest.rival)} {beaten}. {contest.verdict.reason}"
