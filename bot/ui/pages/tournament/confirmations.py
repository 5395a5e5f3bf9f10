"""The questions asked before something is done to a tournament that may not have been meant."""

from collections.abc import Sequence

from bot.tournaments.scheduling import series
from bot.tournaments.scheduling.series import AppliesTo, Night
from bot.tournaments.state import Status, Tournament
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import Button, ButtonStyle, button, laid_out
from bot.ui.pages.page import Page
from bot.ui.pages.text import countdown, counted, plain, timestamp
from bot.ui.pages.tournament.changes import dates, differences
from bot.ui.pages.tournament.phrases import register_button
from bot.ui.pages.tournament.replies import named

LEFT_ALONE = Page("Nothing was changed.")
_LEAVE = button("Leave it", "tleave")


def start(view: TournamentView) -> Page:
    tournament = view.tournament
    due = (
        f"{countdown(tournament.starts_at)}, on {timestamp(tournament.starts_at, 'F')}"
        if tournament.starts_at
        else "when it is full"
    )
    players = counted(len(view.entries), "player")
    return _ask(
        f"Start {_placed(tournament)} now, with {players}? It is due to start {due}.",
        button("Start now", "tstartnow", tournament.id, style=ButtonStyle.success),
    )


def cancel(view: TournamentView, stop_repeating: bool | None) -> Page:
    """With `stop_repeating` None, a series offers both ways."""
    tournament, running = view.tournament, view.tournament.status is Status.RUNNING

    def confirm(label: str, stop: bool) -> Button:
        return button(label, "tcancelnow", tournament.id, int(stop), int(running), style=ButtonStyle.danger)

    players = counted(len({entry.user_id for entry in view.entries.values()}), "player")
    told = f"Cancel {_placed(tournament)}?"
    if tournament.starts_at and not running:
        told += f" It is due on {timestamp(tournament.starts_at, 'F')}."
    if running:
        told += " **It is being played now**, and no prize would be paid."
    if view.entries:
        paid = tournament.plan.buy_in and not tournament.plan.practice
        told += f" {players} would be {'refunded' if paid else 'told'}."
    if not series.repeats(tournament):
        return _ask(told, confirm("Cancel it", False))
    skip, end = confirm("Skip this night", False), confirm("End the series", True)
    return _ask(told, *([skip, end] if stop_repeating is None else [end] if stop_repeating else [skip]))


def pause(tournament: Tournament, paused: bool) -> Page:
    verb = "Pause" if paused else "Resume"
    return _ask(f"{verb} {_placed(tournament)}?", _yes(verb, "tpause", tournament.id, int(paused)))


def remove(tournament: Tournament, user_id: int, name: str) -> Page:
    running = tournament.status is Status.RUNNING
    confirm = button("Remove", "tremovenow", tournament.id, user_id, int(running), style=ButtonStyle.danger)
    outcome = (
        "They are disqualified: no place, prize, points or refund."
        if running
        else "Any buy-in is refunded, and they cannot enter again unless you let them back."
    )
    return _ask(f"Remove {plain(name)} from {_placed(tournament)}?", confirm, body=outcome)


def register(tournament: Tournament) -> Page:
    plan = tournament.plan
    price = f", for {plan.buy_in:,} chips" if plan.buy_in and not plan.practice else ""
    return Page(
        f"Enter {_placed(tournament)}{price}?", rows=laid_out([register_button(tournament)], [_LEAVE])
    )


def withdraw(tournament: Tournament) -> Page:
    return _ask(f"Withdraw from {_placed(tournament)}?", _yes("Withdraw", "unregister", tournament.id))


def edit(
    before: Tournament,
    after: Tournament,
    key: int,
    applies_to: AppliesTo | None,
    dropped: Sequence[Night] = (),
    too_late: str = "",
) -> Page:
    """With `applies_to` None, it asks which nights. `too_late` says why the open lobby keeps its terms."""
    lines = "\n".join(differences(before.plan, before.scheduled, after))
    if dropped:
        lines += f"\n\n⚠️ **{counted(len(dropped), 'night')} would not be played:**\n"
        lines += dates([each.start for each in dropped])
    if too_late:
        confirm = _yes("Change later nights", "tedit", key, AppliesTo.EVERY_ONE)
        return _ask(
            f"{too_late} Change {named(before)} and every night after it instead?", confirm, body=lines
        )
    if applies_to:
        nights = ", and every later night" * (series.repeats(before) and applies_to is AppliesTo.EVERY_ONE)
        confirm = _yes("Change it", "tedit", key, applies_to)
        return _ask(f"Change {_placed(before)}{nights}?", confirm, body=lines)
    return _ask(
        f"Change only {_placed(before)}, or every later night too?",
        _yes("This one", "tedit", key, AppliesTo.THIS_ONE),
        _yes("Every one", "tedit", key, AppliesTo.EVERY_ONE),
        body=lines,
    )


def _placed(tournament: Tournament) -> str:
    return f"{named(tournament)} in <#{tournament.channel_id}>"


def _yes(label: str, kind: str, *arguments: int | str) -> Button:
    return button(label, kind, *arguments, style=ButtonStyle.primary)


def _ask(question: str, *answers: Button, body: str = "") -> Page:
    return Page(question, body, rows=[[*answers, _LEAVE]])
