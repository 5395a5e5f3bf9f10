import re

import pytest

from tests.harness import answer, buttons_of, ids_of, said, text_of


@pytest.fixture
def player(club):
    return club.member("Player")


async def test_no_topic_gives_a_private_overview(club, player):
    text = await club.run(player, "rules")
    assert "How to play" in text and "Super 2-7 Razz" in text
    assert all(message.flags.ephemeral for message in club.channel.history())


async def test_the_game_changes_the_answer(club, player):
    ignored, hurt = "They are ignored", "They count against you"
    both = await club.run(player, "rules", topic="do straigths count")
    razz = await club.run(player, "rules", topic="do straights count", game="razz")
    named = await club.run(player, "rules", topic="do straights count in 2-7")
    assert [(ignored in text, hurt in text) for text in (both, razz, named)] == [
        (True, True),
        (True, False),
        (False, True),
    ]


async def test_a_game_alone_gives_its_page_and_reading_on_stays_in_it(club, player):
    page = answer(await player.slash(club.channel, "rules", game="razzdeucey"))
    assert page.embeds[0].title == "Razzdeucey"
    text = said(await club.press(player, page, "rules:badugi"))
    assert "Aces are high" in text and "Aces are low" not in text


async def test_nonsense_gets_the_list_of_topics_and_is_not_repeated(club, player):
    text = await club.run(player, "rules", topic="<@1> **zzz**")
    assert "no rule for that" in text and "The bring-in" in text and "zzz" not in text


async def test_a_suggestion_leads_to_its_topic(club, player):
    assert len(await player.autocomplete(club.channel, "rules", "topic", "")) == 25
    first, *_ = await player.autocomplete(club.channel, "rules", "topic", "doo")
    assert first["name"] == "Door card"
    assert "first face-up card" in await club.run(player, "rules", topic=first["value"])


@pytest.mark.parametrize(
    ("command", "options"), [("rules", {"topic": "aces"}), ("compare", {"hands": "KQ 33"})]
)
async def test_share_posts_the_same_answer_publicly_even_after_a_restart(club, player, command, options):
    private = answer(await player.slash(club.channel, command, **options))
    await club.restart()
    result = await club.press(player, private, "share")
    (public,) = club.channel.history(viewer=club.member("Onlooker"))
    assert public.embeds[0].to_dict() == private.embeds[0].to_dict()
    assert f"<@{player.id}>" in public.content and not buttons_of(public)
    assert buttons_of(result.response)["Shared"] == "share"


async def test_compare_names_the_winner_and_the_deciding_card(club, player):
    text = await club.run(player, "compare", hands="8753A vs 8-6-5-4-2")
    assert "Hand 2 wins" in text and "8-6 low" in text and "6 is lower than 7" in text


async def test_compare_settles_each_half(club, player):
    result = await player.slash(club.channel, "compare", hands="As2s3s4s5s | 9s8d7h6cKd", game="razzdugi")
    low, badugi = answer(result).embeds[0].fields
    assert "Hand 1 wins" in low.value and "Hand 2 wins" in badugi.value


async def test_unreadable_cards_are_refused_privately(club, player):
    assert "can't read `x`" in await club.run(player, "compare", hands="A234x vs 23456")


async def test_help_reads_on_through_real_commands_and_back_to_its_picture(club, player):
    message = answer(await player.slash(club.channel, "help"))
    assert ids_of(message) == ["practice::3:strong", "open", "tpractice", "help:1", "welcome"]
    picture, texts = club.picture(message), []
    for at in (1, 2, 3, 4):
        message = (await club.press(player, message, f"help:{at}")).response
        assert message.ephemeral and not message.attachments
        texts.append(text_of(message))
    named = set(re.findall(r"`/([^`]+)`", "\n".join(texts)))
    commands = {c.qualified_name for c in club.bot.tree.walk_commands()}
    assert {"table open", "sit"} <= named <= commands
    assert {name.split()[0] for name in commands} - {name.split()[0] for name in named} == {"help"}
    for at in (3, 2, 1):
        message = (await club.press(player, message, f"help:{at}")).response
    result = await club.press(player, message, "rules:overview")
    assert "upside down" in said(result)
    assert club.picture((await club.press(player, result.response, "help:0")).response) == picture


async def test_help_is_shared_with_its_picture_and_its_later_pages_as_they_are(club, player):
    private = answer(await player.slash(club.channel, "help"))
    public = answer(await club.press(player, private, "welcome"))
    assert not public.ephemeral and f"<@{player.id}>" in public.content
    assert club.picture(public) == club.picture(private)
    second = (await club.press(player, private, "help:1")).response
    embed = second.embeds[0].to_dict()
    await club.press(player, second, "share")
    assert club.public()[-1].embeds[0].to_dict() == embed


async def test_lookups_are_offered_in_servers_and_in_dms(club):
    for name in ("rules", "compare", "help"):
        contexts = club.bot.tree.get_command(name).allowed_contexts
        assert (contexts.guild, contexts.dm_channel, contexts.private_channel) == (True, True, False)
