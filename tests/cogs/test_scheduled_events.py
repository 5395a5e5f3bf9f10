async def test_the_servers_event_follows_a_tournament_through_an_edit_and_a_cancellation(club):
    director, guild = club.member("Director", manage_events=True), club.bot.get_guild(club.guild.id)
    await club.run(director, "tournament create", name="Cup", start="in 2 hours")
    (created,) = await guild.fetch_scheduled_events()

    await club.run(director, "tournament edit", name="Plate", start="in 3 hours")
    (edited,) = await guild.fetch_scheduled_events()
    assert (edited.id, edited.name) == (created.id, "Plate")
    assert round((edited.start_time - created.start_time).total_seconds() / 60) == 60

    await club.run(director, "tournament cancel")
    assert await guild.fetch_scheduled_events() == []
