"""A referee, a table view and a canvas, on a clock that moves only when told to."""

import pygame
from msgspec.structs import replace

from slaptable.rules.cards import parse_cards
from slaptable.rules.house_rules import Rules
from slaptable.session.settings import Layout
from slaptable.session.visible_state import VisibleState
from slaptable.table.deal import Deal, Seat
from slaptable.table.events import FLIP, SHOWN, SLAP, Hinted
from slaptable.table.referee import Referee
from slaptable.table.scorecard import Scorecard
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.game.status import TableStatus
from slaptable.ui.game.view import TableView
from slaptable.ui.sound.cues import cue_for

STEP_US = 4000
RANK_HEIGHT = 90  # units, stroke included


def deal_of(*stacks, seats=None, **rules):
    places = (0, 2) if len(stacks) == 2 else range(len(stacks))
    seats = seats or tuple(map(Seat, places))
    return Deal(Rules(**rules), seats, tuple(map(parse_cards, stacks)))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def sheet_of(size):
    return Sheet(pygame.Rect((0, 0), size))


class Watched:
    prepares = False

    def __init__(self, deal, size=(800, 480), layout=Layout.UPRIGHT, animations=True, **status):
        self.deal = deal
        self.referee = Referee(deal)
        self.scorecard = Scorecard(deal)
        self.visible = VisibleState(self.referee, deal.speed.flight_us)
        self.view = TableView(deal, self.visible, layout, animations)
        self.canvas = pygame.Surface(size, depth=32)
        self.glass = self.canvas.copy()  # gets only the dirty rectangles
        self.status = TableStatus(deal.seats, **status)
        self.now_us = 0
        self.frames = []  # when each was drawn
        self.cues = []
        self.draw()

    def draw(self):
        dirty = self.view.draw(self.canvas, self.now_us, replace(self.status, game_us=self.now_us))
        self.glass.blits((self.canvas, rect, rect) for rect in dirty)
        if dirty:
            self.frames.append(self.now_us)
        elif self.prepares:
            self.view.prepare()
        return dirty

    def on_event(self, events):
        for event in events:
            self.scorecard.on_event(event)
            self.visible.on_event(event)
            self.cues += filter(None, [cue_for(event)])
        self.draw()
        return self

    def wait(self, ms):
        end_us = self.now_us + round(ms * 1000)
        while self.now_us < end_us:
            self.now_us = min(self.now_us + STEP_US, end_us)
            self.on_event(self.referee.fire_timer() if self.referee.due_us < self.now_us else [])
        return self

    def launch(self):
        """Flip for whoever has the turn, and leave the card in flight."""
        return self.on_event(self.referee.handle(self.now_us, FLIP, self.referee.game.turn))

    def land(self):
        self.visible.turn_over()
        self.draw()
        return self.on_event(self.referee.handle(self.now_us, SHOWN))

    def flip(self, times=1):
        for _ in range(times):
            self.launch().wait(self.deal.speed.flight_us / 1000).land()
        return self

    def slap(self, seat, after_ms=0):
        self.wait(after_ms)
        return self.on_event(self.referee.handle(self.now_us, SLAP, seat))

    def hint(self):
        return self.on_event([Hinted(self.now_us, self.referee.game.patterns)])

    @property
    def picture(self):
        return pixels(self.canvas)
