"""How many threads NumPy gets is the program's choice, not a library's."""

import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("code", "threads"),
    [
        ("import bot.study.strategy, bot.cli", "None"),
        ("from bot.cli import main; main(['odds', 'A23', 'vs', '456'])", "1"),
        ("import tools", "1"),
    ],
)
def test_only_a_program_limits_the_threads(code, threads):
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    script = f"{code}; import os; print(os.environ.get('OPENBLAS_NUM_THREADS'))"
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True)
    assert done.stdout.split()[-1].decode() == threads
