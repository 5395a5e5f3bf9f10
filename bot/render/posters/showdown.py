"""A finished hand's winners, each above the hand that it beat, with the deciding cards ringed."""

from collections.abc import Sequence

from bot.engine.ranking import best_hand, describe
from bot.engine.view import HandView, OwnView
from bot.render.captions import drawn_name
from bot.render.posters.card_rows import CardRows, Face, Group, Row
from bot.render.posters.comparison import aces_note
from bot.render.rows import display_name
from bot.study.recap.explaining import Contest, Layer, visible_hands
from bot.study.typed_cards import TypedCard

MAX_ROWS = 6
"""A phone would shrink a taller picture. The main pot comes first, and the text tells of the rest."""


def showdown_picture(
    view: HandView, own: OwnView | None, layers: Sequence[Layer], names: Sequence[str]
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

    groups: list[Group] = []
    room, drawn = MAX_ROWS, set()
    for number, layer in enumerate(layers):
        for contest in layer.contests:
            players = [*contest.winners[:2], *([] if contest.rival is None else [contest.rival])]
            if (contest.ranking, contest.winners) in drawn or len(players) > room or len(layer.players) == 1:
                continue
            pot = "Pot" if len(layers) == 1 else "Side pot" if number else "Main pot"
            half = "badugi half" if contest.ranking.is_badugi else "low half"
            title = f"{pot}, {half}" if game.is_split else pot
            rows = tuple([row(contest, player) for player in players])
            groups.append(Group(title, aces_note(game.aces_low), rows))
            drawn.add((contest.ranking, contest.winners))
            room -= len(rows)
    return CardRows(tuple(groups))
