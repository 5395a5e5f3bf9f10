"""A challenge's message, and the private answers about challenges."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.challenges.issuing import HANDS, MAX_OPEN, AtLimit, Hindered, Hindrance, Issued, Outcome, Unfit
from bot.challenges.progress import ChallengeView
from bot.challenges.results import Decider, Placing, Result, Showing
from bot.render.lettering import legible
from bot.render.posters.card_rows import CardRows, Face, Group, Row
from bot.render.posters.challenge import ChallengeResult, Score
from bot.storage.challenges import Challenge, Rivalry
from bot.storage.invitations import Obstacle
from bot.study.typed_cards import TypedCard
from bot.tables.state import Person
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.invitations import DECLINE, obstacle_sentence
from bot.ui.pages.page import GOLD, GREY, Page, paragraphs
from bot.ui.pages.text import address, countdown, counted, listed, ordinal, plain, shortened, signed

NAMES_SHOWN, RIVALS_SHOWN = 8, 10
NO_REMATCH = "A rematch is for those who were in a challenge, once it is over. `/challenge` starts a new one."

_UNFIT = {
    Unfit.ONESELF: "You are in your own challenge already, so name only your friends.",
    Unfit.NAMED_TWICE: "You named {name} twice.",
    Unfit.BOT: "{name} is a bot, and cannot play.",
    Unfit.OUTSIDER: "{name} cannot see this channel.",
    Unfit.BARRED: "{name} is barred from this server's games.",
}


def challenge_page(view: ChallengeView) -> Page:
    return _result_page(view, view.result) if view.result else _open_page(view)


def invitation_page(view: ChallengeView) -> Page:
    """The first post, with the mentions on a line of their own."""
    page = challenge_page(view)
    return replace(page, content=f"\n{page.content}").pinging(view.challenge.friend_ids)


def outcome_page(outcome: Outcome) -> Page:
    if isinstance(outcome, Issued):
        left_out = ["**Left out**", *_reasons(outcome.left_out)] if outcome.left_out else []
        return Page(paragraphs([["Your challenge is on."], left_out]), rows=[[_play(outcome.id)]])
    if isinstance(outcome, Hindered):
        shared = {each.id: each for each in outcome.friends.values() if isinstance(each, Challenge)}
        advice = (
            "Nothing was sent. Try `/challenge` with other names, or with none to open it to the channel."
        )
        return Page(paragraphs([_reasons(outcome.friends), [advice]]), rows=[_ways_in(list(shared.values()))])
    if isinstance(outcome, AtLimit):
        lead = (
            f"You have {MAX_OPEN} challenges open, which is the limit. You can make another when one closes."
        )
        lines = [f"{number}. {_link(each)}" for number, each in enumerate(outcome.open, start=1)]
        return Page("\n".join([lead, *lines]), rows=[_ways_in(outcome.open)])
    return Page(f"There is a rematch already: {_link(outcome.rematch)}", rows=[[_play(outcome.rematch.id)]])


def rivals_page(rivalries: Sequence[Rivalry]) -> Page:
    if not rivalries:
        return Page("You have no results against anyone yet. `/challenge` starts a match.")
    lines = [
        f"**{_name(each.rival_name)}**: won {each.wins}, lost {each.losses}"
        + (f", tied {each.ties}" if each.ties else "")
        for each in rivalries[:RIVALS_SHOWN]
    ]
    more = f"The {RIVALS_SHOWN} that you have played most." if len(rivalries) > RIVALS_SHOWN else ""
    return Page("**Your head-to-head records**", "\n".join(lines), more)


def _open_page(view: ChallengeView) -> Page:
    challenge = view.challenge
    if challenge.is_rematch:
        lead = "**{name}** wants a rematch: {hands} hands of {game}."
    elif challenge.open_to_all:
        lead = "**{name}** challenges anyone here to {hands} hands of {game}."
    else:
        lead = "**{name}** challenges {friends} to {hands} hands of {game}."
    named = [_name(challenge.members[each]) for each in challenge.friend_ids]
    friends = named[0] if len(named) == 1 else counted(len(named), "friend")
    challenger = _name(challenge.members.get(challenge.challenger_id, "Somebody"))
    terms = "You each play the same cards, whenever you like. The most chips wins."
    progress = [f"✅ **Finished:** {_names(view.finished)}"] if view.finished else []
    if view.awaited and not challenge.open_to_all:
        progress.append(f"⏳ **Still to play:** {_names(view.awaited)}")
    closing = f"It closes {countdown(view.closes_at)}. If you start and do not finish, you lose."
    return Page(
        lead.format(name=challenger, friends=friends, hands=HANDS, game=view.game_name),
        paragraphs([[terms], progress + _head_to_head(view), [closing]]),
        rows=[[_play(challenge.id), *([] if challenge.open_to_all else [DECLINE])]],
    )


def _result_page(view: ChallengeView, result: Result) -> Page:
    rematch = button("Rematch", "rematch", view.challenge.id, style=ButtonStyle.success)
    winners, game = [each.name for each in result.winners], view.game_name
    if not winners:
        if len(result.placings) > 1:
            why = "Nobody finished, so nobody wins."
        elif result.placings:
            why = f"Only {_name(result.placings[0].name)} played, so there is no result."
        else:
            why = "Nobody played, so there is no result."
        return Page(f"**The {game} challenge is over.**", why, colour=GREY, rows=[[rematch]])
    if len(winners) == 1:
        lead, headline = (
            f"**{_name(winners[0])}** wins the {game} challenge.",
            legible(winners[0]) or "Winner",
        )
    else:
        lead, headline = f"**{_names(winners)}** tie in the {game} challenge.", "A tie"
    scores = tuple(map(_score, result.placings[:NAMES_SHOWN]))
    picture = ChallengeResult(headline, scores, _deciding_hand(result.decider) if result.decider else None)
    unlisted = len(result.placings) - len(scores)
    return Page(
        lead,
        "\n".join(_head_to_head(view)),
        f"{counted(unlisted, 'more player')} took part." if unlisted else "",
        GOLD,
        [[rematch, button("My hands", "set", view.challenge.id), button("Records", "rivals")]],
        picture=picture,
        picture_in_words="\n".join(map(plain, picture.in_words("\n").splitlines())),
    )


def _score(placing: Placing) -> Score:
    if placing.rank is None:
        return Score("", placing.name, "unfinished", False)
    return Score(str(placing.rank), placing.name, signed(placing.score), placing.rank == 1)


def _deciding_hand(decider: Decider) -> CardRows:
    def row(showing: Showing, best: bool) -> Row:
        # On third street only the last card is up. Later, the first two and the seventh are down.
        down = range(len(showing.cards) - 1) if showing.folded_on == 3 else (0, 1, 6)
        faces = [
            Face(TypedCard.of(card), "hole" if place in down else "plain")
            for place, card in enumerate(showing.cards)
        ]
        net = signed(showing.net)
        caption = (
            f"{net}, folded on {ordinal(showing.folded_on)}" if showing.folded_on else f"{net}, stayed in"
        )
        return Row(legible(showing.name) or "★", caption, tuple(faces), best)

    rows = (row(decider.winner, True), row(decider.runner_up, False))
    swing = f"a swing of {decider.winner.net - decider.runner_up.net:,}"
    return CardRows((Group(f"Hand {decider.number + 1} decided it", swing, rows),))


def _head_to_head(view: ChallengeView) -> list[str]:
    if view.head_to_head is None:
        return []
    name, record = view.head_to_head
    line = f"**Head to head:** {_name(name)} {record.wins}, {_name(record.rival_name)} {record.losses}"
    return [line + (f", tied {record.ties}" if record.ties else "")]


def _reasons(friends: Mapping[Person, Hindrance]) -> list[str]:
    def reason(name: str, why: Hindrance) -> str:
        if isinstance(why, Obstacle):
            return obstacle_sentence(name, why)
        if isinstance(why, Challenge):
            return f"You and {plain(name)} have a challenge open already: {_link(why)}"
        return _UNFIT[why].format(name=plain(name))

    return list(dict.fromkeys(reason(friend.name, why) for friend, why in friends.items()))


def _play(challenge_id: int, label: str = "Play") -> Button:
    return button(label, "set", challenge_id, style=ButtonStyle.success)


def _ways_in(challenges: Sequence[Challenge]) -> list[Button]:
    if len(challenges) == 1:
        return [_play(challenges[0].id, "Play that one")]
    return [_play(each.id, f"Play the {ordinal(at)}") for at, each in enumerate(challenges[:5], start=1)]


def _link(challenge: Challenge) -> str:
    return address(challenge.guild_id, challenge.channel_id, challenge.message_id)


def _name(name: str) -> str:
    return plain(shortened(name, 20))


def _names(names: Sequence[str]) -> str:
    more = [counted(len(names) - NAMES_SHOWN, "other")] if len(names) > NAMES_SHOWN else []
    return listed([*map(_name, names[:NAMES_SHOWN]), *more])
