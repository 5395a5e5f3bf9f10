import discord

from tests.cogs.played_hands import MUCKED, fold, share_page
from tests.harness import answer, buttons_of, cards_in, ids_of, said


async def test_why_is_at_the_table_on_the_panel_and_in_the_replay(club, players):
    low, high = players
    before = len(club.public())
    for member in (low, high, club.member("Onlooker")):
        messages = [club.hand_message()]
        if member is high:
            messages += [answer(await member.slash(club.channel, command)) for command in ("hand", "cards")]
        for message in messages:
            why = answer(await club.press(member, message, "why:1"))
            assert why.ephemeral and club.picture(why) and "6-4 low" in why.embeds[0].description
            assert bool(cards_in([why]) & MUCKED) == (member is high)
    assert len(club.public()) == before


async def test_why_is_for_those_who_saw_the_hand_or_were_shown_it(club):
    outsider = club.member("Outsider")
    hidden = club.guild.create_text_channel(
        "hidden", overwrites={outsider: discord.PermissionOverwrite(view_channel=False)}
    )
    player, _ = await club.deal(2, hidden)
    assert "Wait until it ends" in said(await club.press_id(player, club.hand_message(hidden), "why:1"))
    await club.play_on(hidden)
    own = answer(await outsider.slash(club.channel, "help")).message
    assert "cannot see" in said(await club.press_id(outsider, own, "why:1"))
    shared = answer(await club.press(player, await share_page(club, player), "retell:1:0"))
    assert list(buttons_of(shared)) == ["Next", "Result", "Why?"]
    assert "cannot see" in said(await club.press_id(outsider, own, "explain:1:1"))
    why = answer(await club.press(outsider, shared, "why"))
    assert "🏆" in why.embeds[0].description
    assert "highest door card" in said(await club.press(outsider, why, "explain"))


async def test_why_explains_a_practice_hand_and_a_tournament_hand(club):
    ann, bo = club.member("Ann"), club.member("Bo")
    await club.run(ann, "practice", opponents=1)
    assert not ids_of(club.panel(ann), "why")
    await fold(club, ann, club.channel)
    assert "highest door card" in said(await club.press(ann, club.panel(ann), "why"))

    hall = club.guild.create_text_channel("hall")
    await club.press_in_help(bo, "tpractice", hall)
    await club.wait(30)
    thread = next(each for each in hall.threads if club.view(each) and club.view(each).table.is_seated(bo.id))
    finished = await fold(club, bo, thread)
    assert "highest door card" in said(await club.press(bo, finished, "why"))
