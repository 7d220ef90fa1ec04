"""The whole program on a fake clock, played through mock pins, keys and clicks."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import Self
from unittest import mock

import pygame

from slaptable.app import box as box_module
from slaptable.app.assembly import begin
from slaptable.app.box import Box
from slaptable.app.loop import Loop
from slaptable.boards.mock import MockBoard, MockSource
from slaptable.boards.open import BoardChoice, BoardSetup
from slaptable.boards.source import BoardProbe
from slaptable.rules.cards import parse_cards
from slaptable.rules.house_rules import PRESETS, Rules
from slaptable.session.live_game import LiveGame
from slaptable.session.seating import SeatingPlan
from slaptable.session.start_options import StartOptions
from slaptable.store.store import Store
from slaptable.system.systemd import Watchdog
from slaptable.table.deal import HUMAN, Deal, Seat
from slaptable.table.events import Verdict
from slaptable.table.files.game_file import GameFile, read_game
from slaptable.table.files.replay import replay
from slaptable.ui.draw.ahead import Ahead
from slaptable.ui.frontend import Frontend
from slaptable.ui.game.screen import GameScreen
from slaptable.ui.game.view import TableView
from slaptable.ui.input.gestures import Point
from slaptable.ui.menu.cursor import HOLD_US
from slaptable.ui.menu.screen import Menu
from slaptable.ui.people.buttons import HOLD_STEP_US
from slaptable.ui.people.speller import DWELL_US, GROUPS
from slaptable.ui.people.who import WhoScreen
from slaptable.ui.screen import Screen
from slaptable.ui.sound.player import Sounds
from slaptable.ui.window.window import Window
from slaptable.wiring.driver import Pins
from slaptable.wiring.model import MENU, PI_FREE_PINS, PI_WIRING, Button, Control, PlacePins, Wiring
from slaptable.wiring.places import PLACES
from slaptable.wiring.signals import Clock, Edge, now_us
from slaptable.wiring.usb import UsbDevice
from tests.support.devices import FakeBus, FakeNetwork, FakePhone
from tests.support.drain import drain

_PLACES = {place.name.lower(): index for index, place in enumerate(PLACES)}
_NO_OPTIONS = StartOptions()

SLAP_ONLY = Wiring({place: PlacePins(22 + place) for place in range(4)})
NO_PATTERN_YET = {"red": "2C 4C 6C 8C TC 3D 5D", "blue": "3H 5H 7H 9H 2S 4S 6S"}
A_DOUBLE_NEXT = {"red": "9C 4D 2C 6D", "blue": "9H 5S 7S 3H"}


def control(name: str) -> Control:
    """Read "red slap", "blue flip" or "menu"."""
    place, _, button = name.partition(" ")
    return Control(_PLACES[place], Button(button)) if button else MENU


@contextmanager
def _no_idle_work() -> Iterator[None]:
    def hurry(menu: Menu, _: pygame.Surface) -> bool:
        menu._is_unhurried = False
        return False

    with mock.patch.multiple(Ahead, step=lambda _: False), mock.patch.multiple(Menu, prepare=hurry):
        yield


@contextmanager
def unrendered() -> Iterator[None]:
    """Leaves out the table's pixels. The loop still hears of a frame, and so stamps `shown`."""
    with (
        mock.patch.multiple(TableView, draw=lambda *_: [pygame.Rect(0, 0, 1, 1)]),
        _no_idle_work(),
        mock.patch.multiple(Window, present=lambda *_: None),
    ):
        yield


class MockProbe(BoardProbe):
    """A `Probe` whose pins are worked by `board.push`. Those in `closed` are so from the start."""

    def __init__(self, clock: Clock = now_us, closed: tuple[int, ...] = ()) -> None:
        self.board = MockBoard(Pins(PI_FREE_PINS), clock)
        for pin in closed:
            self.board.drive(Edge(clock(), pin, 0))
        self.board.read()
        super().__init__(self.board)


def is_lit(board: MockBoard, pin: int) -> bool:
    return pin in board._lamps and bool(board._lamps[pin].state)


class CountingWindow(Window):
    frames = 0

    def present(self, dirty: Sequence[pygame.Rect]) -> None:
        self.frames += 1
        super().present(dirty)


class Party:
    """With `real`, a second set of mock pins stands where a real board would.

    Only with `ahead` does it use idle time, for pictures and forecasts, since that is slow.
    """

    def __init__(
        self,
        folder: Path,
        options: StartOptions = _NO_OPTIONS,
        *,
        wiring: Wiring = PI_WIRING,
        real: bool = False,
        wiring_is_saved: bool = True,
        closed_pins: tuple[int, ...] = (),
        size: tuple[int, int] = (800, 480),
        plugged_in: Sequence[UsbDevice] = (),
        ahead: bool = False,
    ) -> None:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        self.now_us = 1_000_000_000
        self.step_us = 10_000
        self.presses = 0
        self._real_pins: MockSource | None = None
        self.probe = MockProbe(self.clock, closed_pins)
        self.usb, self.network = FakeBus(self.clock, plugged_in), FakeNetwork(self.clock)
        board = BoardSetup(
            BoardChoice("gpiod" if real else "mock"),
            wiring,
            wiring_is_saved,
            folder / "config.toml",
        )
        with ExitStack() as stack:
            if not ahead:
                stack.enter_context(_no_idle_work())
            self.store = stack.enter_context(Store(folder))
            self.settings = settings = self.store.settings
            self.window = stack.enter_context(closing(CountingWindow(settings.rotation, size=size)))
            self.sounds = stack.enter_context(
                closing(Sounds(settings.volume, settings.sound_output))
            )
            self.sounds.prepare()
            fakes = {"open_source": self.open_source, "open_probe": lambda c: self.open_probe(c)}
            fakes["open_usb"] = lambda clock: self.usb
            stack.enter_context(mock.patch.dict(vars(box_module), fakes))
            self.box = stack.enter_context(closing(Box(board, self.store, self.clock)))
            on_the_fake = partial(self.box.open_phones, self.network)
            stack.enter_context(mock.patch.object(self.box, "open_phones", on_the_fake))
            self.inputs = self.box.inputs
            self.frontend = Frontend(
                self.window, self.sounds, self.store, self.inputs, self.box.push_key, self.clock
            )
            self.notices = self.frontend.notices
            self.loop = Loop(self.inputs, self.frontend, self.store, Watchdog(), self.clock)
            options = options._replace(seed=options.seed or 0)
            self.navigator = begin(self.frontend, self.store, self.box, options, wiring_is_saved)
            self.pins = self._real_pins or self.box.keys
            self.wait(20)
            self.close = stack.pop_all().close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def clock(self) -> int:
        return self.now_us

    @property
    def screen(self) -> Screen:
        return self.frontend.screen

    @property
    def menu(self) -> Menu:
        assert isinstance(self.screen, Menu), self.screen
        return self.screen

    @property
    def title(self) -> str:
        return self.menu.cursor.page.title

    @property
    def rows(self) -> dict[str, str]:
        return {item.label: item.value for item in self.menu.cursor.page.items}

    @property
    def at_table(self) -> bool:
        return isinstance(self.screen, GameScreen)

    @property
    def game(self) -> LiveGame:
        assert isinstance(self.screen, GameScreen), self.screen
        return self.screen.game

    @property
    def lit(self) -> set[Control]:
        lamps = self.pins.wiring.lamps
        return {lamp for lamp, pin in lamps.items() if is_lit(self.pins.board, pin)}

    def deal(self, rules: Rules = PRESETS["classic"], **stacks: str) -> Self:
        """Start a game with these cards: `red="9C 4D"`, or `blue="expert: 9H KS"`."""
        dealt = sorted((_PLACES[name], *stack.rpartition(": ")) for name, stack in stacks.items())
        seats = tuple(Seat(place, player or HUMAN) for place, player, _, _ in dealt)
        if self.box.phones:  # a phone works its owner's seat
            seated = SeatingPlan(self.store.settings, self.store.people).seated
            seats = tuple(seated[s.place].seat(s.place) if s.place in seated else s for s in seats)
        cards = tuple(parse_cards(codes) for *_, codes in dealt)
        self.navigator.start(Deal(rules, seats, cards))
        return self.until(lambda: not self.game.paused)

    def join(self, *places: str) -> Self:
        """Newcomers at these places, from the first menu."""
        self.until(lambda: not self.menu.guard.locked)
        for place in places:
            self.press(f"{place} slap").wait(400)
            self.press(f"{place} slap", 30 + 500 * self._slap_only(place))
        return self.until(lambda: not isinstance(self.screen, WhoScreen)).wait(400)

    def pick(self, place: str, *headlines: str) -> Self:
        """In that place's panel, step to each of these options in turn and choose it."""
        assert isinstance(self.screen, WhoScreen), self.screen
        chooser, slap_only = self.screen.choosers[_PLACES[place]], self._slap_only(place)
        step = f"{place} slap" if slap_only else f"{place} flip"
        for headline in headlines:
            for _ in range(40):
                if chooser.options and chooser.options[chooser.index].headline == headline:
                    break
                self.press(step)
            else:
                raise AssertionError(f"{headline!r} is not among {chooser.options}")
            self.press(f"{place} slap", 30 + 500 * slap_only)
        return self

    def spell(self, place: str, name: str) -> Self:
        """With as few presses as the speller allows, and then Done."""
        assert isinstance(self.screen, WhoScreen), self.screen
        speller, slap_only = self.screen.choosers[_PLACES[place]].speller, self._slap_only(place)
        assert speller
        step = f"{place} slap" if slap_only else f"{place} flip"
        for cell in [*(c if c == "é" else c.upper() for c in name), "Done"]:
            group = next(number for number, cells in enumerate(GROUPS) if cell in list(cells))
            if jumps := (group - speller.group) % len(GROUPS):
                self.press(step, (jumps + 0.5) * HOLD_STEP_US / 1000)
            for _ in range(list(GROUPS[group]).index(cell) + (slap_only and not group)):
                self.press(step)
            self.wait(DWELL_US / 1000 + 50) if slap_only else self.press(f"{place} slap")
        return self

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
            assert self.now_us < give_up_us, f"still waiting, at {self.screen}"
            self.wait(self.step_us / 1000)
        return self

    def push(self, button: str, down: bool = True) -> Self:
        self.presses += down
        self.pins.push(control(button), down, self.now_us)
        return self

    def press(self, button: str, ms: float = 30) -> Self:
        lag_ms = 90 if self.box.phones else 0
        return self.push(button).wait(ms).push(button, down=False).wait(30 + lag_ms)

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

    def tap(self, device: UsbDevice, button: int, ms: float = 30) -> Self:
        """Long enough apart to be two answers to the button finder."""
        self.usb.report(device, button)
        self.wait(ms).usb.report(device, button, down=False)
        return self.wait(600)

    def phone(self, place: str | None = None, name: str = "", **link: float) -> FakePhone:
        """A guest scans the code, and takes that place."""
        phone = FakePhone(self.network, **link)
        self.until(lambda: phone.view)
        if place:
            phone.send("take", place=_PLACES[place], name=name)
            self.until(lambda: phone.view.get("own") or phone.view["trouble"])
        return phone

    def touch(self, phone: FakePhone, button: str, ms: float = 40) -> Self:
        phone.touch(button)
        self.wait(ms)
        phone.touch(button, down=False)
        return self.wait(300)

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

    def play_unevenly(self, rng: Random, **means_ms: float) -> Self:
        """To the end of the game. Each reaction is within a sixth of that place's mean."""
        while self.at_table:
            races = self.game.scorecard.races
            times_ms = {name: ms * rng.uniform(5 / 6, 7 / 6) for name, ms in means_ms.items()}
            self.play(times_ms, partial(lambda races, seen: len(races) > seen, races, len(races)))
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

    def open_probe(self, _: object) -> MockProbe:
        return self.probe

    def _slap_only(self, place: str) -> bool:
        return _PLACES[place] in self.inputs.slap_only

    def open_source(self, _: object, wiring: Wiring) -> MockSource:
        self.pins = self._real_pins = MockSource(wiring, self.clock)
        return self.pins


def saved_games(party: Party) -> list[GameFile]:
    drain(party.store)
    return [read_game(path) for path in sorted((party.store.folder / "games").glob("*.jsonl"))]


def verdicts(party: Party) -> list[tuple[str, Verdict]]:
    """From the game file, which is what the table really judged."""
    saved = saved_games(party)[-1]
    return [(saved.deal.seats[slap.seat].label, slap.verdict) for slap in replay(saved).slaps]


def picture(party: Party) -> bytes:
    return pygame.image.tobytes(party.window.canvas, "RGB")


def record_calls(owner: object, method: str) -> list[object]:
    """Returns a list that gains the first argument of each later call."""
    calls: list[object] = []
    real = getattr(owner, method)

    def recorded(first: object) -> object:
        calls.append(first)
        return real(first)

    setattr(owner, method, recorded)
    return calls


def finish_a_game(party: Party) -> Party:
    """Red takes both cards with one slap."""
    party.deal(red="9C", blue="9H").flip("red", "blue").wait(300).press("red slap")
    party.wait(100).press("blue slap")
    return party.until(lambda: not party.at_table).wait(20)
