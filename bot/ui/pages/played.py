"""A finished hand as one member played it, wherever that was: at a table, in a set, or on another site."""

from msgspec import Struct

from bot.storage.erasure import FIRST_STAND_IN
from bot.storage.hands import FinishedHand, Purse
from bot.study.phh import History
from bot.study.review.uploads import Upload
from bot.ui.pages.buttons import Button, button


class Played(Struct, frozen=True):
    key: str
    """Names the hand in a button's id, for `interactions.played_lookup`."""
    number: str
    """A table's hand has a "#" before it."""
    history: History
    player: int
    in_tournament: bool = False
    house_seats: tuple[int, ...] = ()
    """Those whose cards the member may look at."""
    is_brought: bool = False
    """From elsewhere, and so with no name, and no card that the member does not know."""
    private_because: str = ""
    """Why the member cannot post it."""
    source: Button | None = None
    """Leads to where the review was opened, if that page has been replaced."""
    to_list: Button = button("Back", "leaklist")

    @property
    def label(self) -> str:
        return self.number if self.number.startswith("#") else f"Hand {self.number}"


def at_a_table(hand: FinishedHand, player: int) -> Played:
    # Members who were erased have negative ids too, and their cards stay hidden.
    house = [index for index, user_id in enumerate(hand.user_ids) if FIRST_STAND_IN < user_id < 0]
    is_practice = hand.purse is Purse.PRACTICE
    return Played(
        str(hand.id), f"#{hand.id}", hand.history, player, hand.is_tournament, tuple(house * is_practice)
    )


def set_key(set_id: int, number: int) -> str:
    return f"s{set_id}.{number}"


def upload_key(upload_id: int, place: int) -> str:
    return f"u{upload_id}.{place}"


def in_an_upload(upload_id: int, upload: Upload) -> dict[int, Played]:
    """By place in the file."""
    return {
        place: Played(
            *(upload_key(upload_id, place), str(place), history, player),
            in_tournament=upload.hands[place].in_tournament,
            is_brought=True,
            private_because="" if upload.is_own else "Only the member who posted that hand can share it.",
            source=button("Replay", "upstep", upload_id, place, 0),
            to_list=button("Back", "uplist", upload_id),
        )
        for place, (history, player) in upload.played.items()
    }
