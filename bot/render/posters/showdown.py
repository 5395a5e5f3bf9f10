"""A finished hand's winners, each above the hand that it beat, with the deciding cards ringed."""

from collections.abc import Sequence

from bot.engine.ranking import best_hand, describe
from bot.engine.view import HandView, OwnView
from bot.render.captions import drawn_name
from bot.render.posters.card_rows import CardRows, Face, Group, Row
from bot.render.posters.comparison import aces_note
from bot.render.rows import display_name
from bot.study.recap.explaining import Contest, visible_hands
from bot.study.typed_cards import TypedCard


def showdown_picture(
    view: HandView, own: OwnView | None, contests: Sequence[Contest], pot: str, names: Sequence[str]
) -> CardRows:
    game, hands = view.rules.game, visible_hands(view, own)
    labels = [
        "You" if own and own.player == index else drawn_name(display_name(name, index), index)[0]
        for index, name in enumerate(names)
    ]

    def row(contest: Contest, player: int) -> Row:
        made, wins = best_hand(contest.ranking, hands[player], game.aces_low), player in contest.winners
        deciding = contest.verdict.deciding[0 if wins else 1] if contest.verdict else None
        # A pair decides together.
        faces = [
            Face(card, ringed=bool(deciding and card.rank == deciding.rank))
            for card in map(TypedCard.of, made.cards)
        ]
        faces += [Face(TypedCard.of(card), "spare") for card in hands[player] if card not in made.cards]
        return Row(labels[player], describe(made), tuple(faces), wins)

    def group(contest: Contest) -> Group:
        half = "badugi half" if contest.ranking.is_badugi else "low half"
        rows = tuple([row(contest, player) for player in contest.compared])
        return Group(f"{pot}, {half}" if game.is_split else pot, aces_note(game.aces_low), rows)

    return CardRows(tuple(map(group, contests)))
