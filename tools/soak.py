"""Plays games, nights and practice on end through the real loop, mashing in every screen.

Run it as `python -m tools.soak`.
"""

import gc
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

import click
from msgspec.structs import replace

from slaptable.boards.phones.handset import MOST_WAIT_US
from slaptable.session.attribution import Result
from slaptable.session.live_game import LiveGame
from slaptable.session.start_options import StartOptions
from slaptable.table.deal import HUMAN
from slaptable.ui.game.screen import GameScreen
from slaptable.ui.menu.frame import LOGO
from slaptable.ui.menu.mash_guard import HOLDER_IDLE_US
from slaptable.ui.menu.screen import Menu
from tests.support.drain import drain
from tests.support.party import Party, unrendered
from tools.masher import Masher

_MASH_MS = 5000
_MOST_PEOPLE = 12  # the crowd makes new ones all the time
_WAYS_OUT = ("Hold to leave", "End the night", "Hold to end the night", "Leave", "Menu")
_OCCASIONS = (
    ("Play",),
    ("People", "Game night", "Start"),
    ("Play",),
    ("Lessons", "Drill"),
    ("People", "Phones", "Play"),
    ("Lessons", "First lesson"),
    ("Play",),
)
# The way to every page, from the first menu.
_PATHS = (
    (),
    ("Lessons", "How to play"),
    ("Lessons", "Progress"),
    ("Lessons", "Past games"),
    ("Lessons", "Closest races"),
    ("People", "Phones"),
    ("More",),
    ("More", "Levels"),
    ("More", "USB buttons"),
    ("More", "Even it up"),
    ("More", "House rules"),
    ("More", "House rules", "Patterns"),
    ("People",),
    ("People", "Who is playing"),
    ("People", "Hall of fame"),
    ("People", "Rename or forget"),
    ("More", "Screen and keys"),
    ("More", "Screen and keys", "Keys"),
    ("More", "Screen and keys", "Keys", "Blue"),
    ("More", "Service"),
    ("More", "Service", "Button test"),
    ("More", "Service", "Lamp test"),
    ("More", "Service", "Sound"),
    ("More", "Service", "Screen and timing"),
)


class Vitals(NamedTuple):
    games: int
    objects: int
    resident_mb: float | None  # these two are known on Linux only
    open_files: int | None


class PatientParty(Party):
    def press(self, button: str, ms: float = 30) -> Self:
        """A slow phone holds up everybody's presses, so wait to see what this one did."""
        return super().press(button, ms).wait(MOST_WAIT_US / 1000)


class Soak:
    def __init__(self, party: Party, seed: int) -> None:
        self.finished = 0
        self._party = party
        self._rng = Random(seed)
        party.step_us = 50_000
        self._masher = Masher(party, self._rng)
        for owner, name in (
            (party.store, "reset_settings"),
            (party.store, "reset_records"),
            (party.store, "discard"),
            (party.frontend, "quit"),
            (party.box, "listen"),
            (party.box.usb, "forget"),
        ):
            setattr(owner, name, _forbidden(name))
        end = party.navigator.games.end

        def end_only_if_won(game: LiveGame) -> list[Result]:
            assert game.referee.winner is not None, "mashing gave a game up"
            return end(game)

        party.navigator.games.end = end_only_if_won  # type: ignore[method-assign]

    def round(self) -> None:
        """Mash in one of the menus, find the way back, and mash through a game or practice."""
        party = self._party
        self._go_home()
        party.choose(*_PATHS[self.finished % len(_PATHS)])
        self._mash_for(_MASH_MS)
        if self._rng.random() < 0.05:
            self._masher.let_go()
            party.wait(95_000)  # into attract mode
            self._mash_for(_MASH_MS)
        self._go_home()
        party.settings.rules = replace(party.settings.rules, time_limit_s=180)
        party.store.night.time_limit_s = 180
        party.choose(*_OCCASIONS[self.finished % len(_OCCASIONS)])
        self._finish_game()

    def vitals(self) -> Vitals:
        drain(self._party.store)
        gc.collect()
        objects = len(gc.get_objects())
        if sys.platform != "linux":
            return Vitals(self.finished, objects, None, None)
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        files = len(list(Path("/proc/self/fd").iterdir()))
        return Vitals(self.finished, objects, pages * os.sysconf("SC_PAGE_SIZE") / 1e6, files)

    def _go_home(self) -> None:
        """Reach the first menu with the buttons alone, from wherever the mashing led."""
        party = self._party
        for _ in range(30):
            self._masher.let_go()
            screen = party.screen
            if not isinstance(screen, Menu):
                if isinstance(screen, GameScreen):
                    self._finish_game()
                party.press("menu").wait(100)
                continue
            party.wait(HOLDER_IDLE_US / 1000 + 100)
            if party.screen is not screen:
                continue
            self._seat_red()
            if party.title == LOGO and not party.store.night.is_on:
                return
            if party.title == LOGO:
                party.choose("People", "Game night")
            elif ways := [way for way in _WAYS_OUT if way in party.rows]:
                party.choose(ways[0])
            else:
                party.press("menu")
        raise AssertionError(f"{party.screen} cannot be left")

    def _seat_red(self) -> None:
        plan = self._party.menu.plan
        if not (self._party.navigator.games.in_play or self._party.store.night.is_on):
            del plan.people.known[_MOST_PEOPLE:]
        plan.sit(0, HUMAN)
        self._party.screen.invalidate()

    def _finish_game(self) -> None:
        """Through any screens before it, and any pauses in it."""
        party, game = self._party, None
        give_up_us = party.now_us + 6 * 3600 * 1_000_000
        while game is None or game.referee.winner is None or party.at_table:
            assert party.now_us < give_up_us, f"no game ends, at {party.screen}"
            game = party.game if party.at_table else game
            self._mash_for(_MASH_MS if party.at_table else 1000, only_while=party.screen)
            if isinstance(party.screen, Menu) and "Resume" in party.rows:
                self._masher.let_go()
                party.wait(700).press("menu")
        self.finished += 1
        self._mash_for(_MASH_MS, only_while=party.screen)

    def _mash_for(self, ms: int, only_while: object = None) -> None:
        party = self._party
        until_us = party.now_us + ms * 1000
        while party.now_us < until_us and only_while in (None, party.screen):
            self._masher.step()


def _forbidden(name: str) -> Callable[[], None]:
    def fail() -> None:
        raise AssertionError(f"mashing led to {name}")

    return fail


def soak(folder: Path, games: int, rendered: int, seed: int, reports: int = 10) -> Iterator[Vitals]:
    options = StartOptions(phones=True)
    with PatientParty(folder, options, real=True, size=(1280, 720), ahead=True) as party:
        run = Soak(party, seed)
        drawn = 0
        for report in range(1, reports + 1):
            while run.finished < games * report / reports:
                draw = drawn * games <= run.finished * rendered and drawn < rendered
                drawn += draw
                with nullcontext() if draw else unrendered():
                    run.round()
            yield run.vitals()


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True)
@click.option("--rendered", default=20, show_default=True, help="How many of them are drawn.")
@click.option("--seed", default=1, show_default=True)
def main(games: int, rendered: int, seed: int) -> None:
    logging.disable(logging.WARNING)  # each plugging and unplugging is logged
    click.echo(f"{'games':>6} {'objects':>9} {'MB':>6} {'files':>6}")
    with TemporaryDirectory() as folder:
        for v in soak(Path(folder), games, rendered, seed):
            click.echo(f"{v.games:6} {v.objects:9} {v.resident_mb or 0:6.1f} {v.open_files or 0:6}")


if __name__ == "__main__":
    main()
