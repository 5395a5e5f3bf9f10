"""PokerStars' text. The sample's result is summed from its text, and the site's real hands check the format."""

from pathlib import Path
from random import Random

import pytest

from bot.engine.actions import Move
from bot.errors import Refusal
from bot.study.phh import final_hand, loads, read
from bot.study.phh.history import OtherGame
from bot.study.review.decisions import decisions
from tests.engine.plays import act, check_down, stacked_play
from tests.study.phh.stars import NOISE, SAMPLE, SITE_RULES, log_of, site_play

REAL = Path(__file__).parents[4] / "shared" / "hands" / "pokerstars"
SAMPLE_STACKS = (1915, 1780, 1015)


def only(text):
    (entry,) = loads(text)
    return entry


def test_the_sample_is_read_in_cents_before_rake():
    entry = only(SAMPLE)
    history, stakes = entry.history, entry.history.rules.stakes
    assert (stakes.ante, stakes.bring_in, stakes.small_bet, stakes.big_bet) == (5, 25, 50, 100)
    assert (entry.seats, entry.heroes, entry.in_tournament) == ((2, 5, 7), (0,), False)
    assert final_hand(history).stacks == SAMPLE_STACKS


@pytest.mark.skipif(not REAL.is_dir(), reason="these hands belong to others and are kept outside the project")
def test_real_hands_are_read():
    cash, mixed = (list(read(REAL / name)) for name in ("cash.txt", "mixed-tournament.txt"))
    assert [sum(final_hand(each.history).stacks) for each in cash] == [846, 642, 753, 818]
    assert isinstance(mixed[0].history, OtherGame) and mixed[1].in_tournament
    assert [final_hand(each.history).stacks[0] for each in mixed[1:]] == [1265, 1271, 1265]


@pytest.mark.parametrize("symbol", ["", "$", "€"])
def test_any_hand_comes_back_as_it_was_played(symbol):
    rng = Random(symbol)
    plays = [site_play(rng) for _ in range(150)]
    heroes = [rng.randrange(len(play.setup.stacks)) for play in plays]
    text = "".join(
        log_of(play, number, hero, symbol=symbol, rake=3 * bool(symbol), noise=lambda: rng.sample(NOISE, 1))
        for number, (play, hero) in enumerate(zip(plays, heroes, strict=True), start=1)
    )
    for entry, play, hero in zip(loads(text), plays, heroes, strict=True):
        assert not isinstance(entry.history, Refusal), (entry.history, log_of(play, 1, hero))
        hand = final_hand(entry.history)
        assert (hand.stacks, entry.heroes) == (play.hand.stacks, (hero,))
        assert hand.cards_of(hero) == play.hand.cards_of(hero)
    assert any(play.hand.community for play in plays) and any(play.hand.face_up for play in plays)


def test_a_line_that_is_lost_or_changed_never_changes_the_result_unnoticed():
    rng, refused = Random(2), 0
    for _ in range(400):
        play = site_play(rng, seats=3)
        lines = log_of(play, names=("Ann", "Bo", "Cy")).strip().split("\n")
        at = rng.randrange(5, len(lines))
        lines[at : at + 1] = rng.choice(
            [[], [lines[at]] * 2, [lines[at].replace("0", "5", 1).replace("Bo", "Cy")]]
        )
        history = next(loads("\n".join(lines))).history
        refused += isinstance(history, Refusal)
        assert isinstance(history, Refusal) or final_hand(history).stacks == play.hand.stacks
    assert refused > 200


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Brick: folds", "Brick: straddles $1", "line 16: This line is not one"),
        ("Brick: folds", "Brick: checks", "line 16: It costs 25"),
        (
            "Hero: raises $0.25 to $0.50",
            "Hero: raises $0.50 to $0.75",
            "line 14: The only amount allowed here is 50",
        ),
        ("Wheel: calls $0.50\n", "", "line 15: It is not your turn"),
        ("[Ad 2c 7h] [Js]", "[Ad 2c 7h] [Kd]", "line 18: K♦ has been dealt already"),
        ("[Ad 2c 7h] [Js]", "[Ad 3c 7h] [Js]", "line 18: Those are not the cards"),
        ("Wheel collected", "Hero collected", "line 1: It pays differently from our rules, by which seat 2"),
        ("Rake $0.10", "Rake $0.15", "line 1: Its bets, winnings and rake do not add up"),
        ("Total pot", "", "line 1: It is cut short"),
    ],
)
def test_a_bad_hand_is_named_with_its_line_and_the_rest_go_on(old, new, fault):
    assert old in SAMPLE
    bad, good = loads(SAMPLE.replace(old, new) + SAMPLE)
    assert str(bad.history).startswith(f"Hand #1001, {fault}") and final_hand(good.history)


def test_a_hand_that_has_lost_its_heading_is_not_passed_over_in_silence():
    good, bad = loads(SAMPLE + SAMPLE.partition("\n")[2])
    assert final_hand(good.history) and "does not begin" in str(bad.history)


def test_the_cap_holds_heads_up_and_a_fourth_raise_is_refused():
    hands = "Ac2c3c 4d 5d 6d 7d", "AdKcKd Qc Qd Qh Jc"
    capped = check_down(act(stacked_play(*hands, **SITE_RULES), "bringin complete raise raise raise"))
    facing_the_cap = decisions(only(log_of(capped)).history, 0)[2]
    assert list(facing_the_cap.own.public.options) == [Move.FOLD, Move.CALL]
    beyond = check_down(act(stacked_play(*hands), "bringin complete raise raise raise raise"))
    assert "capped" in str(only(log_of(beyond)).history)


def test_a_move_made_by_the_sites_clock_is_not_the_players():
    play = act(stacked_play("Ac2c3c", "AdKcKd", **SITE_RULES), "bringin fold")
    text = log_of(play, names=("Ann", "Bo"))
    assert len(decisions(only(text).history, 0)) == 1
    assert decisions(only(text.replace("Ann: folds", "Ann has timed out\nAnn: folds")).history, 0) == []


@pytest.mark.parametrize("flash", ["Bo: shows [Ad]", "Ann: shows [Ac 2c 3c]", "Bo: doesn't show hand"])
def test_cards_that_are_flashed_afterwards_change_nothing(flash):
    text = log_of(act(stacked_play("Ac2c3c", "AdKcKd", **SITE_RULES), "bringin fold"), names=("Ann", "Bo"))
    assert final_hand(only(text.replace("*** SUMMARY", f"{flash}\n*** SUMMARY")).history).stacks == (
        995,
        1005,
    )


def test_a_seat_that_was_dealt_no_cards_is_left_out():
    entry = only(
        SAMPLE.replace("Seat 5: Wheel (", "Seat 3: Idle ($9 in chips) is sitting out\nSeat 5: Wheel (")
    )
    assert entry.seats == (2, 5, 7)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: text.replace("Hero", "Héro").replace("$", "€").encode("cp1252"),
        lambda text: text.replace("\n", " \n\n").replace(" ", "\N{NO-BREAK SPACE}").encode(),
        lambda text: f"was this call bad? ```{text.strip()}``` thanks".encode(),
        lambda text: text.replace("***", "").encode(),
        lambda text: (
            f"Transcript for your last game\n*********** # 1 **************\n{text}\nGood luck".encode()
        ),
    ],
)
def test_a_log_is_read_however_it_was_saved_or_pasted(saved, tmp_path):
    (tmp_path / "log.txt").write_bytes(saved(SAMPLE))
    (entry,) = read(tmp_path / "log.txt")
    assert entry.history.actions == only(SAMPLE).history.actions


@pytest.mark.parametrize(
    "heading",
    [
        "Full Tilt Poker Game #1001: Table Vale - $0.50/$1 Ante $0.05 - Limit Razz",
        "#Game No : 1001\n***** Hand History for Game 1001 *****",
        "Mano n.º 1001 de PokerStars: Razz Limit",
    ],
)
def test_another_sites_log_is_named_as_unsupported(heading, tmp_path):
    (tmp_path / "log.txt").write_text(heading + "\n" + SAMPLE.partition("\n")[2], "utf-8")
    with pytest.raises(Refusal, match="unsupported"):
        read(tmp_path / "log.txt")
