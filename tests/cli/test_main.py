"""What every subcommand gets from `main`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import rtoml

from bot.cli import SUBCOMMANDS, main
from tests.patience import PATIENCE_SECONDS

ROOT = Path(__file__).parents[2]

# A process with one more subcommand, whose `run` is the first argument.
WITH_PROBE = """
import signal, sys, types
from bot.cli import SUBCOMMANDS, main
from bot.errors import Refusal
probe = sys.modules["bot.cli.probe"] = types.ModuleType("probe")
probe.add_arguments = lambda parser: parser.add_argument("code")
probe.run = lambda args: exec(args.code) or 3
SUBCOMMANDS["probe"] = "run some code"
sys.exit(main(["probe", sys.argv[1]]))
"""


def python(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )


def probe(code, **options):
    return python("-c", WITH_PROBE, code, **options)


def test_version():
    version = rtoml.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    done = python("-m", "bot", "--version")
    assert (done.returncode, done.stdout) == (0, f"razzbot {version}\n")


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_each_subcommand_is_listed_and_has_help(name, capsys):
    for arguments, expected in (["--help"], f"\n    {name}"), ([name, "--help"], f"usage: razzbot {name} "):
        with pytest.raises(SystemExit, match=r"^0$"):
            main(arguments)
        assert expected in capsys.readouterr().out


@pytest.mark.parametrize("argument", ["deal", "--deal"])
def test_an_unknown_argument_is_a_usage_error(argument, capsys):
    with pytest.raises(SystemExit, match=r"^2$"):
        main([argument])
    assert argument in capsys.readouterr().err


def test_a_subcommand_loads_no_other_and_sets_the_exit_code():
    done = probe("print(*sys.modules)")
    loaded = set(done.stdout.split())
    assert done.returncode == 3
    assert {name for name in loaded if name.startswith("bot.")} == {"bot.cli", "bot.cli.probe", "bot.errors"}
    assert not loaded & {"discord", "asyncio"}


def test_output_and_refusals_are_utf8_whatever_the_code_page():
    done = probe("print('K♠'); raise Refusal('No second K♠.')", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stdout, done.stderr) == (1, "K♠\n", "No second K♠.\n")


def test_ctrl_c_is_quiet():
    done = probe("signal.default_int_handler(signal.SIGINT, None)")
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no EPIPE")
@pytest.mark.parametrize("length", [1, 1_000_000])
def test_a_closed_pipe_is_quiet(length):
    reader, writer = os.pipe()
    os.close(reader)
    done = probe(f"print('x' * {length})", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")
