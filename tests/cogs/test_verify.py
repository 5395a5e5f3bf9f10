import re
import sqlite3
from contextlib import closing

import pytest

from bot.engine.cards import codes
from bot.study import fairness
from tests.harness import answer, text_of


@pytest.mark.parametrize("game", ["razz", "super-razz"])
async def test_each_proof_matches_the_fingerprint_posted_before_anyone_acted(club, game):
    players = await club.deal(3, game=game)
    table = club.view().table
    (posted,) = re.findall(r"\b[a-z2-7]{32}\b", text_of(club.hand_message()))

    await club.act("fold")
    await club.play_on()
    public = {card for each in club.view().hand.players for card in each.board + each.shown}
    seen = {club.member("Onlooker"): public}
    for player in players:
        own = club.bot.tables.own_view(table.id, player.id)
        seen[player] = public | {*own.down, *own.discards}
    assert any(cards != public for cards in seen.values())
    for member, cards in seen.items():
        message = answer(await member.slash(club.channel, "verify", id=table.hand.id))
        assert message.ephemeral
        result = message.content
        assert "checks out" in result and f"the {len(cards)} cards" in result and "checking itself" in result
        (first_file,) = message.attachments
        how = (await club.press(member, message, "proof")).response
        (file,) = how.attachments
        assert f"razzbot verify {first_file.filename}" in how.content and posted in how.content
        assert all(f"is {each.name}" in how.content for each in players if each is not member)
        assert (await club.press(member, how, "proof")).response.content == result
        proof = fairness.loads(club.env.backend.cdn.get(file.url))
        fairness.check(proof, posted)
        assert {opening.card for opening in proof.openings} == {codes([card]) for card in cards}


async def test_a_record_that_does_not_match_its_deck_fails_the_check(club):
    club.stack_deck("As2d3c", "KhQdKs")
    player, _ = await club.deal()
    await club.act("fold")
    assert "checks out" in await club.run(player, "verify")
    with closing(sqlite3.connect(club.path)) as connection, connection:
        connection.execute("UPDATE hands SET record = replace(record, 'As2d3c', '7s2d3c')")
    message = answer(await player.slash(club.channel, "verify"))
    assert "does not check out" in message.content and not message.attachments
