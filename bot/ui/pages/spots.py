"""What a member posts of a hand: one decision, for the server to answer, or the whole of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.actions import Move
from bot.engine.view import OwnView
from bot.storage.hand_copies import POST_DAYS, Post
from bot.study.phh import final_hand
from bot.study.recap.retelling import retell
from bot.study.review import Choice, Reviewed
from bot.study.review.decisions import choices
from bot.ui.pages import verdict
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.page import Page
from bot.ui.pages.pagination import page_at
from bot.ui.pages.played import Played
from bot.ui.pages.replay import Replay, replay_pages
from bot.ui.pages.review import LEAKS, deed, quiz_page, verdict_page
from bot.ui.pages.text import counted, plain
from bot.ui.pages.why import why_pages


def preview_page(played: Played, post: Post, own: OwnView, listed: int) -> Page:
    assert post.decision is not None
    back = button("Back", "weigh", played.key, post.decision, 0, listed)
    share = button("Share here", "postspot", played.key, post.decision, style=ButtonStyle.primary)
    return replace(
        _question(0, post, own),
        title="Ask what others would do?",
        body="They see this, with your cards. Once they answer, they see the whole hand.",
        footer=f"Kept {POST_DAYS} days",
        rows=[[share, back]],
    )


def spot_page(post_id: int, post: Post, own: OwnView, name: str) -> Page:
    """It is public, and never changes but for its count."""
    content = with_count(f"**What would you do?**\n-# {plain(name)} asks · ", 0)
    return replace(_question(post_id, post, own), content=content, title="", footer="Your answer is private")


def with_count(content: str, answers: int) -> str:
    asking = content.rpartition(" ·")[0]
    return f"{asking} · {counted(answers, 'answer') if answers else 'No answers yet'}"


def answer_page(
    post_id: int, post: Post, reviewed: Reviewed, made: Choice, answers: Sequence[int], had_chosen: bool
) -> Page:
    """`reviewed` is of the reader's answer, and `made` is what the player did. The bars are the split."""
    offered, history = choices(reviewed.own), post.history
    shares = {choice: answers.count(at) / max(len(answers), 1) for at, choice in enumerate(offered)}
    split = [
        verdict.bar(reviewed, choice, share, f"{share:.0%}")
        for choice, share in shares.items()
        if isinstance(choice, Move) or share or choice in (reviewed.choice, reviewed.verdict.best)
    ]
    net = final_hand(history).stacks[post.player] - history.starting_stacks[post.player]
    result = f"{'won' if net > 0 else 'lost'} **{abs(net):,}**" if net else "broke even"
    what, where = deed(made), counted(len(answers), "answer") + " · your first choice stands" * had_chosen
    whole_hand = button("See the hand", "poststep", post_id, 0, style=ButtonStyle.primary)
    return replace(
        verdict_page(reviewed, history.players, {}, where, post.in_tournament, split),
        content=f"The player **{what[0].lower()}{what[1:]}**, and {result}.",
        rows=[[whole_hand, LEAKS]],
    )


def replay_page(post_id: int, post: Post, at: int, page: int = 0) -> Page:
    replay = Replay(
        post.history,
        retell(post.history, post.player),
        ("poststep", post_id),
        shared=True,
        why=[button("Why?", "postwhy", post_id)],
    )
    return page_at(replay_pages(replay, at), page)


def why_page(post_id: int, post: Post, at: int) -> Page:
    return page_at(why_pages(post.history, None, ("postwhy", post_id)), at)


def _question(post_id: int, post: Post, own: OwnView) -> Page:
    answers = {choice: ("spot", post_id, at) for at, choice in enumerate(choices(own))}
    return quiz_page(own, post.history.players, answers, "", None)
