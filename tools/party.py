"""The whole program on a fake clock, played through mock pins, keys and clicks."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from typing import Self
from unittest import mock

import pygame

from slaptable.app.assembly import begin
from slaptable.app.board_setup import BoardSetup
from slaptable.app.box import Box
from slaptable.app.loop import Loop
from slaptable.app.wishes import Wishes
from slaptable.boards.mock import MockPanel, MockProbe
from slaptable.boards.open import BoardChoice
from slaptable.rules.cards import parse_cards
from slaptable.rules.settings import PRESETS, Rules
from slaptable.service.watchdog import Watchdog
from slaptable.store.store import Store
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.live import LiveGame
from slaptable.ui.cabinet import Cabinet
from slaptable.ui.flow import Flow
from slaptable.ui.input.gestures import Point
from slaptable.ui.menu.cursor import HOLD_US
from slaptable.ui.menu.screen import Menu
from slaptable.ui.screens.game import GameScreen
from slaptable.ui.sound.player import Sounds
from slaptable.ui.views.table import TableView
from slaptable.ui.window import Window
from slaptable.wiring.model import MENU, PI_WIRING, Button, Control, Wiring
from slaptable.wiring.places import PLACES

_PLACES = {place.name.lower(): index for index, place in enumerate(PLACES)}
_NO_WISHES = Wishes()


def control(name: str) -> Control:
    """Read "red slap", "blue flip" or "menu"."""
    place, _, button = name.partition(" ")
    return Control(_PLACES[place], Button(button)) if button else MENU


@contextmanager
def unrendered() -> Iterator[None]:
    """Leaves out the table's pixels. The loop still hears of a frame, and so stamps `shown`."""
    with (
        mock.patch.multiple(TableView, draw=lambda *_: [pygame.Rect(0, 0, 1, 1)]),
        mock.patch.multiple(Window, present=lambda *_: None),
    ):
        yield


class CountingWindow(Window):
    frames = 0

    def present(self, dirty: Sequence[pygame.Rect]) -> None:
        self.frames += 1
        super().present(dirty)


class Party:
    """With `real`, a second set of mock pins stands where a real board would."""

    def __init__(
        self,
        folder: Path,
        wishes: Wishes = _NO_WISHES,
        *,
        wiring: Wiring = PI_WIRING,
        real: bool = False,
        wiring_is_saved: bool = True,
        closed_pins: tuple[int, ...] = (),
        size: tuple[int, int] = (800, 480),
    ) -> None:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        self.now_us = 1_000_000_000
        self.step_us = 10_000
        self.probe = MockProbe(self.clock, closed_pins)
        board = BoardSetup(
            BoardChoice("gpiod" if real else "mock"),
            wiring,
            wiring_is_saved,
            folder / "config.toml",
        )
        with ExitStack() as stack:
            self.store = stack.enter_context(Store(folder))
            self.settings = settings = self.store.settings
            self.window = stack.enter_context(closing(CountingWindow(settings.rotation, size=size)))
            self.sounds = stack.enter_context(closing(Sounds(settings.volume)))
            self.sounds.prepare()
            self.box = Box(
                board.choice,
                wiring,
                board.config_path,
                self.clock,
                self._open_panel,
                lambda _: self.probe,
            )
            stack.callback(self.box.close)
            assert isinstance(self.box.keys, MockPanel)
            self.pins = self.box.keys
            rng = Random(wishes.seed or 0)
            self.cabinet = Cabinet(self.box, self.window, self.sounds, self.store, self.clock, rng)
            begin(self.cabinet, board, wishes)
            self.loop = Loop(self.cabinet, self.box, Watchdog())
            self.wait(20)
            self.close = stack.pop_all().close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def clock(self) -> int:
        return self.now_us

    @property
    def menu(self) -> Menu:
        assert isinstance(self.cabinet.screen, Menu), self.cabinet.screen
        return self.cabinet.screen

    @property
    def title(self) -> str:
        return self.menu.cursor.page.title

    @property
    def rows(self) -> dict[str, str]:
        return {item.label: item.value for item in self.menu.cursor.page.items}

    @property
    def at_table(self) -> bool:
        return isinstance(self.cabinet.screen, GameScreen)

    @property
    def game(self) -> LiveGame:
        assert isinstance(self.cabinet.screen, GameScreen), self.cabinet.screen
        return self.cabinet.screen.game

    @property
    def lit(self) -> set[Control]:
        lamps = self.pins.wiring.lamps
        return {lamp for lamp, pin in lamps.items() if self.pins.board.is_lit(pin)}

    def deal(self, rules: Rules = PRESETS["classic"], **stacks: str) -> Self:
        """Start a game with these cards: `red="9C 4D"`, or `blue="expert: 9H KS"`."""
        dealt = sorted((_PLACES[name], *stack.rpartition(": ")) for name, stack in stacks.items())
        seats = tuple(Seat(place, player or HUMAN) for place, player, _, _ in dealt)
        cards = tuple(parse_cards(codes) for *_, codes in dealt)
        Flow(self.cabinet).start(Deal(rules, seats, cards))
        return self.until(lambda: not self.game.paused)

    def flip(self, *places: str) -> Self:
        """Each of these places flips in turn, and its card is shown."""
        for place in places:
            self.press(f"{place} flip").until(lambda: not self.game.referee.in_flight)
        return self

    def wait(self, ms: float) -> Self:
        until_us = self.now_us + round(ms * 1000)
        while self.now_us < until_us:
            self.now_us = min(self.now_us + self.step_us, until_us)
            self.turn()
        return self

    def turn(self) -> None:
        self.loop.turn()

    def until(self, happened: Callable[[], object], within_s: float = 60) -> Self:
        give_up_us = self.now_us + within_s * 1_000_000
        while not happened():
            assert self.now_us < give_up_us, f"still waiting, at {self.cabinet.screen}"
            self.wait(self.step_us / 1000)
        return self

    def push(self, button: str, down: bool = True) -> Self:
        self.pins.push(control(button), down, self.now_us)
        return self

    def press(self, button: str, ms: float = 30) -> Self:
        return self.push(button).wait(ms).push(button, down=False).wait(30)

    def key(self, key: int, scancode: int = 0, ms: float = 30) -> Self:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=key, scancode=scancode or 1000 + key))
            self.wait(ms if kind == pygame.KEYDOWN else 30)
        return self

    def click(self, point: Point, ms: float = 30) -> Self:
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=point, button=1, touch=False))
            self.wait(ms if kind == pygame.MOUSEBUTTONDOWN else 30)
        return self

    def lose_focus(self) -> Self:
        pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
        return self.wait(20)

    def hide(self) -> Self:
        pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
        return self.wait(20)

    def select(self, label: str, place: str = "red") -> Self:
        """Step to a menu's item with one place's buttons."""
        self.until(lambda: not self.menu.guard.locked)
        step = f"{place} slap" if self._slap_only(place) else f"{place} flip"
        for _ in self.menu.cursor.page.items:
            if self.menu.cursor.item.label.startswith(label):
                return self
            self.press(step)
        raise AssertionError(f"{label!r} is not among {list(self.rows)}")

    def choose(self, *labels: str, place: str = "red") -> Self:
        """Choose each of these items in turn, holding the button where that is asked for."""
        for label in labels:
            self.select(label, place)
            held_ms = HOLD_US / 1000 * self.menu.cursor.item.hold + 500 * self._slap_only(place)
            self.press(f"{place} slap", held_ms + 30)
        return self

    def play(self, reactions_ms: dict[str, float], until: Callable[[], object] = bool) -> Self:
        """Play for these places, properly, until something happens or the table is left."""
        while self.at_table and not until():
            game, cards = self.game, self.game.referee.game
            seats = {PLACES[game.seats[s].place].name.lower(): s for s in cards.seats}
            lain_ms = (game.now_us - game.referee.shown_us) / 1000
            if not game.referee.in_flight and cards.pattern_holds_play():
                self.race(
                    {n: ms - lain_ms for n, ms in reactions_ms.items() if seats[n] not in cards.out}
                )
                continue
            flipper = next((n for n in reactions_ms if seats[n] == cards.turn), None)
            if flipper and lain_ms > 400 and control(f"{flipper} flip") in self.lit:
                self.press(f"{flipper} flip")
            else:
                self.wait(self.step_us / 1000)
        return self

    def screenshot(self, path: Path | str) -> None:
        pygame.image.save(self.window.canvas, path)

    def race(self, delays_ms: dict[str, float]) -> None:
        """Each of these places slaps, so long from now."""
        waited_ms = 0.0
        for name in sorted(delays_ms, key=delays_ms.__getitem__):
            self.wait(delays_ms[name] - waited_ms).push(f"{name} slap")
            waited_ms = max(waited_ms, delays_ms[name])
        self.wait(30)
        for name in delays_ms:
            self.push(f"{name} slap", down=False)
        self.wait(30)

    def _slap_only(self, place: str) -> bool:
        return self.box.wiring.lacks_flip_button(_PLACES[place])

    def _open_panel(self, _: BoardChoice, wiring: Wiring) -> MockPanel:
        self.pins = MockPanel(wiring, self.clock)
        return self.pins
