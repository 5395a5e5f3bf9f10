"""Play, put into words."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.engine.actions import Move
from bot.engine.events import (
    Acted,
    Awarded,
    CommunityDealt,
    Event,
    Reason,
    Reshuffled,
    Returned,
    RoundOpened,
)
from bot.engine.games import Game
from bot.engine.phases import STREET_NAMES
from bot.engine.ranking import best_hands, describe
from bot.engine.view import HandView
from bot.render.captions import is_drawable
from bot.render.rows import stand_in_name
from bot.tables.state import Happening, News, Table, Win
from bot.ui.pages.text import address, compact, listed, plain, shortened, spread

_OFFERS = {
    Move.FOLD: "Fold",
    Move.CHECK: "Check",
    Move.CALL: "Call {:,}",
    Move.BRING_IN: "Bring in {:,}",
    Move.COMPLETE: "Complete to {:,}",
    Move.BET: "Bet {:,}",
    Move.RAISE: "Raise to {:,}",
}
_DEEDS = {
    Move.FOLD: "folded",
    Move.CHECK: "checked",
    Move.CALL: "called {:,}",
    Move.BRING_IN: "brought in {:,}",
    Move.COMPLETE: "completed to {:,}",
    Move.BET: "bet {:,}",
    Move.RAISE: "raised to {:,}",
}
_NEWS = {
    Happening.SAT: "{name} sat down with {chips:,}.",
    Happening.LEFT: "{name} left with {chips:,}.",
    Happening.KICKED: "{name} was removed, and took {chips:,} along.",
    Happening.TIMED_OUT: "{name} ran out of time.",
    Happening.SAT_OUT: "{name} ran out of time again and is sitting out.",
    Happening.STOOD_UP: "{name} was away too long, and left with {chips:,}.",
    Happening.BROKE: "{name} is out of chips.",
    Happening.REFILLED: "{name}'s practice stack is refilled to {chips:,}.",
    Happening.AWAY: "{name} ran out of time again, and is folded until they press **I'm back**.",
    Happening.FORFEITED: "{name} gave up.",
    Happening.REMOVED: "{name} was removed by a director.",
    Happening.NO_DEAL: "No deal. Play goes on.",
    Happening.VOIDED: "The last hand could not go on. It was called off, and every bet returned.",
}


@lru_cache(maxsize=1024)
def written_names(names: tuple[str, ...], length: int = 32) -> tuple[str, ...]:
    """A hand's names, escaped. One that the picture cannot draw also gives what the picture calls it."""
    return tuple(
        plain(shortened(name, length)) + ("" if is_drawable(name) else f" ({stand_in_name(index)})")
        for index, name in enumerate(names)
    )


def offer(move: Move, amount: int) -> str:
    return _OFFERS[move].format(amount)


def label(move: Move, amount: int) -> str:
    """As `offer`, but short enough that three buttons fit a phone's width."""
    verb = {Move.BRING_IN: "Bring in", Move.RAISE: "Raise to"}.get(move, move.capitalize())
    return verb if move in (Move.FOLD, Move.CHECK) else f"{verb} {compact(amount)}"


def price(hand: HandView) -> str:
    """What the turn costs, as it follows "Your turn:"."""
    options = hand.options
    if Move.CALL in options:
        return f"{options[Move.CALL]:,} to call"
    if Move.BRING_IN in options:
        return f"bring in {options[Move.BRING_IN]:,}"
    return f"check or bet {options[Move.BET]:,}" if Move.BET in options else "free to check"


def winners(hand: HandView, names: Sequence[str], reader: int | None = None) -> str:
    """A finished hand's heading. The picture has the rest."""
    won: Counter[int] = Counter()
    for award in hand.awards:
        won[award.player] += award.amount
    if reader is not None and reader in won:
        return f"🏆 You win {won[reader]:,}" + (f" of {won.total():,}" if len(won) > 1 else "")
    who, cup = listed([names[index] for index, _ in won.most_common()]), "🏆 " * (reader is None)
    return f"{cup}{who} {'share' if len(won) > 1 else 'wins'} {won.total():,}"


def deed(acted: Acted) -> str:
    return _DEEDS[acted.move].format(acted.amount) + (", all in" if acted.all_in else "")


def closing_action(hand: HandView, names: Sequence[str]) -> str:
    """The hand's last action, for when the new street has had none. It would otherwise never be seen."""
    last = next((event for event in reversed(hand.events) if isinstance(event, Acted)), None)
    return f"{names[last.player]} {deed(last)} on {STREET_NAMES[last.street]}" if last else ""


def reminder(game: Game) -> str:
    hurt = "hurt" if game.halves[0].counts_straights_and_flushes else "don't hurt"
    split = " · half the pot goes to the best badugi" if game.is_split else ""
    aces = "low" if game.aces_low else "high"
    return f"{game.name}: lowest hand wins · aces are {aces} · straights and flushes {hurt}{split}"


def link(table: Table, message_id: int | None = None) -> str:
    return address(table.guild_id, table.channel_id, message_id)


def news(item: News) -> str:
    if item.what is Happening.KNOCKED_OUT:
        by = listed([plain(name) for name in item.by])
        return f"{by} knocked out {plain(item.name)}." if by else f"{plain(item.name)} is out."
    if item.what is Happening.SHOWED:
        return f"{plain(item.name)} showed {spread(item.cards)} from #{item.number}."
    if item.what is Happening.MOVED:
        return f"{plain(item.name)} moves to " + (f"<#{item.number}>." if item.number > 0 else "a new table.")
    return _NEWS[item.what].format(name=plain(item.name), chips=item.number)


def last_result(wins: Sequence[Win]) -> str:
    told = [
        f"{plain(win.name)} won {win.chips:,} " + (f"({', '.join(win.hands)})" if win.hands else "uncalled")
        for win in wins
    ]
    return f"Last hand: {'; '.join(told)}."


def happening(event: Event, names: Sequence[str]) -> str | None:
    """For the list of recent actions. `names` are escaped already, here and below."""
    match event:
        case Acted():
            return f"{names[event.player]} {deed(event)}"
        case Returned():
            return f"{event.amount:,} uncalled went back to {names[event.player]}"
        case CommunityDealt():
            return f"The deck ran short: {spread([event.card])} plays in every hand"
        case Reshuffled():
            return "The deck ran short: discards and folded down cards were shuffled back in"
    return None


def why_first(opened: RoundOpened, hand: HandView, names: Sequence[str]) -> str:
    leader, board = names[opened.leader], spread(hand.players[opened.leader].board)
    grounds = {
        Reason.HIGH_CARD: "the highest door card",
        Reason.HIGH_CARD_BY_SUIT: "the highest door card, by suit",
        Reason.LOW_BOARD: "the lowest board",
        Reason.LOW_BOARD_BY_SEAT: "the lowest board, by seat order",
    }[opened.reason]
    if not hand.players[opened.leader].board:
        return f"{leader} was first, with {grounds}."
    if opened.player != opened.leader:
        return f"{names[opened.player]} is first: {leader} has {grounds} ({board}) but is all in."
    return f"{leader} {'brings it in' if opened.street == 3 else 'acts first'}: {board} is {grounds}."


def results(hand: HandView, names: Sequence[str]) -> list[str]:
    """A line for each pot, or for each half of one that nobody scoops."""
    awards = hand.awards
    lines = []
    for pot in dict.fromkeys(award.pot for award in awards):
        what = "the pot" if not awards[-1].pot else f"side pot {pot}" if pot else "the main pot"
        shares = [award for award in awards if award.pot == pot]
        hands, chips = [share.made for share in shares if share.made], sum(share.amount for share in shares)
        winner = f"**{names[shares[0].player]}**"
        if not hands:
            lines.append(f"🏆 {winner} wins **{chips:,}** uncalled.")
        elif not hand.rules.game.is_split:
            lines.append(_shared_out(what, shares, names))
        elif len({share.player for share in shares}) == 1:
            both = "".join(f"\n{spread(made.cards)} **{describe(made)}**" for made in hands)
            lines.append(f"🏆 {winner} scoops {what}, **{chips:,}**:{both}")
        else:
            for ranking in dict.fromkeys(made.ranking for made in hands):
                half = f"the {'badugi' if ranking.is_badugi else 'low'} half of {what}"
                takers = [share for share in shares if share.made and share.made.ranking is ranking]
                lines.append(_shared_out(half, takers, names))
    return lines


def beaten(hand: HandView, names: Sequence[str], reader: int) -> list[str]:
    """What the other players showed and lost with. A hand that sounds like a winner's comes with its cards."""
    awards = hand.awards
    winning = {describe(award.made) for award in awards if award.made}
    left_out = {reader, *(award.player for award in awards)}
    lines = []
    for index, player in enumerate(hand.players):
        if player.shown and index not in left_out:
            held = [
                describe(made) + (f"\n{spread(made.cards)}" if describe(made) in winning else "")
                for made in best_hands(hand.rules.game, player.shown + hand.community)
            ]
            lines.append(f"**{names[index]}** had {' and '.join(held)}")
    return lines


def _shared_out(what: str, shares: Sequence[Awarded], names: Sequence[str]) -> str:
    winners = listed([f"**{names[share.player]}**" for share in shares])
    hands, chips = [share.made for share in shares if share.made], sum(share.amount for share in shares)
    verb, cards = "split" if len(shares) > 1 else "wins", "\n".join(spread(made.cards) for made in hands)
    return f"🏆 {winners} {verb} {what}, **{chips:,}**, with **{describe(hands[0])}**:\n{cards}"
