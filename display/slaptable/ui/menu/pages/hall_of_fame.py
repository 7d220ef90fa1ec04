"""The records, on the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from slaptable.session.people import PersonRecord
from slaptable.ui.draw.animals import portrait
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.wording import name_of, reaction
from slaptable.ui.menu.model import Page
from slaptable.ui.menu.pictures import draw_grid, draw_words
from slaptable.ui.menu.screen import Menu

TITLE = "Hall of fame"
_ROWS = 8


def hall_of_fame(menu: Menu, records: Callable[[], Sequence[PersonRecord]]) -> Page:
    full_picture = partial(draw_records, players=records())
    return Page(
        TITLE, [menu.back_item()], full_picture=full_picture, watch=lambda: records()[:_ROWS]
    )


def draw_records(sheet: Sheet, players: Sequence[PersonRecord]) -> None:
    if not players:
        draw_words(sheet, "Finish a game to be the first")
        return
    rows = []
    for rank, player in enumerate(players[:_ROWS], 1):
        times = map(reaction, (player.fastest_us, player.mean_us))
        cells = f"{rank}.  {name_of(player)}", str(player.wins), str(player.games), *times
        rows.append((partial(portrait, player.picture), cells))
    draw_grid(sheet, ("", "Wins", "Games", "Fastest", "Mean"), rows)
