import pytest

from bot.engine.games import Stakes
from bot.errors import Refusal
from bot.tables.stakes import describe, parse, presets


@pytest.mark.parametrize(
    ("text", "stakes"),
    [
        (" Standard ", Stakes(5, 10, 20, 40)),
        ("20/40", Stakes(5, 10, 20, 40)),
        ("2-4", Stakes(1, 1, 2, 4)),
        ("1,000 / 2,000 bring in 400, ante 0", Stakes(0, 400, 1_000, 2_000)),
    ],
)
def test_stakes_are_read_as_typed(text, stakes):
    assert parse(text) == stakes == parse(describe(stakes))


@pytest.mark.parametrize("text", ["", "20", "40/20", "1/2", "20/40 ante 21", "5/9999999", "2.5/5", "²/4"])
def test_bad_stakes_are_refused(text):
    with pytest.raises(Refusal):
        parse(text)


def test_every_preset_survives_its_description():
    assert [parse(describe(preset)) for preset in presets().values()] == list(presets().values())
