"""Reviews, as a member meets them. Every mistake here is provable, so none depends on the expert's training."""

import pytest

from bot.storage import erasure, hands
from bot.study.review import judge
from bot.study.strategy import Strength
from bot.ui.pages.buttons import ButtonStyle
from tests.cogs.played_hands import fold
from tests.cogs.reviewing import hopeless_call, named, pressing
from tests.harness import answer, buttons_of, cards_in, ids_of, said, text_of

pytestmark = pytest.mark.usefixtures("few_deals")


async def test_a_review_opens_on_the_costliest_decision_and_steps_through_the_rest(club, monkeypatch):
    caller, _ = await hopeless_call(club)
    public = len(club.public())
    page = answer(await club.press(caller, club.hand_message(), "review:1"))
    assert page.ephemeral and club.picture(page)
    text = text_of(page)
    assert "Mistake: costs 40 chips" in text and "**Fold** was better" in text
    assert "Fold: 0 (best); Call 40: −40 (your choice)" in text and "decision 4 of 4" in text
    assert named("KcKdJc") <= cards_in([page]) and not named("Ac2c7d") & cards_in([page])
    assert "prizes" not in text and len(page.components) == 1
    assert "Their cards" not in buttons_of(await pressing(club, caller, "weighmore"))
    assert text_of(await pressing(club, caller, "weigh")) == text

    with monkeypatch.context() as patch:
        patch.setattr(judge, "judge", None)
        earlier = await pressing(club, caller, "weigh:1:2", "weigh:1:1")
    assert earlier.id == page.id and "decision 2 of 4" in text_of(earlier)
    assert not named("QhJc6d") & cards_in([earlier])

    await club.restart()
    assert text_of(await pressing(club, caller, "weigh:1:2", "weigh:1:3")) == text
    await club.press_id(caller, earlier, "weigh:1:3:1")
    assert text_of(club.panel(caller)) == text, "a person's cards are not shown, even if asked for"
    for forged in ("weigh:1:4:0", "retry:1:9:0", "guess:1:3:0:3"):
        assert "no such decision" in said(await club.press_id(caller, earlier, forged))
    assert len(club.public()) == public


async def test_the_margins_are_one_press_away(club):
    caller, _ = await hopeless_call(club)
    assert "±" not in said(await club.press(caller, club.hand_message(), "review:1"))
    text = text_of(await pressing(club, caller, "weighmore"))
    assert "**Against a passive caller**\nCall −40\N{NO-BREAK SPACE}±0" in text


async def test_the_run_names_the_habit_and_the_spot_can_be_tried_again(club):
    caller, _ = await hopeless_call(club)
    text = await club.run(caller, "review")
    assert "Your last hand" in text and "calling on seventh street when behind (once, 1.0 big bets)" in text
    assert "1. Called on seventh street (#1)" in text

    listing = club.panel(caller)
    listed = text_of(listing)
    for detour in ([], ["weighmore", "retry", "guess", "weigh"], ["weighmore", "weigh:1:3:0:1"]):
        explained = await pressing(club, caller, "weigh", *detour)
        back = await pressing(club, caller, buttons_of(explained)["Back"])
        assert (back.id, text_of(back)) == (listing.id, listed)

    question = await pressing(club, caller, "retry")
    assert list(buttons_of(question)) == ["I'd fold", "I'd call", "I'd raise"]
    assert {each.style for row in question.components for each in row.children} == {ButtonStyle.secondary}
    assert "best" not in text_of(question).lower()
    assert "Mistake: costs 40" in text_of(await pressing(club, caller, "guess:1:3:0:1"))
    assert "Mistake" not in text_of(
        await pressing(club, caller, "weigh", "weighmore", "retry", "guess:1:3:0:0")
    )

    fresh = await pressing(club, caller, "retry:1:3:1")
    cards = cards_in([fresh])
    assert "seventh street" in text_of(fresh) and cards != cards_in([question])
    assert cards_in([await pressing(club, caller, "guess:1:3:1:1")]) == cards
    assert "Your last hand" in text_of(await pressing(club, caller, "weigh", "weighmore", "leaks"))


async def test_only_a_finished_hand_of_ones_own_is_reviewed(club):
    await club.deal(2)
    first = club.actor()
    assert "still being played" in said(await club.press_id(first, club.hand_message(), "review:1"))
    assert "no finished hand" in await club.run(first, "review")
    await club.act("fold")
    onlooker = club.member("Onlooker")
    for custom_id in ("review:1", "weigh:1:0:1", "retry:1:0:0", "guess:1:0:0:0"):
        page = answer(await club.press_id(onlooker, club.hand_message(), custom_id))
        assert page.ephemeral and "You were not in hand #1" in text_of(page) and not cards_in([page])
    await club.press(onlooker, page, "expert")
    (table,) = [view.table for view in club.bot.tables.views() if view.table.is_seated(onlooker.id)]
    assert [seat.house for seat in table.seats] == [None, Strength.EXPERT]
    replay = answer(await first.slash(club.channel, "hand"))
    assert "decision 1 of 1" in said(await club.press(first, replay, "review:1"))


async def test_the_clocks_moves_are_not_the_players(club):
    await club.deal(2)
    present = club.actor()
    await club.act("complete")
    away, result = club.actor(), club.hand_message()
    while club.view().table.in_hand:
        await club.wait(2)
    assert "no decision of yours" in said(await club.press_id(away, result, "review:1"))
    assert "no finished hand with a decision" in await club.run(away, "review")
    assert "decision 1 of 1" in said(await club.press_id(present, result, "review:1"))


async def test_an_erased_members_verdicts_are_not_served_and_their_cards_stay_hidden(club):
    me, friend = club.member("Me"), club.member("Friend")
    await club.run(me, "table open", practice=True, house_players=1)
    for member in (me, friend):
        await club.run(member, "sit")
    club.stack_deck("Ac2c3c", "Ad2d3d", "Ah2h3h", then="Ks 4c 4d 4h")
    await club.wait(10)
    while (view := club.view()).table.in_hand:
        await (club.act("check", "call") if view.awaited and view.awaited[0] > 0 else club.wait(1.1))
    hand = await hands.load(club.bot.database.reader, club.guild.id, 1)
    down = {
        user_id: named(hand.record.actions[index].split()[3][:4])
        for index, user_id in enumerate(hand.user_ids)
    }
    theirs = answer(await club.press_id(friend, club.hand_message(), "weigh:1:0:0"))
    assert down[friend.id] <= cards_in([theirs]) and not down[-1] & cards_in([theirs])

    async with club.bot.database.transaction() as tx:
        await erasure.erase_some_hands(tx, friend.id, 1)
    assert "You were not in hand" in said(await club.press_id(friend, club.hand_message(), "weigh:1:0:0"))
    mine = answer(await club.press_id(me, club.hand_message(), "weigh:1:0:1"))
    assert down[-1] <= cards_in([mine]) and not down[friend.id] & cards_in([mine])


async def test_a_practice_review_shows_the_houses_cards_and_no_deal_pushes_it_away(club):
    me = club.member("Me")
    club.stack_deck("Ac2c8c", "4d5d7h")
    await club.run(me, "practice", opponents=1)
    await fold(club, me, club.channel)
    house = named(("Ac2c", "4d5d")[club.view().table.hand.index_of(-1)])
    opened = await pressing(club, me, "review:1")
    assert not house & cards_in([opened])
    more = await pressing(club, me, "weighmore")
    shown = text_of(await pressing(club, me, buttons_of(more)["Their cards"]))
    assert house <= cards_in([club.panel(me)])

    await club.wait(60)
    assert club.view().table.hand.id == 1
    reviews = [m for m in club.channel.history(viewer=me) if ids_of(m, "weigh")]
    assert [text_of(each) for each in reviews] == [shown] and club.panel(me).id == reviews[0].id

    await pressing(club, me, "weighmore", "cards")
    await club.tap(me, "next")
    club.shown_to(me)
    await club.tap(me, "strength")
    assert [seat.house for seat in club.view().table.seats] == [None, Strength.EXPERT]
    assert "✓ Expert" in buttons_of(club.panel(me)) and "Expert practice" in text_of(club.hand_message())
    assert "#1, decision" in text_of(await pressing(club, me, "review:0"))
    stranger = club.member("Stranger")
    assert "opener" in said(await club.press_id(stranger, club.hand_message(), "strength:1:casual"))


async def test_a_review_stays_behind_once_its_reader_asks_for_the_next_hand(club):
    me = club.member("Me")
    await club.run(me, "practice", opponents=1)
    await fold(club, me, club.channel)
    panel = club.panel(me)
    await club.press(me, panel, "review")
    await club.press(me, panel, "next")
    await club.wait(25)
    club.shown_to(me)


async def test_a_practice_tournament_is_reviewed_in_chips_not_prizes(club):
    ann = club.member("Ann")
    await club.press_in_help(ann, "tpractice")
    await club.wait(30)
    thread = next(t for t in club.channel.threads if club.view(t) and club.view(t).table.is_seated(ann.id))
    finished = await fold(club, ann, thread)
    assert "chips, not prizes" in said(await club.press(ann, finished, "review"))
