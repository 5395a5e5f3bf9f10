"""Shuffling, and the Merkle tree that commits to every position of the shuffle.

Positions count from 0 at the top of the deck. A Super game's second deck follows on, at 52 to 103.
"""

from base64 import b32encode
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from hashlib import sha256, shake_256
from random import Random

from bot.engine.cards import DECK, Card, codes
from bot.engine.dealer import Shuffle
from bot.engine.games import Game

SALT_BYTES = 32
HASH_BYTES = 20
_LEAF, _BRANCH, _ROOT, _SALTS = (
    b"razzbot-1-leaf:",
    b"razzbot-1-branch:",
    b"razzbot-1-root:",
    b"razzbot-1-salts:",
)
_CODES = [codes([card]).encode() for card in DECK]


def shuffle(rng: Random, game: Game) -> Shuffle:
    """Draws all of a hand's randomness."""
    deck = tuple(rng.sample(DECK, len(DECK)))
    second_deck = tuple(rng.sample(DECK, len(DECK))) if game.is_super else ()
    return Shuffle(deck, second_deck, rng.randbytes(SALT_BYTES))


def fingerprint(shuffle: Shuffle) -> str:
    """32 letters and digits that commit to every card of the shuffle and give away none."""
    hashes = leaves(shuffle)
    return _spell_root(_subtree(hashes), len(hashes))


def salts(shuffle: Shuffle) -> list[bytes]:
    """A salt for each position. Knowing some reveals nothing about the others, or about the hand's own salt."""
    size = HASH_BYTES * (len(shuffle.deck) + len(shuffle.second_deck))
    stream = shake_256(_SALTS + shuffle.salt).digest(size)
    return [stream[start : start + HASH_BYTES] for start in range(0, size, HASH_BYTES)]


def leaf(position: int, card: Card, salt: bytes) -> bytes:
    return _hash(_LEAF + bytes([position]) + _CODES[card] + salt)


def leaves(shuffle: Shuffle) -> list[bytes]:
    salted = zip(shuffle.deck + shuffle.second_deck, salts(shuffle), strict=True)
    return [leaf(position, card, salt) for position, (card, salt) in enumerate(salted)]


def seal(hashes: Sequence[bytes], opened: Collection[int]) -> list[bytes]:
    """The hash of each largest subtree that has no opened position, from left to right."""
    return [_subtree(hashes[span.start : span.stop]) for span in sealed_spans(range(len(hashes)), opened)]


def sealed_spans(span: range, opened: Collection[int]) -> Iterator[range]:
    if not any(position in span for position in opened):
        yield span
    elif len(span) > 1:
        half = len(span) // 2
        yield from sealed_spans(span[:half], opened)
        yield from sealed_spans(span[half:], opened)


def fingerprint_from(parts: Mapping[range, bytes], size: int) -> str:
    """The fingerprint of a tree, given the hashes of subtrees that cover it."""
    return _spell_root(_climb(range(size), parts.get), size)


def spell(digest: bytes) -> str:
    return b32encode(digest).decode().lower()


def _climb(span: range, known: Callable[[range], bytes | None]) -> bytes:
    half = len(span) // 2
    return known(span) or _hash(_BRANCH + _climb(span[:half], known) + _climb(span[half:], known))


def _subtree(hashes: Sequence[bytes]) -> bytes:
    half = len(hashes) // 2
    return _hash(_BRANCH + _subtree(hashes[:half]) + _subtree(hashes[half:])) if half else hashes[0]


def _spell_root(top: bytes, size: int) -> str:
    return spell(_hash(_ROOT + bytes([size]) + top))


def _hash(message: bytes) -> bytes:
    return sha256(message).digest()[:HASH_BYTES]
