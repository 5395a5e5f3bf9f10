"""One hand of a finished set: what the others did with it, and its replay. Both are private."""

from collections.abc import Sequence

from bot.engine.phases import STREET_NAMES
from bot.render.posters.set_hand import Outcome, SetHand
from bot.sets.comparing import Ending, best_at, endings, folded_on
from bot.storage.sets import Entry, HandSet
from bot.study.phh import History
from bot.study.recap.retelling import retell
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.page import Page
from bot.ui.pages.pagination import page_at
from bot.ui.pages.played import set_key
from bot.ui.pages.replay import Replay, replay_pages
from bot.ui.pages.sets.playing import which_hand
from bot.ui.pages.text import counted, plain, shortened, signed


def hand_page(hand_set: HandSet, number: int, entry: Entry, everyone: Sequence[Entry]) -> Page:
    found, best = endings(everyone, number), best_at(everyone, number)
    own_ending, deal = folded_on(entry.paths[number]), hand_set.pack.deals[number]
    picture = SetHand(
        deal.cards[deal.seat][: hand_set.game.down_cards + 1],
        signed(entry.nets[number]),
        signed(hand_set.pack.pars[number]),
        tuple([_outcome(each, each.folded_on == own_ending) for each in found]),
    )
    place, is_last = (hand_set.id, number), number + 1 == hand_set.size
    looks = [button("Review", "weighworst", set_key(*place)), button("Replay", "setreplay", *place, 0)]
    if entry not in best:
        looks.append(button("Best result", "setreplay", *place, 1))
    steps = [
        button("Back", "sethand", hand_set.id, max(number - 1, 0), disabled=number == 0),
        button("Next", "sethand", hand_set.id, number + 1, style=ButtonStyle.primary, disabled=is_last),
        button("My score", "setnext", hand_set.id),
    ]
    finishers = sum(each.members for each in found)
    if finishers == 1:
        title, body = "Nobody else has finished yet", "Come back to see what they do with these cards."
    else:
        title, body = _most_usual(found, finishers), _best_line(number, entry, best)
    return Page(
        title=title,
        body=body,
        footer=which_hand(hand_set, number),
        rows=[looks, steps],
        picture=picture,
        picture_in_words="\n".join(picture.in_words()),
    )


def replay_page(hand_set: HandSet, number: int, history: History, best: bool, stop: int, page: int) -> Page:
    """With `best`, the history is of whoever did best with the hand."""
    replay = Replay(
        history,
        retell(history, hand_set.pack.deals[number].seat),
        ("setreplay", hand_set.id, number, int(best)),
        shared=best,
        terms=which_hand(hand_set, number),
        actions=[_back_to(hand_set, number)],
    )
    return page_at(replay_pages(replay, stop), page)


def _back_to(hand_set: HandSet, number: int) -> Button:
    return button("Compare", "sethand", hand_set.id, number)


def _outcome(ending: Ending, is_own: bool) -> Outcome:
    what = f"folded on {STREET_NAMES[ending.folded_on]}" if ending.folded_on else "stayed in"
    results = " to ".join(dict.fromkeys([signed(ending.worst), signed(ending.best)]))
    return Outcome(what, ending.members, results, is_own)


def _most_usual(found: Sequence[Ending], finishers: int) -> str:
    usual = max(found, key=lambda ending: ending.members)
    if usual.folded_on:
        return f"{usual.members:,} of {finishers:,} folded on {STREET_NAMES[usual.folded_on]} street"
    return f"{usual.members:,} of {finishers:,} stayed to the end"


def _best_line(number: int, entry: Entry, best: Sequence[Entry]) -> str:
    name = "you" if entry in best else plain(shortened(best[0].name, 16))
    result = signed(best[0].nets[number])
    if len(best) > 1:
        return f"Best: **{result}**, by {name} and {counted(len(best) - 1, 'other')}."
    return f"Best: **{result}**, by {name}."
