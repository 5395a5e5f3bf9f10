import re

import pytest

from bot.study import rulebook
from bot.tables import hosting, stakes
from tests.harness import answer, buttons_of, ids_of, said, text_of


@pytest.fixture
def player(club):
    return club.member("Player")


async def read_on(club, member, message):
    """The text of a topic's page and of those behind More."""
    texts = [text_of(message)]
    while more := buttons_of(message).get("More"):
        message = (await club.press(member, message, more)).response
        texts.append(text_of(message))
    return "\n".join(texts)


async def read(club, member, channel=None, **options):
    return await read_on(
        club, member, answer(await member.slash(channel or club.channel, "rules", **options))
    )


async def test_more_and_back_keep_the_question_and_share_posts_the_page_on_show(club, player):
    first = answer(await player.slash(club.channel, "rules", topic="what is a king worth"))
    before = text_of(first)
    second = (await club.press(player, first, buttons_of(first)["More"])).response
    assert text_of(second) != before and second.content == "> what is a king worth"
    await club.press(player, second, "share-topic")
    assert club.public()[-1].embeds[0].description == second.embeds[0].description
    assert text_of((await club.press(player, second, buttons_of(second)["Back"])).response) == before


async def test_no_topic_gives_a_private_overview(club, player):
    text = await read(club, player)
    assert "How to play" in text and "Hand rankings" in text
    assert all(message.flags.ephemeral for message in club.channel.history())


async def test_the_game_changes_the_answer(club, player):
    ignored, hurt = "They are ignored", "They count against you"
    both = await read(club, player, topic="do straigths count")
    razz = await read(club, player, topic="do straights count in 2-7", game="razz")
    named = await read(club, player, topic="do straights count in 2-7")
    assert [(ignored in text, hurt in text) for text in (both, razz, named)] == [
        (True, True),
        (True, False),
        (False, True),
    ]


async def test_a_game_alone_gives_its_page_and_reading_on_stays_in_it(club, player):
    page = answer(await player.slash(club.channel, "rules", game="razzdeucey"))
    assert page.embeds[0].title == "Razzdeucey"
    while more := buttons_of(page).get("More"):
        page = (await club.press(player, page, more)).response
    text = await read_on(club, player, (await club.press(player, page, "topic:badugi")).response)
    assert "Aces are high" in text and "Aces are low" not in text


async def test_an_off_topic_question_gets_no_page_but_a_way_to_every_topic(club, player):
    message = answer(await player.slash(club.channel, "rules", topic="pizza <@1> **zzz** @zzz"))
    assert "no rule for that" in text_of(message) and not message.attachments
    assert message.content == "> pizza \\<@\u200b1\\> \\*\\*zzz\\*\\* @\u200bzzz"
    for label in ("All topics", "What beats what", "Pairs"):
        message = (await club.press(player, message, buttons_of(message)[label])).response
    assert message.embeds[0].title == "Pairs" and not message.content


async def test_a_page_repeats_the_question_and_keeps_it_while_the_runners_up_are_tried(club, player):
    question = "who pays the bring-in?"
    first, second, *_ = rulebook.load().find(question).likely
    message = answer(await player.slash(club.channel, "rules", topic=question))
    assert message.content == "> who pays the bring\\-in?"
    assert message.embeds[0].description.startswith(first.answer)
    await club.restart()
    other = (await club.press(player, message, f"topic:{second.key}")).response
    assert (other.embeds[0].title, other.content) == (second.title, "> who pays the bring\\-in?")
    assert ids_of(other)[0] == f"topic:{first.key}::0"


async def test_a_weak_match_says_so_and_offers_the_three_likeliest(club, player, monkeypatch):
    likely = tuple(rulebook.load().topics[key] for key in ("pairs", "ties", "aces"))

    def find(_, question, game):
        return rulebook.Answer(None, game, likely)

    monkeypatch.setattr(rulebook.Rulebook, "find", find)
    message = answer(await player.slash(club.channel, "rules", topic="two the same", game="2-7-razz"))
    assert "not sure" in message.embeds[0].title
    assert list(buttons_of(message)) == [*(topic.title for topic in likely), "All topics"]
    text = said(await club.press(player, message, "topic:aces"))
    assert "two the same" in text and "Aces are high" in text and "Aces are low" not in text


async def test_a_member_past_their_ration_gets_no_suggestions_and_is_told_to_wait(club, player, monkeypatch):
    await club.run(player, "rules", topic="are aces low")
    monkeypatch.setattr("bot.work.RATION_SECONDS", 1e-9)
    assert await player.autocomplete(club.channel, "rules", "topic", "doo") == []
    assert "Try again" in await club.run(player, "rules", topic="are aces low")


async def test_an_earlier_releases_buttons_still_work(club, player):
    message = answer(await player.slash(club.channel, "rules", topic="pots")).message
    await club.press_id(player, message, "share")
    assert club.public()[-1].embeds[0].title == "Pots and side pots"
    assert "Aces are high" in said(await club.press_id(player, message, "rules:aces:2-7-razz"))
    assert "has moved" in said(await club.press_id(player, message, "rules:gone:"))


async def test_a_table_gives_its_game_and_figures_to_its_channel_and_its_players(club, player):
    seated, _ = await club.deal(game="2-7-razz", stakes="30/60 ante 4 bring-in 9")
    lounge = club.guild.create_text_channel("lounge")
    for member, channel, where in (
        (player, club.channel, "At this table"),
        (seated, lounge, f"<#{club.channel.id}>"),
    ):
        text = await read(club, member, channel, topic="bring-in")
        assert "The bring-in · 2-7 Razz" in text and where in text
        assert "The ante is **4** and the bring-in **9**" in text and "Brings in 9" in text
        assert "Hand 2 wins" in await club.run(member, "compare", channel, hands="As2d3h4c5s vs KsQdJh9c8s")
    assert "**45 seconds**" in await club.run(player, "rules", topic="how long do i have to decide")
    assert "Aces are low" in await club.run(player, "rules", topic="are aces high in razzdugi")
    assert "Hand 1 wins" in await club.run(player, "compare", hands="A2345 vs KQJ98", game="razz")
    for name in ("Razz", "Razzdugi"):
        assert f"Who wins in {name}?" in await club.run(player, "compare", hands=f"A2345 vs KQJ98 in {name}")
    assert "The ante is **" not in await club.run(player, "rules", lounge, topic="bring-in")


async def test_a_thread_follows_the_table_above_it(club, player):
    await club.deal(game="razzdugi")
    club.env.backend.create_thread(club.channel.id, "rail", player.id)
    (thread,) = club.channel.threads
    await club.env.settle()
    assert "Who wins in Razzdugi" in await club.run(player, "compare", thread, hands="86542 vs 8753A")


async def test_the_hand_in_play_is_quoted_when_the_next_has_other_terms(club):
    *_, opener = await club.deal()
    await hosting.set_terms(club.bot.tables, 1, opener.id, "2-7-razz", stakes.parse("50/100"))
    text = await club.run(opener, "rules", topic="bring-in")
    assert "· Razz" in text and "Bets are **20**" in text and "The next hand is 50/100" in text


async def test_a_tables_own_button_stays_with_that_table_and_a_stranger_gets_no_figures(club, player):
    ann, _ = await club.deal(game="razzdugi", stakes="30/60")
    other, lounge = (club.guild.create_text_channel(name) for name in ("other", "lounge"))
    await club.run(ann, "table open", other, stakes="50/100")
    await club.run(ann, "sit", other)
    menu = answer(await club.press_id(ann, answer(await ann.slash(lounge, "help")).message, "menu:1"))
    page = (await club.press(ann, menu, "topic")).response
    assert page.embeds[0].title == "Razzdugi" and "Bets are **30**" in text_of(page)
    assert all(each.split(":")[2:4] == ["razzdugi", "1"] for each in ids_of(page))
    message = answer(await player.slash(lounge, "help")).message
    assert "Bets are **" not in said(await club.press_id(player, message, "topic:betting::1"))


@pytest.mark.parametrize(
    ("command", "options"), [("rules", {"topic": "rankings"}), ("compare", {"hands": "86542 vs 8753A"})]
)
async def test_a_reader_of_cards_as_text_gets_the_picture_in_words(club, player, command, options):
    drawn = answer(await player.slash(club.channel, command, **options))
    assert "decides: 6" in drawn.attachments[0].description and club.picture(drawn).startswith(b"\x89PNG")
    await club.run(player, "settings", cards="text")
    written = answer(await player.slash(club.channel, command, **options))
    assert not written.attachments and "decides: `6" in written.embeds[0].description


async def test_a_suggestion_leads_to_its_topic(club, player):
    assert len(await player.autocomplete(club.channel, "rules", "topic", "")) == 25
    first, *_ = await player.autocomplete(club.channel, "rules", "topic", "doo")
    assert first["name"] == "Door card"
    assert "first face-up card" in await club.run(player, "rules", topic=first["value"])


@pytest.mark.parametrize(
    ("command", "options"), [("rules", {"topic": "are aces low"}), ("compare", {"hands": "K♠-Q♥ | 3-3"})]
)
async def test_share_posts_the_same_answer_publicly_even_after_a_restart(club, player, command, options):
    private = answer(await player.slash(club.channel, command, **options))
    await club.restart()
    result = await club.press(player, private, "share-...")
    (public,) = club.channel.history(viewer=club.member("Onlooker"))
    assert public.embeds[0].to_dict() == private.embeds[0].to_dict()
    assert club.picture(public) == club.picture(private)
    assert public.content == f"Shared by <@{player.id}>" and not buttons_of(public)
    again = await club.press_id(player, private.message, buttons_of(result.response)["Shared"])
    assert "shared already" in said(again) and len(club.public()) == 1


async def test_compare_names_the_winner_and_the_deciding_card(club, player):
    text = await club.run(player, "compare", hands="8753A vs 8-6-5-4-2")
    assert "Hand 2 wins" in text and "8-6 low" in text and "6 is lower than 7" in text


async def test_compare_settles_each_half(club, player):
    result = await player.slash(club.channel, "compare", hands="As2s3s4s5s | 9s8d7h6cKd", game="razzdugi")
    assert "Low half: **Hand 1 wins" in said(result) and "Badugi half: **Hand 2 wins" in said(result)


async def test_unreadable_cards_are_refused_privately(club, player):
    assert "can't read `a234z`" in await club.run(player, "compare", hands="A234z vs 23456")


async def test_help_reads_on_through_real_commands_and_back_to_its_picture(club, player):
    message = answer(await player.slash(club.channel, "help"))
    assert ids_of(message) == [
        "today",
        "practice::3:strong",
        "play:1000",
        "help:1",
        "welcome",
    ]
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
    assert club.picture(answer(await club.press(player, result.response, "help-afresh"))) == picture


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


async def test_a_page_on_strategy_starts_its_drill_in_the_game_asked_about(club, player):
    page = answer(await player.slash(club.channel, "rules", topic="stealing", game="2-7-razz"))
    assert buttons_of(page)["Drill it"] == "drill:steals:2-7-razz"
    await club.press(player, page, "drill")
    assert "Stealing, 1 of 10" in text_of(club.channel.history(viewer=player)[-1])
