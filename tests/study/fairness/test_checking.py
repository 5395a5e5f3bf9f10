from itertools import combinations

import pytest
from msgspec.structs import replace

from bot.engine.cards import DECK, UNKNOWN, codes
from bot.engine.events import Reshuffled
from bot.engine.games import GAMES
from bot.engine.view import public_view
from bot.errors import Refusal
from bot.study import fairness
from bot.study.fairness import commitment
from bot.study.fairness.proof import Opening
from tests.engine.plays import events
from tests.study.fairness.deals import dealt, full_table, proof_of


def cards_seen(play, player):
    """From the table's own view, which proofs do not use."""
    view = public_view(play.hand, play.events)
    seen = {*view.community, *(card for each in view.players for card in each.board + each.shown)}
    if player is not None:
        seen |= {*play.hand.players[player].down, *play.hand.players[player].discards}
    return {codes([card]) for card in seen}


def check_for_everyone(play):
    for player in (None, *range(len(play.setup.stacks))):
        proof = fairness.loads(fairness.dumps(proof_of(play, player)).encode())
        order = fairness.check(proof, fairness.fingerprint(play.setup.shuffle))
        assert {opening.card for opening in proof.openings} == cards_seen(play, player)
        assert {codes([draw.card]) for draw in order.draws} - {"??"} == cards_seen(play, player)
    return order


def reopened(proof, shuffle, positions):
    """What a host who knows every salt can do: open any positions, with hashes that are all true."""
    cards, salts = shuffle.deck + shuffle.second_deck, commitment.salts(shuffle)
    openings = [Opening(at, codes([cards[at]]), commitment.spell(salts[at])) for at in sorted(positions)]
    sealed = map(commitment.spell, commitment.seal(commitment.leaves(shuffle), positions))
    return replace(
        proof, fingerprint=fairness.fingerprint(shuffle), openings=tuple(openings), sealed=tuple(sealed)
    )


def positions_in(proof):
    return {opening.position for opening in proof.openings}


def refused(proof, reason=None):
    with pytest.raises(Refusal, match=reason):
        fairness.check(proof)


@pytest.mark.parametrize("game", GAMES)
def test_every_viewers_proof_holds_and_opens_just_what_they_saw(game):
    for seed in range(12):
        check_for_everyone(dealt(seed, game, fold_weight=[0, 0.05, 0.3, 1][seed % 4]))


def test_the_community_card_is_a_burn_come_round():
    play = full_table(1, "razz")
    last = check_for_everyone(play).draws[-1]
    assert (last.player, last.card) == (None, play.hand.community[0])
    assert last.place == 24  # fourth street's burn, since the deck's last card is burned before it


def test_burns_come_round_to_players():
    draws = check_for_everyone(dealt(1, "razz", 0, stacks=[10_000] * 7)).draws
    assert [draw.place for draw in draws if draw.street == 7] == [46, 47, 48, 49, 50, 51, 21]


@pytest.mark.parametrize("game", ["super-razz", "super-2-7-razz"])
def test_reshuffles_on_either_street(game):
    streets = set()
    for seed in range(8):
        play = dealt(seed, game, fold_weight=0.1 * (seed // 4), stacks=[10_000] * (6 + seed % 2))
        check_for_everyone(play)
        streets |= {event.street for event in events(play, Reshuffled)}
    assert streets == {6, 7}


def test_a_redealt_card_does_not_tell_who_had_held_it():
    play = full_table(1, "super-razz")
    thrown = [{play.setup.shuffle.deck.index(card) for card in each.discards} for each in play.hand.players]
    for player in (None, *range(7)):
        positions = positions_in(proof_of(play, player))
        assert max(positions) >= 52
        assert positions & set().union(*thrown) == (set() if player is None else thrown[player])


@pytest.mark.parametrize("game", ["razzdugi", "super-razz"])
def test_the_file_has_nothing_of_a_sealed_position(game):
    play = full_table(3, game, fold_weight=0.3)
    shuffle, proof = play.setup.shuffle, proof_of(play, 0)
    text = fairness.dumps(proof)
    unseen = {codes([card]) for card in DECK} - cards_seen(play, 0)
    assert unseen
    assert not [card for card in unseen if f'"{card}"' in text or card in " ".join(proof.actions)]
    published = {at for at, salt in enumerate(commitment.salts(shuffle)) if commitment.spell(salt) in text}
    assert published == positions_in(proof)
    assert commitment.spell(shuffle.salt)[:16] not in text
    assert shuffle.salt.hex()[:16] not in text


def test_a_hand_without_a_salt_has_no_proof():
    with pytest.raises(Refusal, match="without a fingerprint"):
        proof_of(dealt(1, "razz", change=lambda shuffle: replace(shuffle, salt=b"")), 0)


@pytest.mark.parametrize("game", ["razz", "super-razz"])
def test_any_one_changed_card_is_caught(game):
    proof = proof_of(full_table(2, game), 0)
    other = next(codes([card]) for card in DECK if codes([card]) not in {o.card for o in proof.openings})
    for opening in proof.openings:
        openings = tuple(replace(o, card=other) if o.card == opening.card else o for o in proof.openings)
        actions = tuple(line.replace(opening.card, other) for line in proof.actions)
        refused(replace(proof, openings=openings))
        refused(replace(proof, actions=actions))
        refused(replace(proof, openings=openings, actions=actions))


def test_a_card_changed_throughout_is_caught_by_the_fingerprint():
    play = dealt(1, "razz", 0, stacks=[1000, 1000])
    deck = play.setup.shuffle.deck
    cheat = dealt(
        1, "razz", 0, lambda s: replace(s, deck=(deck[51], *deck[1:51], deck[0])), stacks=[1000, 1000]
    )
    honest = fairness.fingerprint(play.setup.shuffle)
    refused(replace(proof_of(cheat, 0), fingerprint=honest), "do not give the fingerprint")
    with pytest.raises(Refusal, match=f"not {honest}"):
        fairness.check(proof_of(cheat, 0), honest)


def test_any_two_swapped_openings_are_caught():
    proof = proof_of(dealt(1, "razz", 0, stacks=[1000, 1000]), 0)
    for first, second in combinations(range(len(proof.openings)), 2):
        openings = list(proof.openings)
        a, b = openings[first], openings[second]
        openings[first], openings[second] = replace(b, position=a.position), replace(a, position=b.position)
        refused(replace(proof, openings=tuple(openings)), "had to come from position")


def test_dealing_the_burn_is_caught_though_every_hash_is_true():
    play = dealt(1, "razz", 0, stacks=[1000, 1000])
    proof, deck = proof_of(play, 0), play.setup.shuffle.deck
    committed = replace(play.setup.shuffle, deck=(*deck[:6], deck[7], deck[6], *deck[8:]))
    refused(reopened(proof, committed, positions_in(proof) - {7} | {6}), "position 7, which is not opened")


def test_dealing_out_of_turn_is_caught():
    proof = proof_of(dealt(1, "razz"), None)
    first, second, *rest = proof.actions
    refused(replace(proof, actions=(second, first, *rest)), "p2 is dealt to ahead of p1")


def test_no_opening_can_be_missing_spare_or_repeated():
    play = full_table(1, "super-razz")
    proof, shuffle = proof_of(play, 0), play.setup.shuffle
    positions = positions_in(proof)
    fairness.check(reopened(proof, shuffle, positions))
    for position in range(104):
        refused(reopened(proof, shuffle, positions ^ {position}), "opened")
    refused(replace(proof, openings=(proof.openings[0], *proof.openings)), "no position twice")
    refused(replace(proof, sealed=proof.sealed[1:]), "sealed hashes")


def test_a_shown_card_needs_an_opening_and_so_do_ones_own():
    play = dealt(1, "razz", 0, stacks=[1, 1])
    proof = proof_of(play, None)
    hidden = replace(proof, actions=("d dh p1 ??" + proof.actions[0][10:], *proof.actions[1:]))
    refused(reopened(hidden, play.setup.shuffle, positions_in(proof) - {0}), "no line deals it")
    for viewer in ("p1", "p8"):
        folded = proof_of(dealt(1, "razz", 1e9, stacks=[1000] * 3), None)
        refused(replace(folded, seen_by=viewer), "leaves out cards")


def test_a_deck_with_a_card_in_it_twice_is_caught():
    play = full_table(1, "super-razz")
    proof, shuffle = proof_of(play, None), play.setup.shuffle
    second = list(shuffle.second_deck)
    second[51] = second[max(positions_in(proof)) - 52]
    doubled = replace(shuffle, second_deck=tuple(second))
    refused(reopened(proof, doubled, positions_in(proof) | {103}), "in one deck twice")


def test_an_illegal_course_is_caught():
    proof = proof_of(full_table(1, "razz"), 0)
    refused(replace(proof, actions=proof.actions[:9] + proof.actions[10:]), "breaks the rules at action 10")
    refused(replace(proof, actions=proof.actions[:20]), "ends before the hand does")


def test_redealt_cards_must_fit_the_second_deck():
    play = full_table(1, "super-razz")
    proof, shuffle = proof_of(play, None), play.setup.shuffle
    order = fairness.check(proof)
    seen = [draw for draw in order.draws if draw.redealt and draw.card != UNKNOWN]
    assert any(draw.place > index for index, draw in enumerate(seen)), "a burn must lie between two of them"

    def committed_at(places):
        second = [card for card in DECK if card not in [draw.card for draw in seen]]
        for place, draw in sorted(zip(places, seen, strict=True), key=lambda pair: pair[0]):
            second.insert(place, draw.card)
        positions = {at for at in positions_in(proof) if at < 52} | {52 + place for place in places}
        return reopened(proof, replace(shuffle, second_deck=tuple(second)), positions)

    tightest, slack = [draw.place for draw in seen], 52 - order.pile_size
    fairness.check(committed_at(tightest))
    fairness.check(committed_at([place + slack for place in tightest]))
    refused(committed_at([place + slack + 1 for place in tightest]), "does not allow")
    refused(committed_at([tightest[1], tightest[0], *tightest[2:]]), "does not allow")
    refused(committed_at(range(20, 20 + len(seen))), "does not allow")


def test_a_card_known_to_be_in_a_live_hand_cannot_be_redealt():
    play = full_table(1, "super-razz")
    proof, shuffle = proof_of(play, None), play.setup.shuffle
    seen = [draw for draw in fairness.check(proof).draws if draw.card != UNKNOWN]
    last, held = seen[-1], [draw.card for draw in seen if not draw.redealt]
    assert last.redealt
    for card in held:
        swap = {card: last.card, last.card: card}
        committed = replace(shuffle, second_deck=tuple(swap.get(each, each) for each in shuffle.second_deck))
        actions = tuple(line.replace(codes([last.card]), codes([card])) for line in proof.actions)
        refused(reopened(replace(proof, actions=actions), committed, positions_in(proof)), "dealt already")
