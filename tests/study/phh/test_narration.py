from bot.study.phh import History, action_lines, narrate
from tests.engine.plays import act, check_down, stacked_play


def story(play, names=()):
    return list(narrate(History(play.setup.rules, play.setup.stacks, action_lines(play), None, names)))


def test_a_short_hand():
    assert story(act(stacked_play("Ac2cKs", "Ad2d7h"), "bringin complete fold"), ("Ann", "Bo")) == [
        "Razz 20/40, ante 5, bring-in 10",
        "Third street (pot 10)",
        "  Ann  [A♣ 2♣] K♠",
        "  Bo   [A♦ 2♦] 7♥",
        "  Ann has the highest door card.",
        "  Ann brings in for 10.",
        "  Bo completes to 20.",
        "  Ann folds.",
        "  Bo takes back 10 that nobody matched.",
        "Result",
        "  Bo wins 30 uncalled.",
        "Stacks",
        "  Ann  1,000 →   985  (-15)",
        "  Bo   1,000 → 1,015  (+15)",
    ]


def test_halves_and_side_pots_are_named():
    hands = ["Ac2cKs 3c 4c 5c 6c", "Ad2h6s 7c Qd Jd Td", "9s9cTs 9d Th Js Qs"]
    told = story(check_down(stacked_play(*hands, game_key="razzdugi", stacks=[5, 100, 100])))
    assert "  p1 wins 8, the A-5 low half of the main pot, with 5-4 low (5♣ 4♣ 3♣ 2♣ A♣)." in told
    assert "  p2 wins 10, the badugi half of side pot 1, with 7-6 badugi (7♣ 6♠ 2♥ A♦)." in told


def test_names_cannot_command_the_terminal_and_twins_are_told_apart():
    told = story(act(stacked_play("Ac2cKs", "Ad2d7h"), "bringin fold"), ("\x1bAl\n", "Al"))
    assert "  Al p1 brings in for 10." in told
    assert "  Al p2 folds." in told
