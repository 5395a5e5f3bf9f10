import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def imported_tests(source):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return [name for name in names if any(part.startswith("test_") for part in name.split("."))]


@pytest.mark.parametrize(
    "line",
    [
        "from tests.cogs.test_a import b",
        "from tests.cogs import test_a",
        "import tests.test_a",
        "from . import test_a",
    ],
)
def test_each_way_of_importing_a_test_module_is_seen(line):
    assert imported_tests(line)


def test_what_tests_share_is_in_support_modules():
    paths = [*ROOT.glob("tests/**/*.py"), *ROOT.glob("tools/**/*.py")]
    assert Path(__file__) in paths
    assert {path: found for path in paths if (found := imported_tests(path.read_text("utf-8")))} == {}
