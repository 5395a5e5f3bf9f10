"""Every night's offer, its reminders and its notices."""

from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.tournaments import payouts
from bot.tournaments.every_night import Obstacle, usual_terms
from bot.tournaments.scheduling import series
from bot.tournaments.state import Status, Tournament
from bot.ui.pages.buttons import Button, ButtonStyle, button, laid_out
from bot.ui.pages.page import Page
from bot.ui.pages.text import countdown, listed, plain, timestamp
from bot.ui.pages.tournament.phrases import register_button

STOPPED = Page("Every night is off. A night that you have entered already stands.")
_OBSTACLES = {
    Obstacle.TERMS: "Its terms are not the ones that you agreed to.",
    Obstacle.CHIPS: "Your wallet is short of the buy-in. `/daily` gives you more.",
    Obstacle.FULL: "It is full.",
    Obstacle.NOT_ALLOWED: "It is not open to you.",
    Obstacle.ROLE_UNKNOWN: "Discord did not tell me whether you have the role that it needs.",
    Obstacle.EARLY: "A director started it early.",
}


def every_night_button(tournament: Tournament) -> Button:
    return button("Every night", "nightly", tournament.series_id)


def offer(tournament: Tournament, is_on: bool) -> Page:
    """`is_on` if the member is a regular on other terms."""
    terms = usual_terms(tournament)
    label = f"Yes, for {terms.price:,} a night" if terms.price else "Yes, every night"
    agree = button(label, "nightlyon", tournament.series_id, terms.checksum, style=ButtonStyle.success)
    way_out = _stop_button(tournament) if is_on else button("No thanks", "tleave")
    body = f"### Play {plain(tournament.plan.name)} every night?\n{_explanation(tournament)}"
    return Page(body=body, rows=laid_out([agree], [way_out]))


def offer_again(tournament: Tournament) -> Page:
    return replace(offer(tournament, is_on=False), content="The terms have changed since I asked.")


def switched_on(tournament: Tournament) -> Page:
    body = f"### You are in {plain(tournament.plan.name)} every night\n{_explanation(tournament)}"
    skip = [_skip_button(tournament)] * (tournament.status is Status.REGISTERING)
    return Page(body=body, rows=[[*skip, _stop_button(tournament)]])


def _explanation(tournament: Tournament) -> str:
    terms = usual_terms(tournament)
    facts = [
        listed([GAMES[key].name for key in terms.games]),
        f"buy-in **{terms.price:,}**" if terms.price else "**free**",
        *[f"bounty {terms.bounty:,}"] * bool(terms.bounty),
        f"payouts: {payouts.describe_payouts(terms.shares)}",
    ]
    lines = [
        " · ".join(facts),
        "",
        "- I remind you the day before, and you can say no.",
        "- I enter you at the start, only on these terms.",
        "- It stops if you miss two nights in a row.",
    ]
    if tournament.status is Status.REGISTERING and not terms.cover(tournament.plan):
        lines.append("\nThe coming night has other terms, so enter it with **Register**.")
    return "\n".join(lines)


def skipped(tournament: Tournament, refund: int) -> Page:
    told = f"You are out of {_title(tournament)}. Every night goes on after it."
    return Page(told + f" {refund:,} chips are back in your wallet." * bool(refund))


def reminder(tournament: Tournament, has_agreed: bool) -> Page:
    start, price = tournament.starts_at or 0, tournament.plan.price
    when = f"{_title(tournament)} starts {countdown(start)}, {timestamp(start, 'F')}."
    if has_agreed:
        told = f"I will enter you then, for {price:,} chips." if price else "I will enter you then."
        return Page(f"{when} {told}", rows=[[_skip_button(tournament), _stop_button(tournament)]])
    told = "Its terms are not the ones that you agreed to, so I will not enter you."
    reading = [button("Details", "tdetails", tournament.id), every_night_button(tournament)]
    rows = laid_out(
        [register_button(tournament)], [_skip_button(tournament), _stop_button(tournament)], [reading]
    )
    return Page(f"{when} {told}", rows=rows)


def not_entered(tournament: Tournament, obstacle: Obstacle, now: float) -> Page:
    costly = [register_button(tournament)] * (tournament.is_open(now) and obstacle is not Obstacle.FULL)
    return Page(
        f"I did not enter you in {_title(tournament)}. {_OBSTACLES[obstacle]}",
        rows=laid_out(costly, [_stop_button(tournament)]),
    )


def lapsed(tournament: Tournament) -> Page:
    told = f"You missed two nights of **{plain(tournament.plan.name)}**, so I have stopped entering you."
    return Page(told, rows=[[every_night_button(tournament)]])


def _title(tournament: Tournament) -> str:
    return f"**{plain(series.title(tournament))}**"


def _skip_button(tournament: Tournament) -> Button:
    return button("Not this time", "unregister", tournament.id)


def _stop_button(tournament: Tournament) -> Button:
    return button("Stop Every night", "nightlyoff", tournament.series_id)
