"""A finished play as a table would store it."""

from msgspec.structs import replace

from bot.engine.events import Awarded
from bot.storage.hands import HandRecord, Purse, SettledHand
from bot.study.phh import action_lines
from bot.study.recap.tally import tally_play
from tests.engine.plays import events


def finished(play, user_ids=None, **fields):
    """Hand 1 of server 1, among users 1, 2, ..., unless `fields` say otherwise."""
    setup = play.setup
    user_ids = tuple(user_ids or range(1, len(setup.stacks) + 1))
    awards = tuple(events(play, Awarded))
    record = HandRecord(setup.rules, setup.stacks, play.hand.stacks, action_lines(play), awards)
    names = tuple(f"User {user_id}" for user_id in user_ids)
    hand = SettledHand(1, 1, 1, 0.0, Purse.CASH, record, setup.shuffle, user_ids, names, tally_play(play))
    return replace(hand, **fields)
