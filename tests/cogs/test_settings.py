import pytest

from bot.storage import users
from tests.cogs.played_hands import HIGH, LOW, MUCKED, RUN_OUT
from tests.harness import answer, buttons_of, cards_in, said


async def test_every_preference_has_a_switch_that_turns_both_ways(club):
    ann, usual = club.member("Ann"), users.Preferences()
    page = answer(await ann.slash(club.channel, "settings"))
    first = buttons_of(page)
    for name in usual.__struct_fields__:
        for wanted in (not getattr(usual, name), getattr(usual, name)):
            result = await club.press(ann, page, f"switch:{name}:{int(wanted)}")
            page = result.response
            assert not result.followups and "Press one" not in page.content
            assert getattr(await users.preferences(club.bot.database.reader, ann.id), name) == wanted
        assert buttons_of(page) == first
    assert "not one of the settings" in said(await club.press_id(ann, page.message, "switch:luck:1"))


@pytest.mark.parametrize("shows", [False, True])
async def test_show_beaten_holds_for_the_hand_in_play_even_after_a_restart(club, shows):
    low, high = club.member("Low"), club.member("High")
    await club.run(high, "settings", show_beaten=not shows)
    await club.run(high, "table open")
    for player in (high, low):
        await club.run(player, "sit")
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    await club.wait(10)
    await club.play_on(until=lambda view: view.hand.street == 5)
    await club.run(high, "settings", show_beaten=shows)
    await club.restart()
    await club.play_on()
    assert bool(cards_in([club.hand_message()]) & MUCKED) == shows


async def test_an_open_panel_follows_the_settings_at_once(club):
    ann, _ = await club.deal()
    await club.play_on(until=lambda view: view.hand.street == 5)
    panel = answer(await ann.slash(club.channel, "cards")).message

    def now():
        return next(each for each in club.channel.history(viewer=ann) if each.id == panel.id)

    plain = club.picture(now())
    await club.run(ann, "settings", outs=True)
    await club.wait(2)
    assert club.picture(now()) != plain
    await club.run(ann, "settings", cards="text")
    await club.wait(2)
    assert not now().attachments
    assert "From the next hand" in await club.run(ann, "settings", auto_bring_in=False)


async def test_one_press_declines_invitations_until_settings_undoes_it(club):
    eve, ann = club.member("Eve"), club.member("Ann")
    await club.run(eve, "table open", invite_only=True)
    await eve.slash(club.channel, "table invite", player=ann)
    assert "/settings" in said(await club.press(ann, club.pings()[0], "no-invitations"))
    await club.restart()
    await club.run(eve, "table close")
    await club.run(eve, "table open", invite_only=True)
    assert "turned invitations off" in await club.run(eve, "table invite", player=ann)
    assert len(club.pings()) == 1
    await club.press(ann, answer(await ann.slash(club.channel, "settings")), "switch:invitations:1")
    await club.run(eve, "table close")
    await club.run(eve, "table open", invite_only=True)
    await eve.slash(club.channel, "table invite", player=ann)
    assert len(club.pings()) == 2
