import subprocess
import sys

import numpy as np
import pytest

from bot.study.search import meaning


def test_each_sentence_is_nearest_to_its_paraphrase_though_they_share_no_word():
    pairs = {
        "my internet died": "lost the wifi connection",
        "is this rigged": "unfair cheating",
        "how much money": "price in dollars",
        "a king or queen": "royal faces",
        "wait ten minutes": "pause for an hour",
    }
    nearness = np.array([*map(meaning.vector, pairs)]) @ np.array([*map(meaning.vector, pairs.values())]).T
    assert nearness.argmax(axis=1).tolist() == [*range(len(pairs))]


def test_case_accents_and_emoji_change_nothing():
    pieces = meaning.encoder().pieces
    assert pieces("What’s the ANTÉ 🃏?") == pieces("what's the ante?") != pieces("what's the ante")


@pytest.mark.parametrize("text", ["", "\0", "".join(map(chr, range(128))), "zq" * 100, "ﷺ" * 200, "½" * 200])
def test_any_text_gives_a_unit_vector_for_bounded_work(text):
    assert len(meaning.encoder().pieces(text)) <= meaning.MOST_PIECES
    assert np.linalg.norm(meaning.vector(text)) == pytest.approx(1, abs=1e-4)


def test_training_in_batches_sees_the_vectors_that_the_bot_does():
    encoder, sentences = meaning.encoder(), ["who goes first", "what beats what"]
    together = encoder.vectors(np.array([*map(encoder.pieces, sentences)]))
    assert np.allclose(together, [*map(meaning.vector, sentences)], atol=1e-4)


def test_the_texts_are_read_without_numpy_or_the_model():
    code = "import sys; from bot.study import rulebook; rulebook.load(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
