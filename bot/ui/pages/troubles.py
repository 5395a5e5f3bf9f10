"""What a member reads when their command could not be finished."""

from bot.ui.pages.page import Page

BUG = Page("Something went wrong on my side. Your chips are safe; please try again.")
INTERRUPTED = Page("I had to restart before I could finish that. Your chips are safe; try again shortly.")
NO_ANSWER = Page("Discord is having trouble, so that may not have finished. Check, then try again.")
NOT_IN_THREAD = "I am not in this private thread. Mention me here first, then try again."

_NO_ACCESS = "I lack a permission here. A moderator can allow it under Edit Channel, Permissions."
_REFUSALS = {
    50001: _NO_ACCESS,
    50013: _NO_ACCESS,
    160005: "This thread is locked. Try again in another channel.",
    160006: "This server has as many active threads as Discord allows. Close one, or use a channel with no table.",
    200000: "This server's AutoMod blocked my message. A moderator can see why in its alerts.",
    200001: "This server's AutoMod blocked the thread's name. Use a channel with no table, or ask a moderator.",
    400001: "Discord has limited file uploads in this server, and refused that. Try again later.",
}


def refused_by_discord(code: int) -> Page:
    return Page(
        _REFUSALS.get(code, f"Discord refused that, with error {code}. Try again, or tell a moderator.")
    )


def not_in_server(invite_url: str) -> str:
    return f"Only my commands were added to this server. To deal, I must join it: [add me]({invite_url})."
