"""What any invitation carries, and why one could not be sent."""

from bot.storage.invitations import BETWEEN_TWO, FROM_ONE, Obstacle, Reason
from bot.ui.pages.buttons import button
from bot.ui.pages.page import Page
from bot.ui.pages.text import countdown, plain

DECLINE = button("Never invite me", "no-invitations")
"""Goes on every message that invites someone."""
DECLINED_PAGE = Page(
    "Nobody can invite you now, in any server. `/settings` turns invitations back on.",
    rows=[[button("Undo", "switch", "invitations", 1)]],
)

_OBSTACLES = {
    Reason.DECLINED: "{name} has turned invitations off.",
    Reason.SENDER_SPENT: "That would take you past {from_one} invitations in a day. You can send it {when}.",
    Reason.PAIR_SPENT: "You have invited {name} {between_two} times in a day. You can again {when}.",
    Reason.GUEST_SPENT: "{name} has had a day's share of invitations, and can have another {when}.",
}


def obstacle_sentence(name: str, obstacle: Obstacle) -> str:
    when = countdown(obstacle.until) if obstacle.until else ""
    return _OBSTACLES[obstacle.reason].format(
        name=plain(name), when=when, from_one=FROM_ONE, between_two=BETWEEN_TWO
    )
