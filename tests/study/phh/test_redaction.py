from random import Random

import pytest

from bot.engine.cards import UNKNOWN, from_codes
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.view import public_view
from bot.study.phh import History, action_lines, as_seen_by, dumps, final_hand, loads
from bot.study.recap.retelling import retell
from tests.engine.plays import random_play


def history_of(play):
    return History(play.setup.rules, play.setup.stacks, action_lines(play), play.hand.stacks)


def cards_in(history):
    with_cards = [
        words[-1] for words in map(str.split, history.actions) if words[1] in ("dh", "db", "sd", "sm")
    ]
    return {card for text in with_cards if text != "sm" for card in from_codes(text)} - {UNKNOWN}


@pytest.mark.parametrize("game", GAMES)
def test_a_download_holds_just_what_its_owner_saw_and_still_replays(game):
    rng = Random(game)
    for _ in range(60):
        play = random_play(rng, game)
        view = public_view(play.hand, play.events)
        public = {card for each in view.players for card in each.board + each.shown} | set(view.community)
        for viewer in (None, rng.randrange(len(view.players))):
            own = (
                () if viewer is None else play.hand.players[viewer].down + play.hand.players[viewer].discards
            )
            (entry,) = loads(dumps(as_seen_by(history_of(play), viewer), 1))
            assert cards_in(entry.history) == public | set(own)
            assert final_hand(entry.history).stacks == play.hand.stacks


@pytest.mark.parametrize("game", GAMES)
def test_a_retelling_stops_once_on_each_street_and_leaves_nothing_out(game):
    rng = Random(game)
    for _ in range(40):
        play = random_play(rng, game)
        stops = retell(history_of(play), None)
        assert [stop.street for stop in stops] == [*range(3, play.hand.street + 1), play.hand.street]
        assert tuple(event for stop in stops for event in stop.events) == play.events
        assert stops[-1].view.phase is Phase.OVER
