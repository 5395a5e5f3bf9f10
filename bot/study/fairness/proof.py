"""The proof file: making one, writing it and reading it."""

import json
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from bot.engine.cards import DECK, UNKNOWN, codes
from bot.engine.dealer import Shuffle
from bot.engine.games import GAMES, Rules
from bot.errors import Refusal
from bot.study.fairness import commitment
from bot.study.fairness.order import dealing_order
from bot.study.phh import History, as_seen_by

MAX_PROOF_BYTES = 256 * 2**10
ONLOOKER = "onlooker"

_ABOUT = (
    "A Razzbot proof that none of the cards you saw was changed after the shuffle."
    " Check it with `razzbot verify FILE --fingerprint F`,"
    " where F is the fingerprint that the hand's message had before the betting."
)
_Digest = Annotated[str, Meta(pattern=r"\A[a-z2-7]{32}\Z")]
_Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class Opening(Struct, frozen=True, forbid_unknown_fields=True):
    position: Annotated[int, Meta(ge=0, le=2 * len(DECK) - 1)]
    card: Annotated[str, Meta(pattern=r"\A[2-9TJQKA][cdhs]\Z")]
    salt: _Digest


class Proof(Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    format: Literal[1]
    hand: _Count
    fingerprint: _Digest
    seen_by: Annotated[str, Meta(pattern=rf"\A(p[1-8]|{ONLOOKER})\Z")]
    rules: Rules
    starting_stacks: tuple[_Count, ...]
    actions: tuple[str, ...]
    """PHH lines, with `??` for each card that was not seen."""
    openings: tuple[Opening, ...]
    sealed: tuple[_Digest, ...]
    """The hashes that stand for all other positions."""

    def __repr__(self) -> str:
        return f"Proof(hand={self.hand})"

    @property
    def history(self) -> History:
        return History(self.rules, self.starting_stacks, self.actions, hand_id=self.hand)


def prove(history: History, shuffle: Shuffle, player: int | None) -> Proof:
    """The proof of what one player, or an onlooker, saw of a hand. `history` has every card."""
    if len(shuffle.salt) < commitment.SALT_BYTES:
        # Anyone could then work out the salts, and so try 52 cards against each sealed hash.
        raise Refusal("That hand was dealt without a fingerprint, so it has no proof. Try a later one.")
    seen = as_seen_by(history, player)
    # A redealt card stays sealed in the first deck, where its position would tell who had held it.
    positions = sorted(
        len(DECK) + shuffle.second_deck.index(draw.card) if draw.redealt else draw.place
        for draw in dealing_order(seen).draws
        if draw.card != UNKNOWN
    )
    cards, salts = shuffle.deck + shuffle.second_deck, commitment.salts(shuffle)
    return Proof(
        about=_ABOUT,
        format=1,
        hand=history.hand_id or 0,
        fingerprint=commitment.fingerprint(shuffle),
        seen_by=ONLOOKER if player is None else f"p{player + 1}",
        rules=seen.rules,
        starting_stacks=seen.starting_stacks,
        actions=seen.actions,
        openings=tuple([Opening(at, codes([cards[at]]), commitment.spell(salts[at])) for at in positions]),
        sealed=tuple(map(commitment.spell, commitment.seal(commitment.leaves(shuffle), positions))),
    )


def dumps(proof: Proof) -> str:
    """JSON, with a line for each action, opening and hash."""
    fields = []
    for name, value in msgspec.to_builtins(proof).items():
        text = json.dumps(value)
        if name in ("actions", "openings", "sealed"):
            text = "[\n" + ",\n".join([f"    {json.dumps(item)}" for item in value]) + "\n  ]"
        fields.append(f'  "{name}": {text}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def read(path: Path) -> Proof:
    try:
        with path.open("rb") as file:
            return loads(file.read(MAX_PROOF_BYTES + 1))
    except OSError as error:
        raise Refusal(f"Cannot read this file: {error.strerror}.") from None


def loads(content: bytes) -> Proof:
    if len(content) > MAX_PROOF_BYTES:
        raise _not_a_proof(f"it is over {MAX_PROOF_BYTES // 2**10} KiB")
    try:
        proof = msgspec.json.decode(content.decode("utf-8-sig"), type=Proof)
    except UnicodeError:
        raise _not_a_proof("it is not UTF-8 text") from None
    except RecursionError:
        raise _not_a_proof("its brackets nest too deeply") from None
    except (msgspec.DecodeError, Refusal) as error:
        # The error can quote the file, and control characters in it could command the terminal.
        raise _not_a_proof("".join(filter(str.isprintable, str(error)[:200])).rstrip(".")) from None
    if proof.rules.game_key not in GAMES:
        raise _not_a_proof(f"`game_key` must be one of {', '.join(GAMES)}")
    return proof


def _not_a_proof(reason: str) -> Refusal:
    return Refusal(f"This is not a proof file: {reason}. Use the file from /verify just as it came.")
