"""Hands that a member brings from elsewhere: the form, the wait, and what they open on. All are private."""

from msgspec.structs import replace

from bot.storage.hand_copies import UPLOAD_HOURS
from bot.study.phh.notation import first_cards
from bot.study.recap.retelling import retell
from bot.study.review.habits import Run
from bot.study.review.uploads import Upload
from bot.tables.stakes import limits
from bot.tables.state import Table
from bot.ui.pages.buttons import Button, ButtonStyle, button, in_rows, laid_out
from bot.ui.pages.forms import Form, TextField
from bot.ui.pages.page import GREY, RED, Page
from bot.ui.pages.pagination import page_at, spare_lines, split, turning
from bot.ui.pages.played import in_an_upload, upload_key
from bot.ui.pages.replay import Replay, replay_pages
from bot.ui.pages.review import PASTE, run_page
from bot.ui.pages.text import counted, plain, shortened, spread
from bot.ui.pages.why import why_pages

PASTE_FORM = Form(
    "Review a hand",
    "pasted",
    (
        TextField(
            "text",
            "PokerStars Razz, or PHH",
            help="Paste from the first line to the summary. For many hands, give /review a file.",
            max_length=4000,
            long=True,
        ),
    ),
)
_BAR = 8


def progress_page(upload: Upload, done: float) -> Page:
    filled = round(done * _BAR)
    return Page(f"Reviewing {counted(upload.count, 'hand')}… {'▰' * filled}{'▱' * (_BAR - filled)}")


def refused_page(reason: str) -> Page:
    return Page(title="Nothing to review", body=reason, colour=RED, rows=[[PASTE]])


def nothing_read_page(upload: Upload) -> Page:
    if upload.problems:
        others = f"\nNor could I read {counted(upload.unread - 1, 'other hand')}." * (upload.unread > 1)
        return refused_page(_problem(upload.problems[0]) + others)
    if upload.other_games:
        return refused_page(
            f"I passed over {counted(upload.other_games, 'hand')} of other games, and found no Razz."
        )
    return refused_page("I found no hand there with your down cards in it.")


def whose_page(upload_id: int, upload: Upload) -> Page:
    place, hand = next((place, hand) for place, hand in upload.hands.items() if hand.owners)
    names, which = hand.history.players, "This hand" if len(upload.hands) == 1 else f"Hand {place}"
    held = [
        f"**{names[index]}** {spread(first_cards(hand.history, index))}" for index in hand.owners.values()
    ]
    seats = [button(names[index], "upseat", upload_id, person) for person, index in hand.owners.items()]
    return Page(
        title="Which player were you?",
        body="\n".join([f"{which} shows more than one player's cards.", *held]),
        colour=GREY,
        rows=laid_out([], [PASTE], in_rows(seats, 3), spacer="Pick a seat"),
    )


def replay_page(upload_id: int, upload: Upload, place: int, at: int, page: int) -> Page:
    hand, key = upload.hands[place], upload_key(upload_id, place)
    is_playing, rules = hand.player is not None, hand.history.rules
    actions = [button("Review", "review", key, style=ButtonStyle.success)] * is_playing
    replay = Replay(
        hand.history,
        retell(hand.history, hand.player),
        ("upstep", upload_id, place),
        terms=f"{rules.game.name} {limits(rules.stakes)}",
        why=[button("Why?", "upwhy", upload_id, place)],
        actions=actions + _problems_button(upload_id, upload),
        behind_more=[button("Share with my cards", "posthand", key)] * (is_playing and upload.is_own),
        footer=_notes(upload) * (at == 0),
    )
    return page_at(replay_pages(replay, at), page)


def why_page(upload_id: int, upload: Upload, place: int, at: int) -> Page:
    hand = upload.hands[place]
    return page_at(why_pages(hand.history, hand.player, ("upwhy", upload_id, place)), at)


def list_page(upload_id: int, upload: Upload, run: Run, seated_at: Table | None) -> Page:
    played, aside = in_an_upload(upload_id, upload), _problems_button(upload_id, upload)
    page = run_page(replace(run, decisions=upload.decisions), played, seated_at, *aside)
    footer = " · ".join(filter(None, [_notes(upload), page.footer]))
    return replace(page, title=counted(upload.count, "hand"), footer=footer)


def problems_page(upload_id: int, upload: Upload, at: int) -> Page:
    more = upload.unread - len(upload.problems)
    lines = [*map(_problem, upload.problems), *[f"…and {more:,} more."] * bool(more)]
    route = "unread", upload_id
    blank = Page(title=f"{counted(upload.unread, 'hand')} not read", colour=GREY, rows=[turning(route, 1, 3)])
    bodies = split(lines or ["I read them all."], spare_lines(blank), spare_lines(blank), "\n\n")
    at = min(at, len(bodies) - 1)
    back = [button("Back", "uplist", upload_id)] * (at == 0)
    return replace(blank, body=bodies[at], rows=[back + turning(route, at, len(bodies))])


def _problem(told: str) -> str:
    return plain(shortened(told, 300))


def _problems_button(upload_id: int, upload: Upload) -> list[Button]:
    return [button(f"{upload.unread:,} not read", "unread", upload_id, 0, style=ButtonStyle.danger)] * bool(
        upload.unread
    )


def _notes(upload: Upload) -> str:
    left_out = {"not Razz": upload.other_games, "not yours": upload.not_own}
    return " · ".join(
        [*(f"{count:,} {why}" for why, count in left_out.items() if count), f"Kept {UPLOAD_HOURS} hours"]
    )
