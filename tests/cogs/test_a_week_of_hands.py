"""Twelve members in New York play from Monday to Sunday, in the week when the clocks go forward."""

import re
from collections import Counter
from datetime import date

from tests.cogs.challenging import CALL, FOLD, RAISE, challenge, message_of, play_set
from tests.cogs.daily_hands import (
    day_posts,
    local_now,
    open_in_new_york,
    play_today,
    seconds_until,
    wait_until,
)
from tests.harness import answer, ids_of, text_of
from tests.sets.players import FOLDING, play_out, pressing, start, stored

MONDAY = date(2026, 3, 2)
NAMES = ("Ann", "Bo", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lee")
WEDNESDAY, THURSDAY, FRIDAY, SATURDAY = range(2, 6)


def points_from(week):
    points = Counter()
    for scores in week:
        for name, score in scores.items():
            points[name] += 1 + sum(other < score for other in scores.values()) / len(scores)
    return {name: f"{total:.2f}" for name, total in points.items()}


def points_in(message):
    return dict(re.findall(r"` \**(\w+)\** · \*\*([\d.]+)\*\*", text_of(message)))


async def play_across_midnight(club, member):
    """Begins at 23:59, and finishes after a restart, through the buttons alone. Gives the score's message."""
    await wait_until(club, 23, 59)
    await start(club, member)
    await pressing(club, member, *FOLDING)
    await club.restart(down_for=120)
    assert "Here are" in await club.run(member, "daily")
    await pressing(club, member, "today")
    return (await play_out(club, member, FOLDING))[-1]


async def test_a_week_with_a_missed_day_a_clock_change_a_restart_at_midnight_a_tie_and_a_challenge(
    club, few_deals
):
    await open_in_new_york(club, (MONDAY - local_now(club).date()).days, home_channel=club.channel)
    members = [club.member(name) for name in NAMES]
    ann, bo, cy, *_ = members
    week = []
    for day in range(7):
        assert (local_now(club).weekday(), local_now(club).hour) == (day, 12)
        # Those who play alike tie.
        styles = {each: (CALL, RAISE)[day % 2] if each in members[1 : 3 + day] else FOLD for each in members}
        absent = {WEDNESDAY: [bo], THURSDAY: [ann]}.get(day, [])
        entries = [await play_today(club, each, styles[each]) for each in members if each not in absent]
        if day == THURSDAY:
            finish = await play_across_midnight(club, ann)
            entries.append(await stored(club, ann, entries[0].set_id))
            assert "Streak: 4 days" in text_of(finish).replace("**", "")
            assert "I will DM you" in text_of(answer(await club.press(ann, finish, "remind")))
        if day == FRIDAY:
            await challenge(club, ann, cy)
            match = int(ids_of(club.public()[-1], "set")[0].removeprefix("set:"))
            rivals = [await play_set(club, ann, FOLD, match), await play_set(club, cy, CALL, match)]
            winner = max(rivals, key=lambda entry: entry.score)
            assert message_of(club, match).content.startswith(f"**{winner.name}** wins")
        scores = {entry.name: entry.score for entry in entries}
        week.append(scores)

        closes_in = seconds_until(club, 3, days=day != THURSDAY)
        if day == SATURDAY:
            assert round(closes_in / 3600) == 14
        await club.wait(closes_in - 1)
        assert len(day_posts(club)) == day
        await club.wait(60)
        *earlier, post = day_posts(club)
        best = [name for name, score in scores.items() if score == max(scores.values())]
        assert len(earlier) == day and ("tied for first" in post.content) == (len(best) > 1)
        assert re.findall(r"1st: (\w+), \S+ chips", text_of(post)) == best[:3]
        assert ("Also 1st" in text_of(post)) == (len(best) > 3)
        assert f"{len(scores)} finished" in text_of(post) and not post.raw_mentions
        assert (f"streak of {day + 1} days" in text_of(post)) == (day > 0)
        await wait_until(club, 12)

    assert any("tied for first" in each.content for each in day_posts(club))
    assert club.dms(ann) == []
    await wait_until(club, 20, 1)
    (reminder,) = club.dms(ann)
    assert "7-day streak" in reminder.content

    expected = points_from(week)
    standings = answer(await club.press(bo, post, "dayboard"))
    assert "Week of 2 March" in standings.content and f"of 12, with **{expected['Bo']}**" in text_of(
        standings
    )
    top_ten = sorted(expected.items(), key=lambda pair: (-float(pair[1]), pair[0]))[:10]
    assert list(points_in(standings).items()) == top_ten
    await club.pick(bo, standings, "This month")
    assert "March 2026" in club.panel(bo).content and points_in(club.panel(bo)) == dict(top_ten)
    await club.run(bo, "leaderboard")
    assert "Nobody has finished yet" in text_of(answer(await club.press(bo, club.panel(bo), "dayboard")))

    wins = sum(scores.get("Bo") == max(scores.values()) for scores in week)
    record = await club.run(ann, "stats", player=bo.user)
    assert f"**6 days** finished · **{wins}** won" in record and "**4 days** (longest 4)" in record
    assert "**7 days** (longest 7)" in await club.run(ann, "stats")
    assert await club.wallet(bo) == 10_000
