import asyncio

import discord
import pytest

from tests.cogs.played_hands import share_page
from tests.cogs.tournaments import finish
from tests.harness import answer, buttons_of, ids_of, said


def share_of(message):
    return buttons_of(message)["Share"]


@pytest.mark.parametrize("command", ["hand", "help", "rules", "season standings"])
async def test_a_second_press_while_the_first_is_posting_posts_nothing(club, monkeypatch, command):
    ann = club.member("Ann")
    if command == "hand":
        ann, _ = await club.deal()
        await club.act("fold")
    await finish(club, 1, (ann.id, "Ann"), (2, "Bo"))
    opened = (
        await share_page(club, ann) if command == "hand" else answer(await ann.slash(club.channel, command))
    )
    private = opened.message
    before, others = len(club.public()), set(buttons_of(private)) - {"Share"}
    press, refusals = club.bot._controls.press, []

    async def press_twice(*arguments):
        refusals.extend(await asyncio.gather(press(*arguments), press(*arguments), return_exceptions=True))

    with monkeypatch.context() as patch:
        patch.setattr(club.bot._controls, "press", press_twice)
        await club.press(ann, private, share_of(private))
    assert [str(each) for each in refusals] == ["None", "That has been shared already."]
    assert set(buttons_of(club.panel(ann))) == {"Shared", *others}
    assert "shared already" in said(await club.press_id(ann, private, share_of(private)))
    assert len(club.public()) == before + 1


async def test_a_hand_is_shared_once_whichever_street_it_shows(club):
    ann, _ = await club.deal()
    await club.act("fold")
    later = await share_page(club, ann)
    await club.press(ann, later, "retell:1:0")
    for label in ("Back", "Next", "More"):
        later = (await club.press(ann, later, buttons_of(later)[label])).response
    assert "shared already" in said(await club.press(ann, later, "retell:1:0"))


async def test_each_page_of_one_message_can_be_shared(club):
    ann = club.member("Ann")
    page = answer(await ann.slash(club.channel, "help"))
    for at in (1, 2):
        page = (await club.press(ann, page, f"help:{at}")).response
        await club.press(ann, page, share_of(page))
    assert len({message.embeds[0].title for message in club.public()}) == 2


async def test_a_share_that_failed_can_be_tried_again(club, monkeypatch):
    ann = club.member("Ann")
    private = answer(await ann.slash(club.channel, "help"))

    async def lost(*_, **__):
        raise TimeoutError

    with monkeypatch.context() as patch:
        patch.setattr(discord.Webhook, "send", lost)
        await club.press(ann, private, "welcome")
    assert not club.public() and ids_of(club.panel(ann), "welcome")
    await club.press(ann, private, "welcome")
    assert len(club.public()) == 1
