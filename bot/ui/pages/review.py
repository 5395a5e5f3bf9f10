"""Reviews: one decision, a run of hands, and a spot to try again. All of them name hidden cards, so all are private."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.engine.actions import Move
from bot.engine.cards import Cards, labels
from bot.engine.events import Acted
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.view import OwnView
from bot.render.panel import panel_scene
from bot.render.review import Bar, DecisionPicture, Leak, LeaksPicture
from bot.study.review import Choice, Reviewed
from bot.study.review.decisions import choices
from bot.study.review.habits import Run
from bot.study.strategy import Strength
from bot.tables.house import house_player
from bot.tables.state import Table
from bot.ui.pages import verdict
from bot.ui.pages.buttons import Button, ButtonStyle, button, in_rows, laid_out
from bot.ui.pages.page import FELT, GREY, RED, Page, paragraphs
from bot.ui.pages.played import Played
from bot.ui.pages.table import phrases
from bot.ui.pages.table.cards import card_lines
from bot.ui.pages.table.in_words import board_lines
from bot.ui.pages.text import counted, spread

LEAKS, PASTE = button("My leaks", "leaks"), button("Paste a hand", "paste")
_CHIPS_NOT_PRIZES = "This counts chips, not prizes"
_PAST = {
    Move.FOLD: "Folded",
    Move.CHECK: "Checked",
    Move.CALL: "Called",
    Move.COMPLETE: "Completed",
    Move.BET: "Bet",
    Move.RAISE: "Raised",
}


def decision_page(
    hand: Played,
    reviewed: Reviewed,
    at: int,
    count: int,
    held: Mapping[int, Cards],
    listed: int,
) -> Page:
    """`held` has the house players' down cards, if they are to be shown. `listed` is 1 for a reader who came from
    the list of `/review`, and whom Back takes there.

    The buttons keep to one row, where a panel that takes this page's place has nothing costly.
    """
    showing = int(bool(held))
    steps = [
        button("Back", "weigh", hand.key, max(at - 1, 0), showing, disabled=at == 0),
        button(
            "Next", "weigh", hand.key, at + 1, showing, style=ButtonStyle.primary, disabled=at + 1 == count
        ),
    ]
    ask = button("Ask others", "ask", hand.key, at, listed)
    others = [
        (hand.source or _retry(hand, at, listed)) if hand.private_because else ask,
        button("More", "weighmore", hand.key, at, showing, listed),
    ]
    where = f"{hand.label}, decision {at + 1} of {count}"
    page = verdict_page(reviewed, hand.history.players, held, where, hand.in_tournament)
    return replace(page, rows=[[*([hand.to_list] if listed else steps), *others]])


def more_page(
    hand: Played, reviewed: Reviewed, at: int, showing: int, listed: int, seated_at: Table | None
) -> Page:
    """A verdict's margins, and the buttons that its one row has no room for."""
    own = reviewed.own
    of_hand = [button("Whole hand", "weigh", hand.key, at, showing)] * bool(listed)
    if any(not own.public.players[index].folded for index in hand.house_seats):
        label = "Hide cards" if showing else "Their cards"
        of_hand.append(button(label, "weigh", hand.key, at, int(not showing), listed))
    foot = [
        button("Back", "weigh", hand.key, at, showing, listed),
        _retry(hand, at, listed),
        *_play_on(seated_at),
    ]
    elsewhere = [*filter(None, [hand.source]), LEAKS, _drills(own)]
    rows = laid_out([], foot, [of_hand, elsewhere], spacer=f"Decision {at + 1}")
    return Page(
        title=f"Hand {hand.number} in figures",
        body=verdict.margins(own, reviewed.verdict),
        footer="In chips, with 95% margins. A fold is 0.",
        rows=rows,
    )


def no_decision_page(hand: Played, seated_at: Table | None) -> Page:
    onward = [hand.source or LEAKS, *_play_on(seated_at)]
    return Page(f"Hand {hand.number} has no decision of yours to review.", rows=[onward])


def not_yours_page(hand_id: int) -> Page:
    told = f"You were not in hand #{hand_id}, and a review is of your own decisions."
    return Page(told, rows=[[LEAKS, _play_the_expert("")]])


def nothing_to_review_page(seated_at: Table | None) -> Page:
    told = (
        "You have no finished hand with a decision of yours here yet. Play a few, and I will find your leaks. "
        "Or paste one from PokerStars."
    )
    play = _play_on(seated_at) or [_play_the_expert("")]
    return Page(told, rows=[[*play, button("Drills", "drills"), replace(PASTE, label="Paste")]])


def run_page(run: Run, hands: Mapping[int, Played], seated_at: Table | None, aside: Button = PASTE) -> Page:
    worst, habit = run.costliest[0], run.habit
    if habit:
        times = "once" if len(habit.mistakes) == 1 else f"{len(habit.mistakes)} times"
        body = f"**Costliest habit:** {habit.name} ({times}, {habit.loss:.1f} big bets)."
    else:
        body = "**No mistakes** that I can be sure of. Well played."
    opens = [
        button(
            f"Explain {number}", "weigh", hands[each.hand_id].key, each.at, 0, 1, style=ButtonStyle.primary
        )
        for number, each in enumerate(run.costliest, start=1)
    ]
    spot = habit.mistakes[0] if habit else worst
    retry = _retry(hands[spot.hand_id], spot.at, 1)
    # Someone who is playing for chips, or against the expert already, is only shown the way back.
    may_step_up = not seated_at or (seated_at.kind.free_chips and seated_at.terms.strength != Strength.EXPERT)
    expert = [_play_the_expert(worst.reviewed.own.public.rules.game_key)] if may_step_up else []
    leaks = tuple([_leak(each.reviewed, hands[each.hand_id].label) for each in run.costliest])
    picture = LeaksPicture("Costliest decisions" if habit else "Closest calls", leaks)
    in_tournament = any(hands[hand_id].in_tournament for hand_id in run.hand_ids)
    return Page(
        title="Your last " + (f"{len(run.hand_ids)} hands" if len(run.hand_ids) > 1 else "hand"),
        body=body,
        footer=_CHIPS_NOT_PRIZES * in_tournament,
        colour=RED if habit else FELT,
        rows=laid_out(
            [],
            [_drills(worst.reviewed.own), *(expert or _play_on(seated_at))],
            [opens, [retry, aside]],
            spacer=counted(run.decisions, "decision"),
        ),
        picture=picture,
        picture_in_words="\n".join(
            f"{number}. {leak.in_words()} big bets" for number, leak in enumerate(picture.leaks, start=1)
        ),
    )


def question_page(hand: Played, at: int, deal: int, own: OwnView, listed: int) -> Page:
    """`deal` is 0 for the spot as it was played, and otherwise numbers a fresh one like it."""
    answers = {
        choice: ("guess", hand.key, at, deal, number, listed) for number, choice in enumerate(choices(own))
    }
    back = button("Back", "weigh", hand.key, at, 0, listed)
    return quiz_page(own, _names(hand, own, deal), answers, _source(hand, deal), back)


def quiz_page(
    own: OwnView,
    names: Sequence[str],
    answers: Mapping[Choice, tuple[str, *tuple[int | str, ...]]],
    where: str,
    back: Button | None,
) -> Page:
    """The question of Try again and of a drill. `answers` gives each button's kind and arguments.

    The buttons are grey, name no amount and have words of their own, so that nobody takes one for a move at a table.
    """
    buttons = [
        button(f"I'd {choice}" if isinstance(choice, Move) else labels(choice), *target)
        for choice, target in answers.items()
    ]
    foot = [back] if back else []
    if own.public.phase is Phase.DISCARD:
        asked, rows = "Which two would you discard?", laid_out([], foot, in_rows(buttons, 3), "Pick a pair")
    else:
        *others, last = (
            phrases.offer(move, own.public.options[move]) for move in answers if isinstance(move, Move)
        )
        # Three moves fill a phone's row, and each of them leads to a way back.
        asked, rows = f"{', '.join(others)} or {last}?".capitalize(), [[*buttons, *foot][:3]]
    return Page(
        title="Quiz: what would you do?",
        body=asked,
        footer=f"{where} · no chips are at stake",
        colour=GREY,
        rows=rows,
        picture=_picture(own, names, {}),
        picture_in_words=_in_words(own, names, {}, ()),
    )


def answer_page(
    hand: Played, at: int, deal: int, reviewed: Reviewed, listed: int, seated_at: Table | None
) -> Page:
    onward = [
        button("Another like it", "retry", hand.key, at, deal + 1, listed, style=ButtonStyle.primary),
        button("Back", "weigh", hand.key, at, 0, listed),
        *(_play_on(seated_at) or [_drills(reviewed.own)]),
    ]
    page = verdict_page(
        reviewed, _names(hand, reviewed.own, deal), {}, _source(hand, deal), hand.in_tournament
    )
    return replace(page, rows=[onward])


def verdict_page(
    reviewed: Reviewed,
    names: Sequence[str],
    held: Mapping[int, Cards],
    where: str,
    in_tournament: bool = False,
    split: Sequence[Bar] = (),
) -> Page:
    """A `split` of members' answers takes the place of the bars for what each choice is worth."""
    own, bars = reviewed.own, tuple(split) or verdict.bars(reviewed)
    title, body, colour = verdict.heading_and_reason(reviewed)
    notes = [where, *["average chips won"] * (not split), *[_CHIPS_NOT_PRIZES] * in_tournament]
    return Page(
        title=title,
        body=body,
        footer=" · ".join(notes),
        colour=colour,
        picture=replace(_picture(own, names, held), bars=bars, measure="Answers" if split else "In chips"),
        picture_in_words=_in_words(own, names, held, bars),
    )


def _picture(own: OwnView, names: Sequence[str], held: Mapping[int, Cards]) -> DecisionPicture:
    public, panel = own.public, panel_scene(own, names)
    rows = list(panel.table.rows)
    for index, down in held.items():
        first = public.players[index].first_down
        rows[index] = replace(rows[index], down=down[:first], seventh=down[first:])
    heading = f"{public.rules.game.name} · {STREET_NAMES[public.street]} street", f"Pot {public.pot:,}"
    panel = replace(panel, table=replace(panel.table, rows=tuple(rows)))
    return DecisionPicture(panel, heading, tuple(_deeds(own).items()))


def _deeds(own: OwnView) -> dict[int, str]:
    """Each opponent's last action on this street."""
    public = own.public
    acts = [e for e in public.events if isinstance(e, Acted) and e.street == public.street]
    return {act.player: phrases.deed(act) for act in acts if act.player != own.player}


def _in_words(own: OwnView, names: Sequence[str], held: Mapping[int, Cards], bars: Sequence[Bar]) -> str:
    public, written = own.public, phrases.written_names(tuple(names))
    table = [
        f"**{STREET_NAMES[public.street].capitalize()} street** · pot {public.pot:,}",
        *board_lines(public, written, own.player),
        *(f"{written[index]} {deed}" for index, deed in _deeds(own).items()),
        *(f"{written[index]} held {spread(down)}" for index, down in held.items()),
    ]
    return paragraphs([[bar.in_words() for bar in bars], table, card_lines(own)])


def deed(choice: Choice) -> str:
    return _PAST[choice] if isinstance(choice, Move) else f"Discarded {labels(choice)}"


def _leak(each: Reviewed, where: str) -> Leak:
    own = each.own
    what = deed(each.choice) + f" on {STREET_NAMES[own.public.street]} street" * isinstance(each.choice, Move)
    cost = f"−{each.worth.loss:.2f}" if round(each.worth.loss, 2) else "0"
    up = own.me.board + own.public.community
    return Leak(what, cost, each.worth.is_mistake, own.down, up, where)


def _names(hand: Played, own: OwnView, deal: int) -> Sequence[str]:
    return house_names(own) if deal else hand.history.players


def house_names(own: OwnView) -> list[str]:
    """For the players of a freshly dealt spot."""
    return [house_player(seat + 1).name for seat in range(len(own.public.players))]


def _source(hand: Played, deal: int) -> str:
    return "A new deal" if deal else f"{hand.label} again"


def _retry(hand: Played, at: int, listed: int) -> Button:
    return button("Try again", "retry", hand.key, at, 0, listed)


def _drills(own: OwnView) -> Button:
    return button("Drills", "drills", own.public.rules.game_key)


def _play_on(seated_at: Table | None) -> list[Button]:
    return [button("Play on", "cards", seated_at.id, style=ButtonStyle.success)] if seated_at else []


def _play_the_expert(game_key: str) -> Button:
    return button("Play the expert", "expert", game_key, style=ButtonStyle.success)


def for_a_dm(page: Page) -> Page:
    """The page without the buttons that need a server."""
    needs_server = ("leaks", "drills", "expert")
    rows = [[each for each in row if each.id.partition(":")[0] not in needs_server] for row in page.rows]
    return replace(page, rows=rows)
