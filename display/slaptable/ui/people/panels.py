"""A screen of panels, one for each place, with some room left over for all to read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from slaptable.session.settings import Layout
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import PANEL, PLACE_COLOURS, mix
from slaptable.ui.draw.stage import Stage
from slaptable.ui.input.gestures import Gesture, Key, KeyPress, Touch
from slaptable.ui.input.keys import key_labels
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.frame import draw_hints, draw_notice, menu_sheet
from slaptable.ui.menu.mash_guard import BRIEFLY
from slaptable.ui.menu.screen import MenuContext
from slaptable.ui.people.buttons import PlaceButtons, Tap
from slaptable.ui.screen import Screen
from slaptable.wiring.model import Button, Control
from slaptable.wiring.places import PLACES, Side
from slaptable.wiring.signals import Press

_GAP, _HEADER = 8, 52
_GRID = {Side.LEFT: (0, 0), Side.TOP: (1, 0), Side.RIGHT: (1, 1), Side.BOTTOM: (0, 1)}
_KEY_TAPS = {
    Key.NEXT: Tap.NEXT,
    Key.MORE: Tap.NEXT,
    Key.PREVIOUS: Tap.PREVIOUS,
    Key.LESS: Tap.PREVIOUS,
    Key.CHOOSE: Tap.CHOOSE,
}

TouchAreas = list[tuple[Rect, Callable[[], object]]]


class PanelControls(NamedTuple):
    """One place's buttons, as its hints name them."""

    step: tuple[Button | str, ...]
    choose: tuple[Button | str, ...]
    slap_only: bool


class PanelScreen(Screen):
    """Keys that are no place's, such as the arrows, go to the panel that was last used."""

    may_sleep = True
    depth: float = 176  # of a panel
    has_board = False  # the shared room is large, and not just a heading

    def __init__(self, context: MenuContext, places: Sequence[int], focus: int) -> None:
        self.context, self.places, self.focus = context, places, focus
        self.now_us = self.touched_us = context.clock()
        self.buttons = PlaceButtons(context.inputs.slap_only)
        self.touch_areas: TouchAreas = []
        self._opens_us = self.now_us + BRIEFLY.wait_us
        self._stage = Stage()
        self._drawn_line: str | None = None

    def tap(self, place: int, tap: Tap) -> None:
        """Act on one place's button."""

    def go_back(self) -> None:
        """Act on Esc or the menu button."""

    def paint_panel(self, sheet: Sheet, place: int) -> None: ...

    def paint_shared(self, sheet: Sheet) -> None: ...

    def paint_way_out(self, sheet: Sheet, area: FRect, words: str) -> None:
        """The hint for `go_back`, which can also be touched."""
        inputs = self.context.inputs
        if not inputs.has_buttons_at(self.focus):
            hint = Hint(("Esc",), words)
        elif inputs.has_menu_button:
            hint = Hint((Button.MENU,), words)
        else:
            hint = Hint(self.controls(self.focus).step, f"Hold: {words.lower()}")
        draw_hints(sheet, area.move(0, -4), [hint])
        self.touch_areas.append((sheet.rect(area), self.go_back))

    def controls(self, place: int) -> PanelControls:
        inputs = self.context.inputs
        slap_only = place in inputs.slap_only
        labels = {} if inputs.has_buttons_at(place) else key_labels(self.context.plan.settings)

        def named(button: Button) -> tuple[Button | str, ...]:
            return (labels[Control(place, button)],) if labels else (button,)

        return PanelControls(
            named(Button.SLAP if slap_only else Button.FLIP), named(Button.SLAP), slap_only
        )

    def handle(self, gesture: Gesture) -> None:
        self.now_us = self.touched_us = gesture.at_us
        match gesture:
            case KeyPress(key=Key.BACK, down=True) | Press(control=Control(None, _), down=True):
                self.go_back()
            case _ if gesture.at_us < self._opens_us:  # a second hit of the button that led here
                return
            case Press(control=Control(int(place), _)) if place in self.places:
                if tap := self.buttons.press(place, gesture):
                    self.take(place, tap)
            case KeyPress(key=key, down=True) if key in _KEY_TAPS:
                self.take(self.focus, _KEY_TAPS[key])
            case Touch(point=point, down=True):
                acts = (act for rect, act in self.touch_areas if rect.collidepoint(point))
                next(acts, bool)()
        self.redraw()

    def advance(self, horizon_us: int, now_us: int) -> None:
        self.now_us = horizon_us
        for place, tap in self.buttons.advance(horizon_us, self.context.inputs.held):
            self.touched_us = horizon_us
            self.take(place, tap)

    def draw(self, canvas: Surface, now_us: int) -> Sequence[Rect]:
        if (line := self.context.notices.line) == self._drawn_line:
            return ()
        self._drawn_line, self.touch_areas = line, []
        flat = self.context.plan.settings.layout is Layout.FLAT
        sheet = menu_sheet(
            canvas, Side.LEFT if flat and canvas.height > canvas.width else Side.BOTTOM
        )
        areas, shared = (self._around if flat else self._upright)(sheet)
        for place in self.places:
            side = PLACES[place].side if flat else Side.BOTTOM
            self.paint_panel(
                Sheet(sheet.rect(areas[place]), side, sheet.unit, sheet.sprites), place
            )
        shared = draw_notice(sheet, shared, line)
        if shared.h >= _HEADER - 2 * _GAP:
            self.paint_shared(sheet.part(shared))
        return self._stage.show(canvas, sheet.sprites)

    def redraw(self) -> None:
        self._drawn_line = None

    def invalidate(self) -> None:
        self._stage.forget()
        self.redraw()

    def take(self, place: int, tap: Tap) -> None:
        self.focus = place
        self.tap(place, tap)
        self.redraw()

    def _around(self, sheet: Sheet) -> tuple[list[FRect], FRect]:
        whole, depth = sheet.whole.inflate(-2 * _GAP, -2 * _GAP), self.depth
        between = whole.inflate(-2 * (depth + _GAP), 0)
        sides = {
            Side.LEFT: whole.move_to(w=depth),
            Side.RIGHT: whole.move_to(w=depth, right=whole.right),
            Side.TOP: between.move_to(h=depth),
            Side.BOTTOM: between.move_to(h=depth, bottom=whole.bottom),
        }
        areas = [sides[Side((place.side - sheet.side) % 360)] for place in PLACES]
        return areas, between.inflate(0, -2 * (depth + _GAP))

    def _upright(self, sheet: Sheet) -> tuple[list[FRect], FRect]:
        whole = sheet.whole.inflate(-2 * _GAP, -2 * _GAP)
        wide = whole.w > whole.h
        if wide and self.has_board:
            rest = whole.move_to(w=whole.w * 0.54)
            shared = whole.move_to(w=whole.w * 0.46 - 2 * _GAP, right=whole.right)
        else:
            shared = whole.move_to(h=whole.h * 0.45 if self.has_board else _HEADER)
            rest = whole.move_to(h=whole.h - shared.h - _GAP, bottom=whole.bottom)
        in_a_grid = wide and not self.has_board
        cells = [_GRID[p.side] if in_a_grid else (0, n) for n, p in enumerate(PLACES)]
        across, down = (rest.w + _GAP) / (1 + in_a_grid), (rest.h + _GAP) / (4 - 2 * in_a_grid)
        cell = FRect(*rest.topleft, across - _GAP, down - _GAP)
        return [cell.move(x * across, y * down) for x, y in cells], shared


def draw_panel(sheet: Sheet, place: int, *, lit: bool) -> None:
    colour = PLACE_COLOURS[place]
    if lit:
        sheet.panel(sheet.whole, 14, mix(PANEL, colour, 0.2), colour, 3)
    else:
        sheet.panel(sheet.whole, 14, PANEL, mix(PANEL, colour, 0.55), 1.5)
