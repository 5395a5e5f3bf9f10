"""Limits of Discord's that SimCord does not enforce by itself."""

import pytest

from bot.tournaments.state import Cause
from tests.cogs.tournaments import start
from tests.harness import deeds, said, showed_down, text_of


def characters(definition):
    own = sum(len(str(definition.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters, [*definition.get("options", ()), *definition.get("choices", ())]))


async def test_commands_fit_their_limits_and_say_where_they_work(club):
    definitions = [command.to_dict(club.bot.tree) for command in club.bot.tree.get_commands()]
    assert len(definitions) <= 100 and max(map(characters, definitions)) <= 8_000
    assert all(each["integration_types"] == [0] and each["contexts"] in ([0], [0, 1]) for each in definitions)


async def test_a_running_lobby_is_posted_afresh_before_it_is_an_hour_old(club):
    await start(club, club.member("Director", manage_events=True), 2, structure="deep")
    first = club.lobby()
    await club.wait(3_660)
    assert club.lobby().id != first.id and first.id not in [message.id for message in club.public()]


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_message_that_can_no_longer_be_edited_is_posted_again(club, code):
    await club.deal(3)
    old = club.hand_message()
    club.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=400, code=code, times=None)
    await club.run(club.actor(), "call")
    assert club.hand_message().id != old.id and deeds(club.shown())[-1].endswith("call 10")


async def test_the_nonce_of_a_deleted_message_is_not_used_again(club):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=404, code=10008)
    await club.run(club.member("Host"), "table open")
    await club.wait(2)
    refused, posted = [
        each.json["nonce"] for each in club.env.http_requests if each.path.endswith("/messages")
    ]
    assert refused != posted and club.public() == [club.waiting_message()] and not club.shown().table.seats


async def test_a_tournament_that_can_get_no_thread_is_refunded(club):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    players = await start(club, club.member("Director", manage_events=True), 2)
    assert not club.event().tournament.over
    await club.wait(150)
    assert (
        club.shown_in_lobby().tournament.cause is Cause.UNREACHABLE
        and await club.wallet(players[0]) == 10_000
    )


@pytest.mark.parametrize(
    "forged", ["rules:overview:", "share", "history:before:9", "step:1:0", "wake:1", "hide:1"]
)
async def test_no_button_id_can_overwrite_the_tables_message(club, forged):
    await club.deal()
    before = text_of(club.hand_message())
    result = await club.press_id(club.actor(), club.hand_message(), forged)
    assert text_of(club.hand_message()) == before and (forged[:4] in ("wake", "hide") or said(result))


@pytest.mark.parametrize(("game", "count"), [("razz", 2), ("razz", 8), ("super-razz", 2), ("super-razz", 7)])
async def test_a_hand_played_by_the_tables_buttons_keeps_to_its_request_budget(club, game, count):
    players = await club.deal(count, game=game)

    async def play_a_hand():
        await club.play_on(until=lambda view: view.hand.street == 4)
        # A discard opens a panel, which would take the moves away from the table's message.
        for player in players if "super" in game else ():
            await club.press_id(player, club.panel(player), f"hide:{club.view().table.id}")
        await club.wait(2)
        await club.play_on()

    await play_a_hand()
    before = len(club.env.http_requests)
    await club.wait(7)
    await play_a_hand()
    paths = [request.path for request in club.env.http_requests[before:]]
    limited = [path for path in paths if not path.startswith(("/interactions/", "/webhooks/"))]
    assert showed_down(club.shown()) and count < len(limited) <= 2 * count + 1
