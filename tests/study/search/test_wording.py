import pytest

from bot.engine.games import GAMES
from bot.study.search import classifier, wording
from bot.study.search.wording import HAND, STAKES, START


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Who's ＵＰ?", ["whos", "up"]),
        ("86542 vs 8-7-5-3-A", [HAND, "vs", HAND]),
        ("7♠ 5♦ 4♣ 3♦ 2♠", [HAND]),
        ("A23 or 2, 3, 7", [START, "or", START]),
        ("20/40", [STAKES]),
        ("a 2-7 low", ["a", "27", "low"]),
        ("2-7-8-9-K", [HAND]),
        ("1000 chips at", ["1000", "chips", "at"]),
    ],
)
def test_cards_and_stakes_become_placeholders(typed, words):
    assert wording.words_of(typed) == words


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("aces in Razz", ["razz"]),
        ("aces in deuce to seven", ["2-7-razz"]),
        ("27razz", ["2-7-razz"]),
        ("superrazz", ["super-razz"]),
        ("super 2 7 razz", ["super-2-7-razz"]),
        ("razz dugi vs 2/7", ["razzdugi", "2-7-razz"]),
        ("is A 2 7 good", []),
        ("i have 5 2 7", []),
        ("i have 270 chips", []),
    ],
)
def test_games_are_known_by_their_usual_names(typed, keys):
    assert classifier.read(wording.words_of(typed))[1] == [GAMES[key] for key in keys]


def test_forms_of_a_word_share_a_stem():
    assert len(set(wording.stems(["raise", "raises", "raising", "raised"]))) == 1


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("flsuh", "flush"),
        ("fush", "flush"),
        ("tornamnet", "tournament"),
        ("flash", "flash"),
        ("blush", "blush"),
    ],
)
def test_a_typo_is_corrected_and_another_word_is_not(typed, meant):
    assert wording.corrected(typed, ["flush", "tournament"]) == meant
