from types import SimpleNamespace

from bot.sets.comparing import Ending, best_at, endings, ranked, split_the_room, streak
from bot.sets.marks import mark_for
from bot.storage.sets import Entry, Mark


def entry(user_id, *hands, finished=True):
    paths, nets = zip(*hands, strict=True)
    return Entry(1, user_id, "", 0, paths, nets, user_id if finished else None)


ROOM = [
    entry(1, ("3:fold", -5), ("3:call 3:01 4:fold", -25)),
    entry(2, ("3:fold", -5), ("3:call 3:01 4:call 5:bet", 90)),
    entry(3, ("3:fold", -5), ("3:raise 3:02 4:bet", 90)),
    entry(4, ("3:fold", -5), ("3:fold", -5)),
    entry(5, ("3:call 4:bet", 900), finished=False),
]


def test_equal_scores_share_a_rank_and_only_finishers_have_one():
    assert [(rank, each.user_id) for rank, each in ranked(ROOM)] == [(1, 2), (1, 3), (3, 4), (4, 1)]


def test_what_the_others_did_leaves_out_those_still_playing():
    assert endings(ROOM, 0) == [Ending(3, 4, -5, -5)]
    assert endings(ROOM, 1) == [Ending(3, 1, -5, -5), Ending(4, 1, -25, -25), Ending(None, 2, 90, 90)]
    assert [each.user_id for each in best_at(ROOM, 1)] == [2, 3]


def test_a_room_is_split_only_by_a_hand_that_ended_differently():
    assert [split_the_room(each) for each in (ROOM, ROOM[1:3], ROOM[:1], [])] == [1, None, None, None]


def test_a_missed_day_ends_a_streak():
    assert [streak({1, 2, 4, 5, 6}, last) for last in (2, 3, 6, 7)] == [2, 0, 3, 0]


def test_only_sure_mistakes_spoil_a_mark_and_small_ones_add_up():
    doubt, small = SimpleNamespace(loss=2, is_mistake=False), SimpleNamespace(loss=0.3, is_mistake=True)
    hands = [doubt], [doubt, small], [small, small]
    assert [mark_for(each) for each in hands] == [Mark.SOUND, Mark.SLIP, Mark.MISTAKE]
