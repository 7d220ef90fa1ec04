"""The warm-up, on the screen."""

from random import Random

from pygame import Rect

from slaptable.rules.patterns import PATTERNS
from slaptable.session.lamps import LitLamps, slap_lamps
from slaptable.session.seating import finish_warm_up, places_of_people
from slaptable.session.settings import Settings
from slaptable.session.warm_up import ROUNDS, WarmUp
from slaptable.ui.draw.cards import card_back, fan
from slaptable.ui.draw.glyphs import key_cap, slap_button
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import INK, PLACE_COLOURS
from slaptable.ui.draw.text import paragraph
from slaptable.ui.draw.timeline import AXIS, ROW, Lane, draw_timeline
from slaptable.ui.input.gestures import Gesture, Key, KeyMode, KeyPress, Point
from slaptable.ui.input.keys import key_labels
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.model import Callback
from slaptable.ui.notices import NoticeLine
from slaptable.ui.screens.still import StillScreen
from slaptable.ui.sound.cues import Cue
from slaptable.ui.sound.player import Sounds
from slaptable.wiring.input_sources import Inputs
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES
from slaptable.wiring.signals import Press


class WarmUpScreen(StillScreen):
    keyboard = KeyMode.PLAY
    timing = True

    def __init__(
        self,
        notices: NoticeLine,
        settings: Settings,
        inputs: Inputs,
        sounds: Sounds,
        rng: Random,
        done: Callback,
        left: Callback,
    ) -> None:
        super().__init__(notices)
        self._settings, self._sounds, self._done, self._left = settings, sounds, done, left
        self._people = places_of_people(settings)
        self.warm_up = WarmUp(self._people, settings.rules.floor_ms * 1000, rng)
        self._pads: dict[int, Rect] = {}
        self._keys = {} if inputs.real else key_labels(settings, self._people)
        self.hints = [Hint((Button.SLAP,), "Slap when the two cards match")]
        if not inputs.real or inputs.wiring.menu is not None:
            self.hints.append(Hint((Button.MENU if inputs.real else "Esc",), "Back"))

    @property
    def solo_place(self) -> int | None:
        return self._people[0] if len(self._people) == 1 else None

    def control_at(self, point: Point) -> Control | None:
        pads = (place for place, pad in self._pads.items() if pad.collidepoint(point))
        place = next(pads, self.solo_place)
        return None if place is None else Control(place, Button.SLAP)

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case KeyPress(key=Key.BACK, down=True) | Press(control=Control(None, _), down=True):
                self._left()
            case Press(at_us, Control(int(place), Button.SLAP), True):
                self.warm_up.slap(place, at_us)
                self._sounds.play(Cue.SLAP)

    def advance(self, horizon_us: int, now_us: int) -> None:
        warm_up = self.warm_up
        if not warm_up.advance(horizon_us):
            return
        if warm_up.finished:
            finish_warm_up(self._settings, warm_up)
            self._done()
            return
        if warm_up.pile and not warm_up.showing_result:
            self._sounds.play(Cue.FLIP)
        self.title = f"Warm-up: {warm_up.round} of {ROUNDS}"
        self.invalidate()

    def lamps(self, now_us: int) -> LitLamps:
        return slap_lamps(self.warm_up.slaps if self.warm_up.showing_result else ())

    def paint(self, sheet: Sheet) -> None:
        if self.warm_up.showing_result:
            lanes = [self._lane(place) for place in self._people]
            inner = sheet.part(sheet.whole.scale_by(1, 0.8))
            draw_timeline(inner.scaled((700, ROW * len(lanes) + AXIS)), lanes)
            return
        size, room = min(sheet.height * 0.17, sheet.width / 6), sheet.width / len(self._people)
        self._paint_cards(sheet.part((0, 0, sheet.width, sheet.height - size * 1.7)))
        for number, place in enumerate(self._people):
            x, y = room * (number + 0.5), sheet.height - size * 1.1
            sheet.put(slap_button(sheet.px(size), PLACE_COLOURS[place]), (x, y))
            if key := self._keys.get(Control(place, Button.SLAP)):
                sheet.put(key_cap(key, sheet.px(size * 0.4)), (x, y + size / 2), drop=1)
            sheet.write(self._name(place), size / 3, (x, y + size * 0.77), within=room - size / 4)
            self._pads[place] = sheet.rect((x - size * 0.75, y - size, size * 1.5, size * 2))

    def presented(self, now_us: int) -> None:
        self.warm_up.shown(now_us + self._settings.tv_lag_ms * 1000)

    def _paint_cards(self, sheet: Sheet) -> None:
        pile, px = self.warm_up.pile, sheet.px(min(sheet.height * 0.9, sheet.width * 0.6))
        if not self.warm_up.briefing:
            sheet.put(fan(tuple(pile[-2:]), px) if pile else card_back(px), sheet.middle)
            return
        words = "How quick are you?\nSlap when the two cards match, like these."
        block = paragraph(words, px // 9, (sheet.px(sheet.width), px // 2), INK, True)
        example = fan(PATTERNS["double"].example, px * 3 // 5)
        (x, y), gap = sheet.middle, px / 16
        sheet.put(block, (x, y - (example.height + gap) / 2 / sheet.unit))
        sheet.put(example, (x, y + (block.height + gap) / 2 / sheet.unit))

    def _name(self, place: int) -> str:
        return self._settings.places[place].name or PLACES[place].name

    def _lane(self, place: int) -> Lane:
        slaps = self.warm_up.slaps
        if place in slaps:
            return Lane(place, self._name(place), slaps[place], won=place == next(iter(slaps)))
        note = "too soon" if place in self.warm_up.too_soon else "no slap"
        return Lane(place, self._name(place), None, note)
