"""No hidden card reaches a public message, its picture or alt text, another player or a log."""

import logging
from random import Random

import pytest

from bot.engine.cards import DECK, label
from bot.engine.games import GAMES
from tests.harness import answer, cards_in, open_club, text_of
from tests.identity import CARD


@pytest.mark.parametrize("game", GAMES)
async def test_nobody_is_sent_a_card_that_they_may_not_see(club, caplog, game):
    caplog.set_level(logging.DEBUG, logger="bot")
    players = await club.deal(4, game=game)
    table_id, rng = club.view().table.id, Random(game)
    await club.act("fold")
    while True:
        owns = [club.bot.tables.own_view(table_id, player.id) for player in players]
        public = {label(card) for each in club.view().hand.players for card in each.board + each.shown}
        assert cards_in(club.channel.history(viewer=club.member("Onlooker"))) == public
        for player, own in zip(players, owns, strict=True):
            await club.run(player, "cards")
            seen = cards_in(club.channel.history(viewer=player) + club.dms(player))
            assert seen == public | {label(card) for card in own.down + own.discards}
        if not club.view().table.in_hand:
            break
        street = club.view().hand.street
        await club.play_on(until=lambda view, street=street: view.hand.street != street or rng.random() < 0.2)
    assert any(not each.shown for each in club.view().hand.players)
    assert not CARD.search(caplog.text)


@pytest.mark.parametrize("game", ["razzdugi", "super-razz"])
async def test_messages_pictures_and_other_players_panels_do_not_depend_on_hidden_cards(tmp_path, game):
    size = GAMES[game].down_cards + 1
    hidden = [place for place in range(2 * size) if place % size != size - 1]
    records = []
    for swapped in (False, True):
        deck = Random(5).sample(DECK, 52)
        for place, spare in zip(hidden, range(40, 52), strict=False):
            if swapped:
                deck[place], deck[spare] = deck[spare], deck[place]
        async with open_club(tmp_path / f"{swapped}.sqlite3") as club:
            club.rng.tops.append(deck)
            players = await club.deal(3, game=game)
            record = [text_of(answer(await players[0].slash(club.channel, "cards")))]
            await club.run(players[2], "settings", outs=True)
            await club.run(players[2], "cards")
            for street in (4, 5, 6, 7):
                await club.play_on(until=lambda view, street=street: view.hand.street == street)
                text = text_of(club.hand_message()).replace(club.view().table.hand.fingerprint, "")
                record += [text, club.picture(club.hand_message()), text_of(club.panel(players[2]))]
                record.append(club.picture(club.panel(players[2])))
            records.append(record)
    assert records[0][0] != records[1][0]
    assert records[0][1:] == records[1][1:] and records[0][2].startswith(b"\x89PNG")


async def test_a_discard_button_forged_onto_the_public_message_reveals_nothing(club):
    await club.deal(2, game="super-razz")
    await club.play_on(until=lambda view: view.hand.actor is None)
    await club.press_id(club.actor(), club.hand_message(), "discard:1:1:0:1")
    assert len(cards_in([club.hand_message()])) == 2


async def test_a_name_pings_and_formats_nothing(club):
    rogue, other = club.member("@everyone **x** <@1> [a](b)"), club.member("Other")
    await club.run(rogue, "table open")
    for player in (rogue, other):
        await club.run(player, "sit")
    await club.wait(10)
    await club.play_on()
    assert rogue.name in club.shown().table.hand.names
    assert rogue.name not in "".join(embed.description or "" for embed in club.hand_message().embeds)
    sent = [request.json for request in club.env.http_requests if "u200beveryone" in str(request.json)]
    assert sent and all(each["allowed_mentions"] == {"parse": []} for each in sent)
