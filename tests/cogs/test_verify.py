import re

import pytest

from bot.engine.cards import codes
from bot.study import fairness
from tests.harness import answer, text_of


@pytest.mark.parametrize("game", ["razz", "super-razz"])
async def test_each_proof_matches_the_fingerprint_posted_before_anyone_acted(club, game):
    players = await club.deal(3, game=game)
    table = club.view().table
    (posted,) = re.findall(r"\b[a-z2-7]{32}\b", text_of(club.hand_message()))
    early = await players[0].slash(club.channel, "verify", id=table.hand.id)
    assert "no finished hand" in text_of(answer(early))
    assert not answer(early).attachments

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
        (file,) = message.attachments
        assert f"razzbot verify {file.filename}" in message.content
        proof = fairness.loads(club.env.backend.cdn.get(file.url))
        fairness.check(proof, posted)
        assert {opening.card for opening in proof.openings} == {codes([card]) for card in cards}
