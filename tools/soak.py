"""Plays games on end through the real loop, with every button mashed in every screen.

Run it as `python -m tools.soak`.
"""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from msgspec.structs import replace

from slaptable.table.deal import HUMAN
from slaptable.ui.game.screen import GameScreen
from slaptable.ui.menu.mash_guard import HOLDER_IDLE_US
from slaptable.ui.menu.screen import Menu
from slaptable.wiring.model import MENU, Control
from tests.support.drain import drain
from tests.support.party import Party, unrendered

_LONGEST_PRESS_MS = 700
_MASH_MS = 5000
_MENU_SHARE = 0.002  # of presses; it pauses the game
# The way to every page, from the first menu.
_PATHS = (
    (),
    ("Lessons", "How to play"),
    ("More",),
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


class Soak:
    def __init__(self, party: Party, seed: int) -> None:
        self.finished = 0
        self._party = party
        self._rng = Random(seed)
        self._lets_go_us: dict[Control, int] = {}
        party.step_us = 50_000
        for owner, name in (
            (party.store, "reset_settings"),
            (party.store, "reset_records"),
            (party.store, "discard"),
            (party.frontend, "quit"),
            (party.box, "listen"),
        ):
            setattr(owner, name, _forbidden(name))

    def round(self) -> None:
        """Mash in one of the menus, find the way back, and mash through a game to its end."""
        party = self._party
        self._go_home()
        party.choose(*_PATHS[self.finished % len(_PATHS)])
        self._mash_for(_MASH_MS)
        if self._rng.random() < 0.05:
            self._let_go()
            party.wait(95_000)  # into attract mode
            self._mash_for(_MASH_MS)
        self._go_home()
        party.settings.rules = replace(party.settings.rules, time_limit_s=180)
        party.choose("Play")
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
        for _ in range(20):
            self._let_go()
            screen = party.screen
            if not isinstance(screen, Menu):
                if isinstance(screen, GameScreen):
                    self._finish_game()
                party.press("menu").wait(100)
                continue
            party.wait(HOLDER_IDLE_US / 1000 + 100)
            if "Play" in party.rows:
                screen.plan.sit(0, HUMAN)
                screen.invalidate()
                return
            if "Hold to leave" in party.rows:
                party.choose("Hold to leave")
            party.press("menu")
        raise AssertionError(f"{party.screen} cannot be left")

    def _finish_game(self) -> None:
        party = self._party
        game = party.game
        give_up_us = party.now_us + 6 * 3600 * 1_000_000
        while not (isinstance(party.screen, Menu) and "Rematch" in party.rows):
            assert party.now_us < give_up_us, "the game does not end"
            self._mash_for(_MASH_MS if party.at_table else 1000, only_while=party.screen)
            if not party.at_table and "Rematch" not in party.rows:
                self._let_go()
                party.wait(700).press("menu")
        assert game.referee.winner is not None, "the game was given up"
        self.finished += 1
        self._mash_for(_MASH_MS, only_while=party.screen)

    def _mash_for(self, ms: int, only_while: object = None) -> None:
        party = self._party
        until_us = party.now_us + ms * 1000
        while party.now_us < until_us and only_while in (None, party.screen):
            self._mash(_MENU_SHARE)

    def _mash(self, menu_share: float) -> None:
        party, rng = self._party, self._rng
        for control in party.pins.wiring.buttons:
            at_us = party.now_us + rng.randrange(party.step_us)
            if control in self._lets_go_us:
                if self._lets_go_us[control] <= party.now_us:
                    del self._lets_go_us[control]
                    party.pins.push(control, False, at_us)
            elif rng.random() < (menu_share if control == MENU else 0.08):
                self._lets_go_us[control] = at_us + rng.randrange(_LONGEST_PRESS_MS * 1000)
                party.pins.push(control, True, at_us)
        party.wait(party.step_us / 1000)

    def _let_go(self) -> None:
        while self._lets_go_us:
            self._party.pins.push(self._lets_go_us.popitem()[0], False, self._party.now_us)
        self._party.wait(100)


def _forbidden(name: str) -> Callable[[], None]:
    def fail() -> None:
        raise AssertionError(f"mashing led to {name}")

    return fail


def soak(folder: Path, games: int, rendered: int, seed: int, reports: int = 10) -> Iterator[Vitals]:
    with Party(folder, real=True, size=(1280, 720)) as party:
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
    click.echo(f"{'games':>6} {'objects':>9} {'MB':>6} {'files':>6}")
    with TemporaryDirectory() as folder:
        for v in soak(Path(folder), games, rendered, seed):
            click.echo(f"{v.games:6} {v.objects:9} {v.resident_mb or 0:6.1f} {v.open_files or 0:6}")


if __name__ == "__main__":
    main()
