import pytest

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.storage import guilds
from bot.tables.state import Person
from bot.tournaments import plans
from bot.tournaments.plans import Choices
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Cause, Status
from bot.tournaments.structures import library
from tests.simulation import open_room

SMALLEST = min(GAMES.values(), key=lambda game: game.max_seats)
REFUSED = [
    ({"name": " "}, "a name"),
    ({"name": "x" * 61}, "from 1 to 60"),
    ({"games": ()}, "number of games"),
    ({"games": ("razz",) * 13}, "number of games"),
    ({"games": ("holdem",)}, "Choose games"),
    ({"games": (SMALLEST.key,), "table_size": 8}, "seats at most"),
    ({"buy_in": -1}, "buy-in"),
    ({"added": 1_000_001}, "added prize"),
    ({"starting_stack": 100_000_001}, "starting stack"),
    ({"table_size": 1}, "table size"),
    ({"min_players": 1}, "minimum field"),
    ({"max_players": 1_001}, "maximum field"),
    ({"late_minutes": 601}, "late registration"),
    ({"re_entries": 11}, "re-entries"),
    ({"turn_seconds": 9}, "each decision"),
    ({"repeat_days": 3}, "daily, weekly or never"),
    ({"shares": (5_000, 4_000)}, "paid places"),
    ({"shares": (11_000, -1_000)}, "paid places"),
]


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "db") as room:
        yield room
        assert await room.faults() == []


async def create(room, scheduled=True, **chosen):
    start = Start(room.clock.now() + 3600, "2027-01-08T20:00") if scheduled else None
    plan = plans.make(Choices(**{"name": "Cup"} | chosen), start)
    return await room.director.create(1, 1, 1, plan, start)


@pytest.mark.parametrize(("chosen", "why"), REFUSED)
async def test_the_director_refuses_what_the_command_would(room, chosen, why):
    with pytest.raises(Refusal, match=why):
        await create(room, **chosen)
    assert list(room.director.views(1)) == []
    tournament = await create(room)
    with pytest.raises(Refusal, match=why):
        await room.director.edit(tournament.id, 1, Choices(**chosen), None)
    assert room.director.view(tournament.id).tournament.plan == tournament.plan


@pytest.mark.parametrize(
    ("scheduled", "chosen", "expected"),
    [
        (True, {}, ("standard", 8, 2, 1_000, 15)),
        (True, {"games": ("razz", SMALLEST.key)}, ("standard", SMALLEST.max_seats, 2, 1_000, 15)),
        (True, {"late_minutes": 0}, ("standard", 8, 2, 1_000, 0)),
        (False, {}, ("turbo", 8, 8, 8, 0)),
        (False, {"table_size": 4, "re_entries": 1}, ("turbo", 4, 4, 4, 15)),
        (False, {"min_players": 3}, ("turbo", 8, 8, 8, 0)),
        (False, {"min_players": 12}, ("turbo", 8, 12, 12, 0)),
        (False, {"max_players": 3}, ("turbo", 8, 3, 3, 0)),
    ],
)
async def test_defaults(room, scheduled, chosen, expected):
    plan = (await create(room, scheduled, **chosen)).plan
    field = plan.table_size, plan.min_players, plan.max_players
    assert (plan.structure.name, *field, plan.late_minutes) == expected
    assert plan.starting_stack == plan.structure.starting_stack


async def test_a_sit_and_go_cannot_repeat(room):
    with pytest.raises(Refusal, match="no time to repeat"):
        await create(room, scheduled=False, repeat_days=7)


async def test_a_new_structure_brings_its_stack_unless_one_is_chosen(room):
    tournament, deep, turbo = await create(room), library.built_in("deep"), library.built_in("turbo")
    for structure, stack, expected in (
        (deep, None, deep.starting_stack),
        (deep, 9_999, 9_999),
        (turbo, None, 9_999),
    ):
        await room.director.edit(tournament.id, 1, Choices(structure=structure, starting_stack=stack), None)
        assert room.director.view(tournament.id).tournament.plan.starting_stack == expected


@pytest.mark.parametrize("stop_repeating", [False, True])
async def test_cancelling_opens_the_next_of_a_series_unless_told_to_stop(room, stop_repeating):
    tournament = await create(room, repeat_days=7)
    sequel = await room.director.call_off(tournament.id, 5, stop_repeating)
    assert (sequel is None) == stop_repeating
    assert [view.tournament for view in room.director.views(1)] == ([] if stop_repeating else [sequel])
    (entry,) = await guilds.journal(room.tables.database.reader, 1, 1)
    assert (entry.actor_id, entry.deed) == (5, f"cancelled tournament {tournament.id}, Cup")


async def test_an_unreachable_lobby_cancels_only_a_tournament_that_has_not_started(room):
    waiting, running = await create(room), await create(room)
    for user in (1, 2):
        await room.director.register(running.id, Person(user, f"P{user}"))
    await room.director.start_now(running.id, 1)
    await room.director.lobby_unreachable(running.id)
    assert room.director.view(running.id).tournament.status is Status.RUNNING
    await room.director.lobby_unreachable(waiting.id)
    assert room.director.view(waiting.id).tournament.cause is Cause.UNREACHABLE
