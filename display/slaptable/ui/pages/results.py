"""Pages about a game that is over, or was cut short."""

from collections.abc import Sequence
from functools import partial

from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.gamefile import GameFile
from slaptable.table.lamps import slap_lamps
from slaptable.table.referee import Referee
from slaptable.table.replay import replay
from slaptable.table.scorecard import Scorecard
from slaptable.ui.menu.page import Action, Item, Page
from slaptable.ui.views.menu_pictures import draw_counts
from slaptable.ui.views.scorecard import draw_scorecard
from slaptable.ui.views.wording import clock


def scorecard(
    deal: Deal, seats: Sequence[Seat], figures: Scorecard, referee: Referee, items: Sequence[Item]
) -> Page:
    poster = partial(
        draw_scorecard, deal=deal, seats=tuple(seats), scorecard=figures, counts=referee.game.counts
    )
    winners = [] if referee.winner is None else [seats[referee.winner].place]
    return Page("", items, poster=poster, lamps=slap_lamps(winners))


def interrupted(saved: GameFile, resume: Action, discard: Action) -> Page:
    played, referee = clock(saved.reached_us), replay(saved).referee
    items = [Item("Resume it", f"from {played}", "Everyone sits where they were.", act=resume)]
    if referee.winner is None:  # or it was cut off in a race that may end it, which must be run
        items.append(Item("Give it up", help="It ends with no winner.", act=discard, hold=True))
    return Page(
        "A game was cut short",
        items,
        picture=partial(draw_counts, seats=saved.deal.seats, counts=referee.game.counts),
        lamps=slap_lamps(seat.place for seat in saved.deal.seats if seat.player == HUMAN),
    )
