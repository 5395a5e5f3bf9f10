from tests.harness import said


async def test_a_replays_button_id_cannot_overwrite_another_message(club, players):
    def shown():
        public = [message for message in club.channel.history() if not message.flags.ephemeral]
        return [(message.content, [embed.to_dict() for embed in message.embeds]) for message in public]

    before = shown()
    hand_message = next(message for message in club.channel.history() if message.embeds)
    assert "no longer kept" in said(await club.press_id(players[0], hand_message, "shared:1:9:0"))
    assert shown() == before
