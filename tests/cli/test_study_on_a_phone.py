"""The pages that `pagination` judges the tallest do fit 390 by 640, as a browser lays them out."""

from random import Random

from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.storage.users import Preferences
from bot.study import fairness, rulebook
from bot.study.recap.retelling import retell
from bot.ui.pages.buttons import button, in_rows
from bot.ui.pages.history import share_buttons
from bot.ui.pages.member import SWITCHES, settings_page
from bot.ui.pages.pagination import spare_lines
from bot.ui.pages.proofs import proof_pages
from bot.ui.pages.replay import Replay, replay_pages
from bot.ui.pages.rules import Lookup, topic_pages
from bot.ui.pages.why import why_pages
from tests.cli.fitting import NAMES, overflows
from tests.engine.plays import random_play
from tests.storage.finished import finished


def rules_pages():
    book = rulebook.load()
    likely = tuple(book.topics[key] for key in ("best-five", "card-values"))
    for lookup in (
        Lookup(can_share=True),
        Lookup(GAMES["razzdugi"], None, False, True, "what wins here", likely),
    ):
        for topic in book.topics.values():
            yield from topic_pages(book, topic, lookup)


def hand_pages(game, players):
    rng = Random(18)
    while len((play := random_play(rng, game)).hand.players) != players or play.hand.street != 7:
        pass
    hand = finished(play, tuple(range(1, players + 1)), names=NAMES[:players])
    why, actions = in_rows([button(label, label) for label in ("Review", "Download", "Why?")], 2)[::-1]
    stops = retell(hand.history, 0)
    replay = Replay(hand.history, stops, ("step",), False, "Razz 20/40", why, actions, share_buttons(1, True))
    proof = fairness.prove(hand.history, replace(hand.shuffle, salt=bytes(32), second_deck=()), 0)
    replays = [page for at in range(len(stops)) for page in replay_pages(replay, at)]
    return (
        replays,
        why_pages(hand.history, 0, ("explain",)),
        proof_pages(hand, proof, fairness.check(proof), 0),
    )


async def test_the_tallest_pages_fit(club):
    pages = [settings_page(Preferences(), list(SWITCHES)), *sorted(rules_pages(), key=spare_lines)[:12]]
    for game, players in (("razz", 2), ("razzdugi", 8)):
        for kind in hand_pages(game, players):
            pages += sorted(kind, key=spare_lines)[:3]
    assert max(await overflows(club, pages)) <= 0
