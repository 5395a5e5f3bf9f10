"""When the demo's page changes channel by itself."""

from bot.demo.following import LINGER_SECONDS, Follower

HOME, THREAD, OTHER = 1, 2, 3


def seated_in_a_thread():
    follower = Follower(HOME)
    assert follower.destination({HOME}, HOME, 0) is None
    assert follower.destination({HOME, THREAD}, HOME, 0) == THREAD
    return follower


def test_a_visitor_who_goes_back_is_not_fetched_again():
    assert seated_in_a_thread().destination({HOME, THREAD}, HOME, 1) is None


def test_it_goes_home_a_moment_after_the_seat_is_gone():
    follower = seated_in_a_thread()
    assert follower.destination({HOME}, THREAD, 10) is None
    assert follower.destination({HOME}, THREAD, 10 + LINGER_SECONDS) == HOME
    assert follower.destination({HOME}, THREAD, 100) is None


def test_a_move_between_tables_goes_to_the_new_one_and_stays():
    follower = seated_in_a_thread()
    assert follower.destination({OTHER}, THREAD, 10) == OTHER
    assert follower.destination({OTHER}, OTHER, 100) is None


def test_playing_again_in_the_same_thread_stays_there():
    follower = seated_in_a_thread()
    assert follower.destination(set(), THREAD, 10) is None
    assert follower.destination({THREAD}, THREAD, 11) is None
    assert follower.destination({THREAD}, THREAD, 100) is None


def test_a_visitor_who_has_gone_elsewhere_is_left_there():
    follower = seated_in_a_thread()
    assert follower.destination(set(), THREAD, 10) is None
    assert follower.destination(set(), OTHER, 100) is None
