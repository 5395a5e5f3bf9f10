import pytest
from msgspec.structs import replace

from bot.engine.cards import label, labels
from bot.engine.events import Awarded
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.ranking import best_hands
from bot.render.rows import Win
from bot.render.table import scene
from tests.render.hands import scene_of, states, view_of


@pytest.mark.parametrize("game", GAMES)
def test_betting_changes_nothing_so_a_hand_is_one_scene_a_street_and_the_result(game):
    scenes = {scene_of(play) for play in states(game, 4)}
    assert len(scenes) == 6


@pytest.mark.parametrize("stacks", [(1000,) * 3, (8, 8, 1000)])
def test_discards_leave_the_picture_together(stacks):
    plays = states("super-razz", 3, stacks=stacks)
    discarding = [play for play in plays if play.hand.phase is Phase.DISCARD]
    assert len(discarding) == 3
    (during,) = {scene_of(play) for play in discarding}
    assert {row.down for row in during.rows} == {(None,) * 4}
    assert {len(row.down) for row in scene_of(plays[-1]).rows if row.down} == {2}


def test_shown_cards_keep_their_places():
    play = states("razz", 3, show=True)[-1]
    for row, player in zip(scene_of(play).rows, play.hand.players, strict=True):
        assert (row.down, row.board, row.seventh) == (player.down[:2], player.up, player.down[2:])
        assert row.out == ("" if row.wins else "Beaten")


@pytest.mark.parametrize("seed", range(10))
def test_every_winning_hand_of_every_pot_is_marked_once(seed):
    play = states("razzdugi", 4, seed, stacks=(30, 60, 1000, 1000))[-1]
    awards = [event for event in play.events if isinstance(event, Awarded)]
    won = {(award.player, award.made.cards) for award in awards}
    main = {(award.player, award.made.cards) for award in awards if award.pot == 0}
    marked = [(index, win) for index, row in enumerate(scene_of(play).rows) for win in row.wins]
    assert sorted((index, win.cards) for index, win in marked) == sorted(won)
    assert {(index, win.cards) for index, win in marked if not win.side_pot} == main


def test_an_uncalled_winner_shows_nothing():
    play = states("razz", 3, folds=1)[-1]
    (winner,) = [row for row in scene_of(play).rows if not row.out]
    assert (winner.down, winner.wins) == ((None, None), (Win(chips=view_of(play).awards[0].amount),))


@pytest.mark.parametrize("game", GAMES)
def test_each_row_wins_the_chips_that_were_awarded(game):
    for seed in range(10):
        play = states(game, 4, seed, stacks=(30, 60, 1000, 1000))[-1]
        awards = view_of(play).awards
        won = [sum(award.amount for award in awards if award.player == seat) for seat in range(4)]
        assert [row.chips for row in scene_of(play).rows] == won


@pytest.mark.parametrize(
    ("game", "awards", "shares"),
    [
        ("razz", [(0, 0, 0)], [[""], []]),
        ("razz", [(0, 0, 0), (0, 1, 0)], [["tied"], ["tied"]]),
        ("razz", [(0, 0, 0), (1, 1, 0)], [["main pot"], ["side pot"]]),
        ("razz", [(0, 0, 0), (1, 0, 0), (2, 1, 0)], [["main and side pot"], ["side pot"]]),
        ("razzdugi", [(0, 0, 0), (0, 1, 1)], [["half"], ["half"]]),
        ("razzdugi", [(0, 0, 0), (0, 0, 1)], [["", ""], []]),
        ("razzdugi", [(0, 0, 0), (0, 1, 0), (0, 1, 1)], [["half, tied"], ["tied", ""]]),
    ],
)
def test_a_win_says_which_share_it_is(game, awards, shares):
    play = states(game, 2, show=True)[-1]
    made = [best_hands(GAMES[game], play.hand.cards_of(seat)) for seat in range(2)]
    events = tuple(Awarded(pot, seat, 10, made[seat][half]) for pot, seat, half in awards)
    rows = scene(replace(view_of(play), events=events), ["A", "B"]).rows
    assert [[win.share for win in row.wins] for row in rows] == shares


@pytest.mark.parametrize(
    ("game", "reminder"),
    [
        ("razz", "Razz. Lowest hand wins · aces low. Straights and flushes don't count."),
        ("super-2-7-razz", "Super 2-7 Razz. Lowest hand wins · aces high. Straights and flushes hurt."),
        (
            "razzdeucey",
            "Razzdeucey. Lowest hand and badugi split the pot. Aces high · straights, flushes hurt.",
        ),
    ],
)
def test_alt_text_gives_the_game_and_the_cards(game, reminder):
    play = states(game, 2)[0]
    first, second = (f"{labels(p.up)} up, {len(p.down)} down." for p in play.hand.players)
    assert scene_of(play, ["A\nda\u202e", ""]).alt_text() == f"{reminder} A da: {first} Player 2: {second}"


def test_alt_text_cuts_names_and_results_before_cards():
    full = scene_of(states("razzdeucey", 8, show=True)[-1], ["W" * 500] * 8)
    tied = (Win("two pair, queens and jacks"), Win("three-card 7-4-2", badugi=True))
    text = replace(full, rows=tuple(replace(row, out="", wins=tied) for row in full.rows)).alt_text()
    assert len(text) <= 1024
    assert text.count("WWW: ") == text.count("down, wins") == 8
    assert all(label(card) in text for row in full.rows for card in row.board + row.down + full.community)
