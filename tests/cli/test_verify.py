import pytest

from bot.cli import main
from bot.engine.cards import labels
from bot.study import fairness
from tests.study.fairness.deals import full_table, proof_of

PLAY = full_table(1, "super-razz")
PROOF = proof_of(PLAY, 1)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "proof.json"
    path.write_text(fairness.dumps(PROOF))
    return path


def test_it_says_what_was_checked_and_what_is_left_to_the_reader(file, capsys):
    assert main(["verify", str(file)]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Hand #7, Super Razz, as p2 saw it\n")
    assert f"p2  {labels(PLAY.setup.shuffle.deck[5:10])}" in out
    assert f"All {len(PROOF.openings)} cards match the fingerprint {PROOF.fingerprint}." in out
    assert "reshuffled pile is secret, so that is not checked" in out
    assert "compare that with the one that the hand's message had before the betting" in out


@pytest.mark.parametrize(
    ("typed", "code", "words"),
    [
        (f" `{PROOF.fingerprint.upper()}` ", 0, "That is the fingerprint you gave"),
        ("a" * 32, 1, "✗ Hand #7 does not check out. This proof is for the fingerprint"),
        (PROOF.fingerprint[:8], 1, "A fingerprint is 32"),
        ("", 1, "A fingerprint is 32"),
    ],
)
def test_the_fingerprint_is_compared_whole(file, capsys, typed, code, words):
    assert main(["verify", str(file), "--fingerprint", typed]) == code
    assert words in "".join(capsys.readouterr())


def test_a_changed_or_missing_file_fails(file, capsys):
    file.write_text(file.read_text().replace(PROOF.openings[0].salt, "a" * 32))
    assert main(["verify", str(file)]) == 1
    assert main(["verify", str(file.with_name("nothing.json"))]) == 1
    out, err = capsys.readouterr()
    assert not out
    assert "do not give the fingerprint" in err
    assert "Cannot read this file" in err
