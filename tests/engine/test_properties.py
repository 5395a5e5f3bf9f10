"""What holds in every hand, over seeded random plays with short stacks and every option."""

import random
from functools import cache

import msgspec
import pytest

from bot.engine import betting, dealer
from bot.engine.actions import Act, Decision, Move
from bot.engine.cards import DECK, codes, label
from bot.engine.dealer import Setup
from bot.engine.events import Awarded, CommunityDealt, Dealt, Reshuffled, Returned, Showed
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.pots import award_pots
from bot.engine.showdown import made_hands
from bot.engine.view import own_view, public_view
from bot.errors import IllegalAction
from tests.engine.plays import events, random_course

pytestmark = pytest.mark.parametrize("game_key", GAMES)


@cache
def courses(game_key):
    rng = random.Random(game_key)
    return [list(random_course(rng, game_key)) for _ in range(150)]


def endings(game_key):
    return [course[-1] for course in courses(game_key)]


def moments(game_key, hands=150):
    return [play for course in courses(game_key)[:hands] for play in course]


def test_the_sample_reaches_the_rare_cases(game_key):
    seen = [event for play in endings(game_key) for event in play.events]
    assert {Returned, Reshuffled if GAMES[game_key].is_super else CommunityDealt} <= set(map(type, seen))
    assert any(isinstance(event, Awarded) and event.pot > 2 for event in seen)


def test_every_hand_ends_with_its_chips_conserved(game_key):
    for play in moments(game_key):
        hand = play.hand
        assert min(hand.stacks) >= 0
        assert sum(hand.stacks) + (0 if hand.phase is Phase.OVER else hand.pot) == sum(play.setup.stacks)
    assert {play.hand.phase for play in endings(game_key)} == {Phase.OVER}


def test_nobody_wins_more_from_an_opponent_than_they_put_in(game_key):
    for play in endings(game_key):
        players = play.hand.players
        for index, player in enumerate(players):
            won = sum(award.amount for award in events(play, Awarded) if award.player == index)
            assert won <= (0 if player.folded else sum(min(player.total, other.total) for other in players))


def test_mucking_never_changes_who_is_paid(game_key):
    for play in endings(game_key):
        if len(play.hand.live) > 1:
            assert events(play, Awarded) == award_pots(play.hand, made_hands(play.hand, play.hand.live))


def test_every_card_is_in_exactly_one_place(game_key):
    for play in moments(game_key):
        hand, reshuffled = play.hand, bool(events(play, Reshuffled))
        held = [*play.stub, *hand.community]
        for player in hand.players:
            held += player.up
            if not reshuffled:
                held += player.down + player.discards
            elif not player.folded:
                held += player.down
        assert len(held) == len(set(held))
        assert reshuffled or len(held) == len(DECK)
        assert hand.deck_size == len(play.stub)


def test_the_offered_moves_are_exactly_the_legal_ones_and_only_players_with_chips_are_asked(game_key):
    for play in moments(game_key, hands=25):
        if play.hand.phase is Phase.BET:
            index, options = play.hand.waiting[0], betting.options(play.hand)
            assert play.hand.players[index].stack > 0
            for move in Move:
                if move in options:
                    assert dealer.decide(play, Act(index, move)).hand != play.hand
                else:
                    with pytest.raises(IllegalAction):
                        dealer.decide(play, Act(index, move))


def test_a_stored_hand_resumes_as_it_was(game_key):
    for course in courses(game_key):
        for play in (course[len(course) // 2], course[-1]):
            stored = msgspec.json.encode((play.setup, play.decisions))
            assert dealer.resume(*msgspec.json.decode(stored, type=tuple[Setup, list[Decision]])) == play


def cards_in(view):
    seen = {*view.community, *(card for player in view.players for card in player.board + player.shown)}
    for event in view.events:
        match event:
            case Dealt(up=card) | CommunityDealt(card) if card is not None:
                seen.add(card)
            case Showed(cards=cards):
                seen.update(cards)
            case Awarded(made=made) if made:
                seen.update(made.cards)
    return seen


def test_a_view_never_holds_another_players_hidden_card(game_key):
    for play in moments(game_key, hands=60):
        hand = play.hand
        contested = hand.phase is Phase.OVER and len(hand.live) > 1
        public = {*hand.community}
        for player in hand.players:
            public.update(player.up)
            if contested and not player.folded and not player.mucked:
                public.update(player.down)
        view = public_view(hand, play.events)
        assert cards_in(view) == public
        for index, player in enumerate(hand.players):
            own = own_view(hand, view, index)
            assert {*own.cards, *own.discards} <= {*public, *player.down, *player.discards}


def test_printing_a_play_shows_no_card(game_key):
    play = endings(game_key)[0]
    printed = repr([play, play.setup, play.hand])
    for player in play.hand.players:
        assert not any(
            form in printed for form in (str(player.down), codes(player.down), label(player.down[0]))
        )
