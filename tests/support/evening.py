"""A table to which anything may happen: pauses, lost focus, outages, hand-overs and kills."""

from collections.abc import Callable

import pygame

from slaptable.session.start_options import StartOptions
from slaptable.table.files.game_file import read_game
from slaptable.wiring.model import PI_WIRING
from slaptable.wiring.places import PLACES
from tests.support.drain import drain
from tests.support.party import Party

MISHAPS = ("escape", "menu_button", "lose_focus", "hide", "pull_the_cable", "kill")
TICK_MS = 10


class Evening:
    """One game, over any number of runs of the program. `look` is called after every turn."""

    def __init__(self, folder, deal, rng, wiring=PI_WIRING, look: Callable[[], None] = bool):
        self.game = None  # as the table last had it
        self.ms = 0  # on a clock that outlasts a kill
        self._folder, self._rng, self._wiring, self._look = folder, rng, wiring, look
        self._switch_on()
        self.party.navigator.start(deal)
        self.game = self.party.game

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.party.close()

    @property
    def playing(self):
        return self.party.at_table and not self.game.paused

    @property
    def over(self):
        return not self.party.at_table and bool({"Rematch", "Play"} & self.party.rows.keys())

    @property
    def path(self):
        return next(self._folder.glob("games/*.jsonl"))

    @property
    def saved(self):
        drain(self.party.store)
        return read_game(self.path)

    def tick(self):
        self.party.wait(TICK_MS)

    def push(self, seat, button, down=True):
        self.party.push(f"{PLACES[self.game.seats[seat].place].name.lower()} {button}", down)

    def escape(self):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=pygame.K_ESCAPE, scancode=41))

    def menu_button(self):
        self.party.push("menu").push("menu", down=False)

    def lose_focus(self):
        pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))

    def hide(self):
        self.party.hide()

    def pull_the_cable(self):
        self.party.pins.board.outage = "The cable is out."

    def kill(self, meanwhile: Callable[[], None] = bool):
        self.party.close()
        meanwhile()
        self._switch_on()

    def go_on(self, hand_over=None):
        """From whichever menu the table is in, passing that seat to somebody else if it may."""
        party = self.party
        if party.pins.board.outage:
            party.pins.board.outage = None
            party.wait(50)
            return
        if (
            hand_over is not None
            and (label := PLACES[self.game.seats[hand_over].place].name) in party.rows
        ):
            self._free_menu().select(label).key(self._rng.choice([pygame.K_LEFT, pygame.K_RIGHT]))
        self.choose("Watch" if "Watch them play" in party.rows else "Resume")

    def choose(self, label):
        self._free_menu().choose(label)

    def _free_menu(self):
        """Whoever held a button to pause holds the menu for a while."""
        return self.party.until(lambda: self.party.menu.guard.holder in (None, 0))

    def _switch_on(self):
        options = StartOptions(seed=self._rng.randrange(2**32))
        self.party = party = Party(self._folder, options, wiring=self._wiring, real=True)
        party.settings.untouched_starts = 0  # or three kills in a row ask for the buttons
        party.store.save_choices()
        party.step_us = TICK_MS * 1000
        party.turn = self._turn

    def _turn(self):
        self.party.loop.turn()
        self.game = getattr(self.party.screen, "game", self.game)
        self.ms += TICK_MS
        self._look()
