"""The lists of past games and closest races, from which any can be watched."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from slaptable.session.progress.past_games import PastGame
from slaptable.table.deal import HUMAN, Seat
from slaptable.ui.draw import wording
from slaptable.ui.draw.photo_finish import draw_race_alone
from slaptable.ui.draw.wording import name_of
from slaptable.ui.menu.model import Item, Page
from slaptable.ui.menu.pictures import draw_counts
from slaptable.ui.menu.screen import Menu

PAGE = 8
Watch = Callable[[Menu, PastGame, int], None]  # with the time to start from


class History(Protocol):
    changes: int

    def latest(self, count: int, skip: int) -> list[PastGame]: ...

    def closest(self, count: int) -> list[PastGame]: ...


def past_games(menu: Menu, history: History, watch: Watch, skip: int = 0) -> Page:
    games = history.latest(PAGE + 1, skip)
    items = [_game_item(menu, game, watch) for game in games[:PAGE]]
    if games[PAGE:]:
        older = partial(past_games, history=history, watch=watch, skip=skip + PAGE)
        items.append(Item("Older games", act=partial(menu.swap, older)))
    note = "The newest come first." if games else "Every game is kept here, to watch again."
    return Page("Past games", [*items, menu.back_item()], note=note, watch=lambda: history.changes)


def closest_races(menu: Menu, history: History, watch: Watch) -> Page:
    items = [_race_item(menu, game, watch) for game in history.closest(PAGE + 1)]
    note = "Each game’s closest race." if items else "No race has had two slaps yet."
    return Page(
        "Closest races", [*items, menu.back_item()], note=note, watch=lambda: history.changes
    )


def _game_item(menu: Menu, game: PastGame, watch: Watch) -> Item:
    seats = _named(menu, game.seats)
    winner = None if game.winner is None else seats[game.winner]
    return Item(
        f"{name_of(winner)} won" if winner else "No winner",
        _when(game),
        f"It lasted {wording.clock(game.length_us)}.\nChoose it to watch.",
        act=partial(watch, menu, game, 0),
        place=winner.place if winner else None,
        portrait=winner.picture if winner else "",
        picture=partial(draw_counts, seats=seats, counts=game.counts),
    )


def _race_item(menu: Menu, game: PastGame, watch: Watch) -> Item:
    race, seats = game.closest, _named(menu, game.racers)
    assert race
    winner = seats[race.slaps[0].seat]
    return Item(
        name_of(winner),
        wording.margin(race.margin_us or 0),
        f"{_when(game)}.\nChoose it to watch.",
        act=partial(watch, menu, game, race.shown_us),
        place=winner.place,
        portrait=winner.picture,
        picture=partial(draw_race_alone, race=race, seats=seats),
    )


def _named(menu: Menu, seats: Sequence[Seat]) -> list[Seat]:
    """A computer goes by its level, which says more of an old game than its place does."""
    return [
        menu.plan.people.as_now(seat)
        if seat.player == HUMAN
        else replace(seat, name=wording.player_name(seat.player).removesuffix(" computer"))
        for seat in seats
    ]


def _when(game: PastGame) -> str:
    when = datetime.fromisoformat(game.played)
    return f"{when.day} {when:%b %Y, %H:%M}"
