"""Every name of the release at 6ccfc18 imports from its old path and takes the same calls."""

import ast
import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from unittest import mock

import pytest

from bot.compat.aliases import ALIASES
from bot.compat.patching import Renamed
from tests.compat.list_names import own_members

ROOT = Path(__file__).parents[2]
LINES = Path(__file__).with_name("names-6ccfc18.txt").read_text().splitlines()
MOVED = [old for old in ALIASES if ":" not in old]


def has_member(cls, name):
    if isinstance(alias := inspect.getattr_static(cls, name, None), Renamed):
        return has_member(cls, alias.new.partition(".")[0])
    return hasattr(cls, name) or any(name in own_members(each) for each in cls.__mro__)


def call_faults(key, thing, parameters):
    """Binds the shortest and the longest old call, by position and by keyword."""
    scope = {}
    exec(f"def old({parameters}: pass", scope)
    old, new = inspect.signature(scope["old"]).parameters.values(), inspect.signature(thing)
    named = [each for each in old if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    positional = [each.name for each in named if each.kind is not each.KEYWORD_ONLY]
    now = dict(enumerate(new.parameters))
    if lost := [each.name for each in named if each.name not in new.parameters]:
        at = {name: now.get(index, "NEW_PARAMETER") for index, name in enumerate(positional)}
        return [
            f'"{key}({name})": "{at.get(name, "NEW_PARAMETER")}",  # now {list(now.values())}'
            for name in lost
        ]
    try:
        if list(now.values())[: len(positional)] != positional:
            raise TypeError("the order differs")
        for given in (named, [each for each in named if each.default is each.empty]):
            for by_position in (
                positional,
                [each.name for each in given if each.kind is each.POSITIONAL_ONLY],
            ):
                args = [each.name for each in given if each.name in by_position]
                new.bind(*args, **{each.name: None for each in given if each.name not in args})
        if not {each.kind for each in old if each not in named} <= {p.kind for p in new.parameters.values()}:
            raise TypeError("it has lost its * or **")
    except TypeError as error:
        return [f"# {key} must still take ({parameters}, but {error}. Restore that, or write an adapter."]
    return []


def faults(line):
    key, _, parameters = line.partition("(")
    module, _, path = key.partition(":")
    name, _, member = path.partition(".")
    try:
        thing = import_module(module)
    except ModuleNotFoundError:
        return [] if path else [f'"{key}": "NEW.MODULE",']
    if name:
        try:
            thing = getattr(thing, name)
        except (AttributeError, ImportError):
            return [] if member else [f'"{key}": "{home_of(name)}",']
    if member:
        if not has_member(thing, member):
            return [f'"{key}": "NEW_NAME",  # or "bot.compat.retired_MODULE:ADAPTER"']
        thing = getattr(thing, member, None)
    if parameters and not callable(thing):
        return [f"# {key} can no longer be called. Restore it, or write an adapter."]
    return call_faults(key, thing, parameters) if parameters else []


def sources():
    return [path for root in ("bot", "cogs") for path in sorted((ROOT / root).rglob("*.py"))]


def home_of(name):
    """Where a name seems to have gone, for the line that the failure suggests."""
    starts = (
        f"def {name}(",
        f"async def {name}(",
        f"class {name}(",
        f"class {name}:",
        f"{name} =",
        f"{name}:",
    )
    homes = [
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in sources()
        if any(line.startswith(starts) for line in path.read_text().splitlines())
    ]
    return f"{homes[0]}:{name}" if len(homes) == 1 else "NEW.MODULE:NEW_NAME"


def run_fresh(code):
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_every_old_name_is_there_and_takes_its_old_calls():
    assert len(LINES) > 2000
    if missing := [fault for line in LINES for fault in faults(line)]:
        advice = (
            "Add these lines to ALIASES in bot/compat/aliases.py. Check each value, and fill in the capitals."
        )
        pytest.fail("\n    ".join([advice, *missing]), pytrace=False)


def test_an_alias_gives_the_very_thing_that_it_points_to():
    for old, new in ALIASES.items():
        if old.partition(":")[2].isidentifier():
            assert resolve_name(old) is resolve_name(new), f"{old} is something else, which hides its alias"
    for old in MOVED:
        assert import_module(old) is import_module(ALIASES[old])
        assert import_module(old).__spec__.name == ALIASES[old]


def test_the_source_imports_no_old_name():
    for path in sources():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                used = {node.module, *(f"{node.module}{mark}{a.name}" for a in node.names for mark in ".:")}
                assert not used & ALIASES.keys(), f"{path} imports an old name"
            elif isinstance(node, ast.Import):
                assert not {each.name for each in node.names} & ALIASES.keys(), path


@pytest.mark.parametrize(
    "first",
    [
        "import bot.tournaments.floor",
        "from bot.tournaments import floor",
        "from bot.tournaments.floor import Floor",
        "import bot.tournaments.change",
        "import cogs.options",
    ],
)
def test_any_form_of_import_may_come_first(first):
    run_fresh(
        f"{first}\n"
        "import bot.tournaments.floor, bot.tournaments.change as new\n"
        "from bot.tournaments import floor\n"
        "from bot.tournaments.floor import Floor\n"
        "assert bot.tournaments.floor is floor is new and Floor is new.TournamentChange"
    )


def test_the_hook_imports_nothing_early():
    run_fresh(
        "import sys, bot, cogs\n"
        "assert not {'discord', 'numpy', 'msgspec', 'bot.compat.patching'} & sys.modules.keys()\n"
        "import bot.cli\n"
        "assert not {'discord', 'numpy'} & sys.modules.keys()"
    )


def test_a_patch_through_an_old_path_reaches_the_new_module():
    with mock.patch("bot.storage.dossier.HANDS_PER_PART", 2):
        assert resolve_name("bot.storage.data_export:HANDS_PER_PART") == 2


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        from bot.ui.ration import Rations  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import_module("bot.ui.rations")


async def test_a_running_bot_answers_to_old_names(club):
    from bot.tournaments.director import TournamentView
    from bot.tournaments.floor import Floor
    from bot.tournaments.state import Cause, Status
    from bot.ui.doorman import Doorman
    from bot.ui.mail import Mail

    assert isinstance(club.bot.doorman, Doorman) and isinstance(club.bot.publisher.mail, Mail)
    await club.run(club.member("Ann", manage_guild=True), "tournament create", name="Cup", start="in 2 days")
    (view,) = club.bot.director.views(club.guild.id)
    assert TournamentView(event=view.event, entries=view.entries, tables=view.tables) == view
    with pytest.raises(TypeError, match="both"):
        TournamentView(event=view.event, tournament=view.event, entries={})
    async with club.bot.director.floor(view.event.id) as floor:
        assert isinstance(floor, Floor)
        resolve_name("bot.tournaments.ending:cancel")(floor=floor, cause=Cause.DIRECTOR)
        assert floor.event.status is Status.CANCELLED
    assert "cancel" in (await club.run(club.member("Bob"), "tournament standings", tournament="1")).lower()


async def test_a_batch_still_runs_its_old_callbacks(club):
    await club.run(club.member("Ann"), "table open")
    tables, table_id, calls = club.bot.tables, club.view().table.id, []
    async with tables.batch(tables._open(table_id).lock) as batch:
        tables.draft(batch, table_id)
        batch.supervise = lambda: calls.append("supervise")
        batch.committed.append(lambda: calls.append("committed"))
    assert calls == ["supervise", "committed"]
    assert tables.call_director == club.bot.director.join
    tables.call_director = lambda batch, tournament_id: calls.append(tournament_id)
    tables.call_director(batch, 7)
    assert calls[2:] == [7]


async def test_a_retired_method_reaches_its_successor(club):
    with mock.patch.object(club.bot.upkeep, "finish_erasures") as finish:
        await club.bot.get_cog("Upkeep").on_erasure_begun()
    finish.assert_called_once_with()


async def test_a_moved_cog_loads_as_an_extension_under_its_old_name(club):
    await club.bot.unload_extension("cogs.tournaments.season")
    await club.bot.load_extension("cogs.season")
    assert club.bot.get_cog("Seasons")
