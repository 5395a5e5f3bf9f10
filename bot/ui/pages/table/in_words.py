"""A hand's cards as text, for a reader who gets no picture. Each run of cards has room not to wrap on a phone."""

from collections.abc import Sequence

from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.view import HandView, PlayerView
from bot.ui.pages.table import phrases
from bot.ui.pages.text import spread

_CARDS_BESIDE_A_NAME = 4


def board_lines(hand: HandView, names: Sequence[str], reader: int | None = None) -> list[str]:
    """The game's goal, and every card that is face up, but for the `reader`'s own."""
    lines = [phrases.reminder(hand.rules.game)]
    for index, (player, name) in enumerate(zip(hand.players, names, strict=True)):
        if index != reader and not player.folded:
            gap = "\n" if len(player.shown) > _CARDS_BESIDE_A_NAME else " "
            lines.append(f"**{name}**{gap}{_face_up(player)}{' · mucked' if player.mucked else ''}")
    if folded := [card for player in hand.players if player.folded for card in player.board]:
        lines.append(f"Folded: {' '.join(spread([card]) for card in folded)}")
    if hand.community:
        lines.append(f"Community card: {spread(hand.community)}")
    return lines


def result_lines(hand: HandView, names: Sequence[str], reader: int | None = None) -> list[str]:
    if hand.phase is not Phase.OVER:
        return []
    return [*phrases.results(hand, names), *phrases.beaten(hand, names, -1 if reader is None else reader)]


def player_lines(hand: HandView, names: Sequence[str]) -> list[str]:
    if hand.phase is Phase.OVER:
        stage = "Showdown" if sum(not player.folded for player in hand.players) > 1 else "Hand over"
    elif hand.phase is Phase.DEAL:
        stage = "All in"
    else:
        stage = f"{STREET_NAMES[hand.street].capitalize()} street"
    lines = [f"**{stage}** · pot **{hand.pot:,}**"]
    for index, (player, name) in enumerate(zip(hand.players, names, strict=True)):
        if player.folded or player.mucked:
            state = "folded" if player.folded else "mucked"
            lines.append(f"~~{name}~~ {spread(player.board)} {player.stack:,} · {state}")
            continue
        cards = _face_up(player)
        chips = f"{player.stack:,}" if player.stack or hand.phase is Phase.OVER else "all in"
        bet = f" · bet {player.bet:,}" if player.bet else ""
        lines.append(f"{'👉 ' if index == hand.actor else ''}**{name}** {cards} {chips}{bet}")
    if hand.community:
        lines.append(f"Community card: {spread(hand.community)}")
    return lines


def _face_up(player: PlayerView) -> str:
    down = [card for card in player.shown if card not in player.board]
    return (f"{spread(down)} " if down else "") + spread(player.board)
