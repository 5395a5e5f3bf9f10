import random
import re

import pytest
from msgspec.structs import replace

from bot.engine.cards import from_codes, label
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.view import own_view
from bot.render.panel import panel_scene
from bot.study.aids import draws, unseen
from tests.render.hands import NAMES, panel_of, pixels, scene_of, shuffled, states, view_of

ODD_NAMES = ("W" * 99, "李小龍", "محمد علي", "🦄🦄", "Αλέξανδρος", "Дмитрий Иванов", "", "a\nb")


def named_cards(text):
    return set(re.findall("(?:10|[2-9JQKA])[♣♦♥♠]", text))


def on_street(plays, street):
    return next(play for play in plays if play.hand.street == street)


def holding(game, down, board):
    """A heads-up view in which the first player has these cards, against a board of kings."""
    view = view_of(on_street(states(game, 2), 2 + len(board) // 2))
    boards = (from_codes(board), from_codes("KcKdKhKs"[: len(board)]))
    players = tuple(replace(player, board=each) for player, each in zip(view.players, boards, strict=True))
    return replace(
        own_view(states(game, 2)[0].hand, replace(view, players=players), 0), down=from_codes(down)
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_panel_fits_keeps_its_height_and_names_exactly_its_cards(game):
    rng = random.Random(game)
    for seats in range(2, GAMES[game].max_seats + 1):
        stacks = tuple(rng.choice((40, 90, 1000, 10**12)) for _ in range(seats))
        plays = states(game, seats, seats, folds=rng.choice((0, 0.05, 0.3)), stacks=stacks, show=seats % 2)
        seat, names = rng.randrange(seats), rng.choice((NAMES, ODD_NAMES))
        for outs in (False, True):
            heights = set()
            for panel, play in {panel_of(play, seat, names, outs=outs): play for play in plays}.items():
                (width, height), text = pixels(panel).size, panel.alt_text()
                me, over = play.hand.players[seat], play.hand.phase is Phase.OVER
                assert height <= width * (1 if outs or over else 0.9)
                assert len(panel.png()) < 40_000
                assert len(text) <= 1024
                cards = {*me.down, *me.up}
                if over or not me.folded:
                    view = view_of(play)
                    cards.update(view.community, *(player.board for player in view.players))
                    if view.phase is not Phase.DISCARD:
                        cards.update(*(player.shown for player in view.players))
                assert named_cards(text.partition("Unseen:")[0]) == set(map(label, cards))
                if not over and not me.folded:
                    heights.add(height)
            assert len(heights) == 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("outs", [False, True])
def test_a_hidden_card_changes_only_its_owners_picture(game, outs):
    deck, plays = shuffled(2), states(game, 3, 2)
    mine = plays[-1].hand.players[0].down[0]
    swap = {mine: deck[-1], deck[-1]: mine}
    others = states(game, 3, 2, deck=tuple(swap.get(card, card) for card in deck))
    # Both hands are drawn in one process, turn about, so every cache is warm with the other's pictures.
    for play, other in zip(plays[:-1], others[:-1], strict=True):
        assert scene_of(play).png() == scene_of(other).png()
        for seat in (1, 2):
            first, second = (panel_of(each, seat, outs=outs) for each in (play, other))
            assert (first.png(), first.alt_text()) == (second.png(), second.alt_text())
        first, second = (panel_of(each, 0, outs=outs) for each in (play, other))
        assert first != second
        assert pixels(first).tobytes() != pixels(second).tobytes()
        assert label(mine) not in repr(first)


def test_betting_leaves_a_panel_equal():
    assert len({panel_of(play, 1, outs=True) for play in states("razzdugi", 4)}) == 6


def test_a_folded_players_picture_is_small_and_stays_equal_until_the_end():
    plays = states("razz", 8, 1, folds=0.1)
    seat = next(seat for play in plays for seat, player in enumerate(play.hand.players) if player.folded)
    after = [play for play in plays[:-1] if play.hand.players[seat].folded]
    assert len({scene_of(play) for play in after}) > 3
    (panel,) = {panel_of(play, seat, outs=True) for play in after}
    assert pixels(panel).height < 240
    assert "wins" in panel_of(plays[-1], seat).alt_text().removeprefix("Razz. Lowest hand wins")


def test_without_aids_there_are_no_folded_cards_draws_or_outs():
    play = on_street(states("razz", 8, 1, folds=0.1), 6)
    seat = play.hand.live[0]
    folded = {label(card) for player in play.hand.players if player.folded for card in player.up}
    assert folded and folded <= named_cards(panel_of(play, seat).alt_text())
    plain = panel_of(play, seat, aids=False, outs=True)
    assert not folded & named_cards(plain.alt_text())
    assert not re.search("Unseen| to an? |eeds |best", plain.alt_text())
    view = view_of(play)
    forgotten = replace(view, players=tuple(replace(p, board=()) if p.folded else p for p in view.players))
    assert plain.png() == panel_scene(own_view(play.hand, forgotten, seat), NAMES, aids=False).png()


def test_the_four_super_cards_are_in_the_order_dealt_and_others_discards_change_nothing():
    discarding = [play for play in states("super-razz", 4) if play.hand.phase is Phase.DISCARD]
    seat = discarding[-1].hand.waiting[0]
    (panel,) = {panel_of(play, seat) for play in discarding}
    assert panel.hand.down == discarding[0].hand.players[seat].down
    assert len(panel.hand.down) == 4


@pytest.mark.parametrize(
    ("game", "down", "board", "words"),
    [
        ("razz", "As4d", "6c2s9s", ["9-6 low, drawing to a 6"]),
        ("razz", "9h4c", "3h", ["Needs 2 cards for a 9 low"]),
        ("razz", "8h4c", "3h3d2c", ["Pair of 3s · needs 1 card for an 8 low"]),
        ("razz", "2h2c", "4h", ["Pair of 2s · needs 3 cards for a 5 low"]),
        ("razz", "JhJc", "Ah3d", ["Pair of jacks · needs 3 cards for a 5 low"]),
        ("razz", "5sJd", "Th", ["J-10-5 so far"]),
        ("razz", "As2d", "3c4s5s", ["5-4 low"]),
        ("razzdugi", "As2d", "3c7s", ["Needs 1 card for a 7 low", "Needs 1 card for a 4 badugi"]),
    ],
)
def test_a_hand_says_what_it_makes_or_draws_to(game, down, board, words):
    assert [text for text, _ in panel_scene(holding(game, down, board), NAMES[:2]).notes] == words


def test_outs_are_counted_by_rank():
    text = panel_scene(holding("razz", "As4d", "6c2s9s"), NAMES[:2], outs=True).alt_text()
    assert text.endswith("16 outs. Unseen: A×3 2×3 3×4 4×3 5×4 6×3 7×4 8×4; the outs are 3, 5, 7, 8.")


def test_badugi_outs_are_named_by_suit_in_the_last_sentence():
    own = holding("razzdugi", "As2d", "3c7s")
    sentence = panel_scene(own, NAMES[:2], outs=True).alt_text().partition("Unseen:")[2]
    outs, others = map(named_cards, sentence.split(";"))
    assert outs == {label(card) for draw in draws(own).values() for card in draw.outs}
    assert others <= set(map(label, unseen(own)))
    assert sentence.index(".") == len(sentence) - 1


def test_a_label_names_the_player():
    play = states("razz", 2)[0]
    named = panel_of(play, 0, label="Ada")
    assert "Ada: " in named.alt_text() and "You" not in named.alt_text()
    assert named.png() != panel_of(play, 0).png()


def test_an_opponent_who_is_short_or_all_in_is_marked():
    play = on_street(states("razz", 4, stacks=(1000, 15, 100, 1000)), 4)
    panel = panel_of(play, 0)
    assert re.findall(r"(\w+): [^.]*\. (ALL IN|Short: \d+)", panel.alt_text()) == [
        ("Bartholomew", "ALL IN"),
        ("Chloé", "Short: 85"),
    ]
    assert panel.png() != replace(panel, short_stacks=()).png()


def test_the_discard_has_one_instruction():
    play = next(play for play in states("super-razz", 2) if play.hand.phase is Phase.DISCARD)
    panel = panel_of(play, 0)
    assert panel.alt_text().count("Discard two") == 1 and not panel.notes
    assert panel.png() != replace(panel, discarding=False).png()


def test_a_badugi_two_cards_short_wants_the_missing_suits():
    outs = panel_scene(holding("razzdugi", "As2d", "Kc"), NAMES[:2], outs=True).outs
    assert set(map(label, outs.helps)) == {rank + suit for rank in "345678" for suit in "♣♥"}
