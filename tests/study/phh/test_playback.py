import random
import re
from pathlib import Path

import pytest
import rtoml
from msgspec.structs import replace

from bot.engine.games import GAMES, Rules
from bot.study.phh import History, IllegalLine, action_lines, final_hand, narrate, read, steps
from tests.engine.plays import STAKES, random_play

ROOT = Path(__file__).parents[3]
WSOP = ROOT.parent / "shared" / "hands" / "wsop-2023"

THIRD = "d dh p1 Ac2cKs, d dh p2 Ad2dKh, p1 pb, p2 cc"
STREETS = [("3c", "7d"), ("4c", "8d"), ("5c", "9d"), ("6c", "Td")]
CHECKED = ", ".join(f"d dh p1 {one}, d dh p2 {two}, p1 cc, p2 cc" for one, two in STREETS)
RUN_OUT = CHECKED.replace(", p1 cc, p2 cc", "")
SHOW_1, SHOW_2 = "p1 sm Ac2cKs3c4c5c6c", "p2 sm Ad2dKh7d8d9dTd"
UNSEEN = f"{THIRD}, {CHECKED}".replace("Ad2d", "????").replace("Td", "??")


def record(lines, stacks=(100, 100), game_key="razz"):
    return History(Rules(game_key, STAKES), stacks, tuple(lines.split(", ")))


def fault(history):
    with pytest.raises(IllegalLine) as caught:
        final_hand(history)
    return caught.value


def test_the_legal_hands_reach_their_recorded_stacks():
    histories = [entry.history for entry in read(ROOT / "tests/hands/legal.phhs")]
    assert len(histories) == 360
    assert [final_hand(history).stacks for history in histories] == [h.finishing_stacks for h in histories]


def test_the_illegal_hands_stop_at_their_illegal_action():
    path = ROOT / "tests/hands/illegal.phhs"
    expected = [table["_illegal_at"] for table in rtoml.loads(path.read_text()).values()]
    assert len(expected) == 72
    assert [fault(entry.history).at for entry in read(path)] == expected


@pytest.mark.skipif(
    not WSOP.is_dir(), reason="the WSOP 2023 hands belong to others and are kept outside the project"
)
def test_the_wsop_hands_reach_their_recorded_stacks():
    histories = [entry.history for path in WSOP.glob("*.phh") for entry in read(path)]
    assert len(histories) == 6
    assert [final_hand(history).stacks for history in histories] == [h.finishing_stacks for h in histories]


@pytest.mark.parametrize(
    "ending",
    [
        f"{SHOW_1}, {SHOW_2}",
        f"{SHOW_2}, {SHOW_1}",
        f"p2 sm, {SHOW_1}",
        "p1 sm -, p2 sm -",
        "p1 sm 6c5c4c3cKs2cAc",
        f"{SHOW_1}, {SHOW_1}, {SHOW_2}, {SHOW_2}",
        "p2 sm",
        "# nobody wrote down the showdown",
        f"{SHOW_1} # the wheel, , p2 sm#beaten",
    ],
)
def test_ways_to_record_a_showdown(ending):
    assert final_hand(record(f"{THIRD}, {CHECKED}, {ending}")).stacks == (115, 85)


def test_there_is_a_step_for_each_line_and_each_omitted_show():
    history = record(f"# a comment, {THIRD}, {CHECKED}")
    assert len(list(steps(history))) == len(history.actions) + 2


@pytest.mark.parametrize("amount", ["20", "13", "20.0"])
def test_a_bet_may_be_whole_or_trimmed_and_all_in_hands_shown_early(amount):
    lines = (
        f"d dh p1 Ac2cKs, d dh p2 ????Kh, p1 cbr {amount}, p2 cc, p2 sm Ad2dKh, p1 sm -, {RUN_OUT}, {SHOW_2}"
    )
    assert final_hand(record(lines, stacks=(100, 18))).stacks == (118, 0)


@pytest.mark.parametrize(("ending", "stacks"), [("p2 sm", (115, 85)), ("p2 sm 2d3dKh7d8d9d4d", (115, 85))])
def test_unknown_cards_may_be_mucked_or_shown(ending, stacks):
    assert final_hand(record(f"{UNSEEN}, {ending}")).stacks == stacks


def test_an_unknown_hand_left_unshown_counts_as_mucked_only_if_the_result_is_recorded():
    history = record(UNSEEN)
    assert "without p2 showing or mucking" in str(fault(history))
    assert final_hand(replace(history, finishing_stacks=(115, 85))).stacks == (115, 85)


def test_an_unknown_hand_wins_if_the_others_muck():
    assert final_hand(record(f"{UNSEEN}, p1 sm")).stacks == (85, 115)


def all_in_with_unknown_last_cards(stacks):
    lines = (
        "d dh p1 Ac2cKs, d dh p2 Ad2dKh, p1 cbr 20, p2 cc, d dh p1 3h, d dh p2 7d, d dh p1 4c, d dh p2 8d, "
        "d dh p1 5c, d dh p2 9d, d dh p1 ??, d dh p2 ??"
    )
    return replace(record(lines, stacks=(25, 25)), finishing_stacks=stacks)


def test_the_recorded_stacks_name_a_winner_whose_last_card_is_unknown():
    history = all_in_with_unknown_last_cards((50, 0))
    assert final_hand(history).stacks == (50, 0)
    story = "\n".join(narrate(history))
    assert "p1 mucks" not in story and "p1 wins 50" in story and "5-4 low (5♣ 4♣ 3♥ 2♣ A♣) or better" in story


@pytest.mark.parametrize("stacks", [(0, 50), (25, 25), (40, 10), (50, 1)])
def test_stacks_that_no_unknown_card_could_give_are_refused(stacks):
    assert "No cards would give" in str(fault(all_in_with_unknown_last_cards(stacks)))


@pytest.mark.parametrize("game_key", GAMES)
def test_the_recorded_stacks_settle_any_showdown_with_unknown_cards(game_key):
    rng, settled = random.Random(game_key), 0
    for _ in range(15):
        play = random_play(rng, game_key, fold_weight=0.05)
        lines = [re.sub(r"sd \w+", "sd ????", line) for line in action_lines(play) if " sm" not in line]
        for who in range(1, len(play.setup.stacks) + 1):
            dealt = [at for at, line in enumerate(lines) if line.startswith(f"d dh p{who}")]
            if len(dealt) == 5 and rng.random() < 0.6:
                lines[dealt[4]] = f"d dh p{who} ??"
            if play.setup.rules.game.is_super or rng.random() < 0.4:
                lines[dealt[0]] = (
                    f"d dh p{who} {'??' * play.setup.rules.game.down_cards}{lines[dealt[0]][-2:]}"
                )
        history = History(play.setup.rules, play.setup.stacks, tuple(lines), play.hand.stacks)
        settled += "without showing every card" in "".join(narrate(history))
        assert final_hand(history).stacks == play.hand.stacks
    assert settled > 3


@pytest.mark.parametrize("down", ["Ad2dQsQh", "????????", "Qs??Ad??"])
@pytest.mark.parametrize("discards", ["QsQh", "????", "??Qs"])
@pytest.mark.parametrize("ending", [SHOW_2, "p2 sm"])
def test_down_cards_and_discards_may_each_be_unknown(down, discards, ending):
    third = f"d dh p1 JsJhAc2cKs, d dh p2 {down}Kh, p1 pb, p2 cc, p2 sd {discards}, p1 sd JhJs"
    assert final_hand(record(f"{third}, {CHECKED}, {ending}", game_key="super-razz")).stacks == (115, 85)


def test_an_unknown_discard_cannot_turn_into_cards_never_dealt():
    third = "d dh p1 JsJhAc2cKs, d dh p2 Ad3dQsQhKh, p1 pb, p2 cc, p2 sd ????, p1 sd JhJs"
    history = record(f"{third}, {CHECKED}, {SHOW_2}", game_key="super-razz")
    assert fault(history).at == len(history.actions)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("d dh p1 Ac2cKs, d dh p2 Ac2dKh", "A♣ has been dealt already"),
        ("d dh p1 Ac2c??", "up-card cannot be unknown"),
        ("d dh p1 Ac2c1s", "'1s' is not a card"),
        ("d dh p3 Ac2cKs", "no such player"),
        ("d dh p1 Ac2cKs, p1 cbr 20", "Cards are due"),
        ("d dh p1 Ac2cKs, d dh p2 Ad2dKh, p2 cbr 20", "not your turn. (Third street, p1 to act.)"),
        ("d dh p1 Ac2cKs, d dh p2 Ad2dKh, p1 cbr 19", "only amount allowed here is 20"),
        ("d dh p1 Ac2cKs, d dh p2 Ad2dKh, p1 cbr 20.5", "whole number"),
        (f"{THIRD}, p1 dances", "not a PHH action"),
        (f"{THIRD}, p1 sd Ac2c", "Only the Super games"),
        (f"{THIRD}, d db 9s", "only when the deck cannot cover"),
        (f"{THIRD}, p1 sm Ac2cKs", "until the betting is over"),
        (f"{THIRD}, {CHECKED}, p1 sm", "always shown"),
        (f"{THIRD}, {CHECKED}, p1 sm As2cKs3c4c5c6c", "not the cards"),
        (f"{THIRD}, {CHECKED}, p2 sm, p2 sm -", "mucked hand cannot be shown"),
        (f"{THIRD}, {CHECKED}, p2 sm, p1 sm -, p1 cc", "hand is over"),
        (f"{UNSEEN}, p2 sm Ac2dKh7d8d9dTd", "dealt already"),
        (f"{UNSEEN}, p2 sm -", "shown whole"),
    ],
)
def test_the_last_line_is_illegal(lines, reason):
    error = fault(record(lines))
    assert reason in str(error)
    assert error.at == len(record(lines).actions)


def test_a_record_that_stops_early_says_what_was_due():
    error = fault(record(THIRD))
    assert (error.at, str(error)) == (
        5,
        "The record ends before the hand does. (Fourth street, p1, p2 to be dealt.)",
    )


def damage(rng, lines):
    at = rng.randrange(len(lines))
    *head, last = lines[at].split()
    cut = 2 * rng.randrange(len(last) // 2 + 1)
    unseen = " ".join([*head, last[:cut] + "??" + last[cut + 2 :]])
    changes = [
        [],
        [rng.choice(lines)],
        [lines[at]] * 2,
        [" ".join(head)],
        [f"{head[0]} sm -"],
        [unseen],
        [unseen],
    ]
    return lines[:at] + rng.choice(changes) + lines[at + 1 :]


@pytest.mark.parametrize("game_key", GAMES)
def test_a_damaged_record_is_told_to_a_sound_end_or_refused(game_key):
    rng, outcomes = random.Random(game_key), set()
    for _ in range(30):
        play = random_play(rng, game_key)
        for _ in range(10):
            lines = damage(rng, list(action_lines(play)))
            history = History(
                play.setup.rules, play.setup.stacks, tuple(lines), rng.choice([None, play.hand.stacks])
            )
            try:
                assert "Stacks" in narrate(history)
                assert sum(final_hand(history).stacks) == sum(play.setup.stacks)
                outcomes.add("told")
            except IllegalLine as error:
                assert 1 <= error.at <= len(lines) + 1
                outcomes.add("refused")
    assert outcomes == {"told", "refused"}


@pytest.mark.parametrize("game_key", ["super-razz", "super-2-7-razz"])
@pytest.mark.parametrize("last_card_seen", [True, False])
def test_unknown_discards_may_come_back_in_a_reshuffle(game_key, last_card_seen):
    rng = random.Random(game_key)
    for _ in range(25):
        play = random_play(rng, game_key, seats=7, fold_weight=0)
        lines = [re.sub(r"sd \w+", "sd ????", line) for line in action_lines(play)]
        if not last_card_seen:
            for at in [at for at, line in enumerate(lines) if line.startswith("d dh")][-7:]:
                lines[at] = lines[at][:-2] + "??"
        assert (
            final_hand(History(play.setup.rules, play.setup.stacks, tuple(lines))).stacks == play.hand.stacks
        )
