import random
from collections import Counter

import pytest
from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study import rulebook
from bot.study.review.themes import Theme
from bot.study.search import classifier

BOOK = rulebook.load()
QUESTIONS = {
    "straights": ["do straights count", "do straigths count?", "does a flush matter", "flushes", "strait"],
    "acts-first": ["who goes first", "Who acts first on 5th street?", "who bets frist", "who's turn is it"],
    "aces": ["is ace low", "ACE", "are aces high in 2-7", "is the ace a low card"],
    "bring-in": ["bringin", "bring in", "brign-in", "who has to bring it in", "what does complete mean"],
    "rankings": ["what's the best hand", "rankigns", "what beats what", "is there a qualifier"],
    "pairs": ["what if I have a pair", "are pairs bad", "two pair vs trips"],
    "ties": ["what happens in a tie", "do suits matter", "we have the same hand"],
    "raises": ["how many times can you raise", "can i checkraise", "is there a cap"],
    "betting": ["how does betting work", "how much do I bet", "beting"],
    "all-in": ["allin", "all in", "what if I run out of chips"],
    "pots": ["side pots", "sidepot", "is there a rake"],
    "showdown": ["shodown", "who shows first", "must I show my hand"],
    "out-of-cards": ["what if the deck runs out", "we ran out of cards", "community cards"],
    "seventh-street": ["7th street", "the river", "is the last card up or down"],
    "third-street": ["3rd", "how many cards do you get"],
    "discard": ["how do I discard", "discard in super razz"],
    "badugi": ["what is a badugi", "badoogi"],
    "tournaments": ["tournament rules", "tournment"],
    "overview": ["how do I play", "what are the rules"],
    "razz": ["razz", "raz", "how do you play razz"],
    "2-7-razz": ["2-7 razz", "27razz", "deuce to seven razz"],
    "deuce-to-seven": ["2-7 low", "deuce to seven lowball"],
    "ace-to-five": ["A-5", "ace to five"],
    "razzdugi": ["razdugi", "rules of razzdugi"],
    "razzdeucey": ["razzduecy", "Razzdeucy"],
    "super-2-7-razz": ["super 2-7", "super 27 razz"],
    "term-door-card": ["what is a door card", "door"],
    "term-wheel": ["wheel", "whats the wheel", "bicycle"],
    "term-muck": ["what does muck mean"],
    "time-outs": ["i timed out", "how long is a turn"],
    "differences": ["whats the difference between razz and 2-7"],
    "options": ["how many people can play"],
    "other-games": ["how do I play stud hi-lo", "what is HORSE"],
    "colours": ["why are some cards green"],
    "verdicts": ["what does within the margin mean"],
    "term-uncalled": ["uncalled"],
    "term-short": ["Short", "what does short mean"],
    "low-cards": ["three to an 8", "what is a four-card hand"],
    "draw-or-made": ["is a draw ahead of a made hand"],
    "defending": ["how do I defend a steal"],
    "why-raise": ["why should I raise"],
    "tournament-play": ["tournament tactics"],
    "chips": ["is this real money", "how do I get more chips"],
}


@pytest.mark.parametrize(("key", "question"), [(key, q) for key, asked in QUESTIONS.items() for q in asked])
def test_plain_questions_find_their_topic(key, question):
    topic = BOOK.find(question).topic
    assert topic and topic.key == key


@pytest.mark.parametrize(
    "question", ["asdfgh", "pizza", "i like turtles", "???", "who is the president", "how", "@here **x**"]
)
def test_nonsense_finds_nothing(question):
    assert BOOK.find(question).topic is None


@pytest.mark.parametrize("retyped", ["{}", "{}??", "hey, {} lol", "Sorry, quick question: {}"])
@pytest.mark.parametrize(
    ("question", "key", "lead"),
    [
        ("what is a low in razz", "rankings", "`5-4-3-2-A` is the best hand"),
        ("do i have to use all 7 cards", "best-five", "**five** cards out of seven"),
        ("what are face cards worth", "card-values", "Face cards are high"),
        ("can we make a deal", "deals", "if everyone agrees"),
        ("why did i have to put chips in when i had a king", "bring-in", "**highest** face-up card"),
        ("why was i folded", "folded", "your time runs out"),
        ("is this like texas holdem", "holdem", "Unlike Texas Hold'em"),
        ("how long do i have to decide", "time-outs", "45 seconds"),
    ],
)
def test_a_beginners_question_is_answered_in_the_lead(question, key, lead, retyped):
    answer = BOOK.find(retyped.format(question))
    assert answer.topic and answer.topic.key == key
    assert lead in answer.topic.answer_for(answer.game)


def test_a_game_that_is_named_overrides_the_tables():
    table = GAMES["2-7-razz"]
    assert BOOK.find("do straights count in razzdeucey", table).game == GAMES["razzdeucey"]
    assert BOOK.find("do straights count", table).game == table
    assert BOOK.find("do straights count").game is None
    assert BOOK.find("do straights count in razz or in razzdeucey", table).game is None


def test_a_firm_match_leads_its_runners_up_and_an_off_topic_question_has_none():
    for question in ("aces", "would an ace be low for me"):
        answer = BOOK.find(question)
        assert answer.likely[0] == answer.topic == BOOK.topics["aces"]
        assert len({topic.key for topic in answer.likely}) == 3
    assert BOOK.find("what is the best way to bake bread").likely == ()


def test_a_weak_match_offers_three_topics_and_no_answer():
    doubtful = rulebook.Rulebook(BOOK.chapters, {}, replace(classifier.trained(), firm=99))
    answer = doubtful.find("would an ace be low for me")
    assert answer.topic is None and len(answer.likely) == 3 and answer.likely[0].key == "aces"


def test_a_topic_that_the_search_was_not_trained_on_is_found_by_its_names():
    topic = rulebook.Topic("snacks", "Snacks", "Bring some.", ("food at the table",))
    book = rulebook.Rulebook({"House": [topic]}, {"Kitty": "A fund for snacks."})
    assert book.find("can i have food at the table?").topic == topic
    assert book.find("what is a kitty").topic.key == "term-kitty"
    assert book.find("do straights count").topic is None
    assert book.find("do kittyhawks count").topic is None


def test_every_topic_is_found_by_its_key_its_title_and_its_ways_of_asking():
    lost = [
        (phrase, found and found.key)
        for topic in BOOK.topics.values()
        for phrase in (topic.key, topic.title, *topic.asks)
        if (found := BOOK.find(phrase).topic) != topic
    ]
    assert lost == []


@pytest.mark.parametrize("game", [None, *GAMES.values()], ids=["any", *GAMES])
def test_every_lead_is_one_short_sentence(game):
    for topic in BOOK.topics.values():
        lead = topic.answer_for(game)
        assert lead.endswith(".") and ". " not in lead and len(lead) <= 160, topic.key


def test_every_game_and_cross_reference_has_a_topic():
    assert {*GAMES, *(key for topic in BOOK.topics.values() for key in topic.see)} <= set(BOOK.topics)


@pytest.mark.parametrize(("typed", "key"), [("", "overview"), ("bri", "bring-in"), ("do stra", "straights")])
def test_suggestions_follow_the_typing(typed, key):
    assert BOOK.suggest(typed)[0].key == key


@pytest.mark.parametrize(
    ("question", "offers"),
    [
        ("does 8654 beat 8753", (False, True)),
        ("does 86542 beat 8753A", (True, True)),
        ("does 86542KK beat 8753AQQ", (True, False)),
    ],
)
def test_hands_are_compared_once_they_are_made_and_have_odds_while_cards_are_to_come(question, offers):
    spot = BOOK.find(question).spot
    assert (spot.can_compare, spot.has_cards_to_come) == offers


def test_a_long_question_is_refused():
    with pytest.raises(Refusal, match="too long"):
        BOOK.find("a" * (rulebook.MAX_QUESTION + 1))


def test_noise_gets_no_page_or_three_real_ones_which_the_suggestions_include():
    rng, kinds = random.Random(2), Counter()
    pieces = [*"as 27-'_é♠\0", "razz", "super", " all in ", " who ", " pot "]
    for _ in range(200):
        noise = "".join(rng.choices(pieces, k=rng.randrange(10)))
        answer, suggested = BOOK.find(noise), BOOK.suggest(noise)
        keys = {topic.key for topic in answer.likely}
        assert len(keys) == len(answer.likely) and len(keys) in (0, 3), noise
        assert all(BOOK.topics[topic.key] == topic for topic in (*answer.likely, *suggested)), noise
        if answer.likely:
            assert answer.topic in (None, answer.likely[0]) and answer.likely[0] in suggested, noise
        else:
            assert answer.topic is None, noise
        kinds["firm" if answer.topic else "weak" if answer.likely else "nothing"] += 1
    assert min(kinds[kind] for kind in ("firm", "weak", "nothing")) >= 10, kinds


def test_noise_around_a_question_does_not_change_its_page():
    rng = random.Random(3)
    for key, (question, *_) in QUESTIONS.items():
        before, after = ("".join(rng.choices("?!*_~♠🃏\0 ", k=rng.randrange(1, 8))) for _ in range(2))
        assert BOOK.find(f"{before} {question} {after}").topic == BOOK.topics[key], (before, question, after)


def test_each_theme_of_the_drills_has_one_page():
    assert sorted(topic.drill for topic in BOOK.topics.values() if topic.drill) == sorted(Theme)
