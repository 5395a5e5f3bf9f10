import pytest

from bot.ui.pages.text import duration, plain


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Zoë O'Neil", "Zoë O'Neil"),
        ("a\n# b", "a \\# b"),
        ("||`x`||", "\\|\\|\\`x\\`\\|\\|"),
        ("https://x.y", "https\\://x.y"),
        ("1. a\\", "1\\. a\\\\"),
        ("\u202eabc", "abc"),
        ("<t:1:R>@here", "\\<t\\:1\\:R\\>@\u200bhere"),
    ],
)
def test_a_users_text_stays_text(typed, sent):
    assert plain(typed) == sent


def test_durations_use_the_largest_whole_unit():
    assert [duration(n) for n in (45, 60, 90, 7200)] == ["45 seconds", "1 minute", "90 seconds", "2 hours"]


def test_a_right_to_left_name_does_not_pull_in_the_number_after_it():
    assert plain("محمد") == "محمد\u200e" and plain("Zoë") == "Zoë"
