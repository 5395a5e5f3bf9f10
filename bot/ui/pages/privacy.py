"""The messages of /privacy."""

from bot.storage import backups, data_export, erasure
from bot.storage.hand_copies import POST_DAYS, UPLOAD_HOURS
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.page import RED, Page
from bot.ui.pages.text import counted

_KEPT = (
    "I keep your Discord id, the names you played under, your settings, chips, hands, results, drills, "
    "reminders, pings, challenges and invitations, and what admins did to your wallet. Hands that you bring are kept "
    f"for {UPLOAD_HOURS} hours, and spots and their answers for {POST_DAYS} days. I read a message only when someone "
    "picks **Review this hand** on it.\n\n"
    "Both buttons cover every server where you have used me."
)
_WARNING = (
    "**This cannot be undone.** In every server:\n"
    "- Your chips, statistics, settings and hand history are gone.\n"
    f"- Others keep the hands and results that they shared with you, where you become “{erasure.NAME}”.\n"
    "- Messages already in Discord stay there.\n"
    "- A bar from a server's games stays in force, under a hash of your id.\n"
    f"- My backups hold your data for up to {backups.OTHERS_KEPT_DAYS} days more.\n\n"
    f"You can come back as a newcomer. So that this is no way to get fresh chips, it can be done once in "
    f"{erasure.AGAIN_DAYS} days, and I keep a hash of your id for that long."
)

KEPT_PAGE = Page("Nothing was erased.")
ERASED_PAGE = Page("Your data is erased. Your name is coming off your old hands now.")


def menu_page() -> Page:
    choices = [
        button("Download my data", "dossier", data_export.NEWEST, data_export.NEWEST),
        button("Erase my data…", "erase"),
    ]
    return Page("**Your data**", _KEPT, rows=[choices])


def download_page(part: data_export.Part) -> Page:
    note = f"Your data, and {counted(part.hands, 'hand')} with `??` for the cards that you never saw."
    older = [button("Download older data", "dossier", *part.older)] if part.older else []
    return Page(note, rows=[older])


def download_name(before_hand: int, before_transfer: int) -> str:
    suffix = "" if before_hand == data_export.NEWEST else f"-before-{before_hand}-{before_transfer}"
    return f"razzbot-data{suffix}.zip"


def warning_page(user_id: int) -> Page:
    choices = [
        button("Erase everything", "erase-now", user_id, style=ButtonStyle.danger),
        button("Keep my data", "erase-not"),
    ]
    return Page("**Erase your data?**", _WARNING, colour=RED, rows=[choices])
