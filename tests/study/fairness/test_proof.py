import json
from random import Random

import pytest

from bot.errors import Refusal
from bot.study import fairness
from tests.study.fairness.deals import dealt, full_table, proof_of

ODD_VALUES = [
    *(None, True, -1, 0, 1, 51, 52, 103, 104, 2**63, 10**400, 1.5, [], [[]], {}, [1, 1], ["x"]),
    *("", "??", "As", "p8", "razz", "super-razz", "\x1b[2J", "\ud800", "a" * 32, "a" * 32 + "\n"),
    *("p1 sm", "p1 sm -", "p2 sd", "p1 sd ????", "p8 sm AsKs", "d db As", "d dh p1 ??", "p1 cbr 0", "# x"),
]


def damage(rng, value):
    """Changes, drops or repeats one thing, at any depth."""
    key = rng.choice(
        [*value, *["actions"] * 4 * ("actions" in value)] if isinstance(value, dict) else range(len(value))
    )
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.9:
        damage(rng, value[key])
    elif rng.random() < 0.6:
        value[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))
    elif isinstance(value, list) and rng.random() < 0.6:
        value.insert(rng.randrange(len(value)), value[key])
    else:
        del value[key]


@pytest.mark.parametrize("game", ["razz", "super-razz"])
def test_a_damaged_file_is_refused_clearly_or_proves_the_same_cards(game):
    rng, refusals = Random(game), 0
    proof = proof_of(full_table(1, game) if game == "super-razz" else dealt(1, game, seats=3), 1)
    text, draws = fairness.dumps(proof), fairness.check(proof).draws
    for _ in range(400):
        if rng.random() < 0.75:
            damage(rng, document := json.loads(text))
            content = json.dumps(document).encode()
        else:
            at = rng.randrange(len(text))
            content = text[:at].encode() + rng.randbytes(rng.randrange(3)) + text[at + 1 :].encode()
        try:
            order, message = fairness.check(fairness.loads(content), proof.fingerprint), ""
        except Refusal as refusal:
            refusals, message = refusals + 1, str(refusal)
        else:
            assert order.draws == draws
        assert message.isprintable()
        assert len(message) < 400
    assert refusals > 300


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "truncated"),
        (b"\xff\xfe{\x00", "not UTF-8"),
        (b'{"format": 2}', "format"),
        (b'{"\\u001b[2J": 1}', r"unknown field `\[2J`"),
        (b'{"rules": {"x": ' + b"[" * 100_000, "nest too deeply"),
        (b" " * (fairness.MAX_PROOF_BYTES + 1), "over 256 KiB"),
    ],
    ids=range(6),
)
def test_what_is_no_proof_is_named(content, reason):
    with pytest.raises(Refusal, match=f"not a proof file.*{reason}"):
        fairness.loads(content)


def test_a_file_saved_again_on_windows_is_the_same_proof():
    proof = proof_of(dealt(1, "razz"), 0)
    assert fairness.loads(fairness.dumps(proof).replace("\n", "\r\n").encode("utf-8-sig")) == proof
