"""Between a night's games: calls the next players to their places, beside the standings."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import FRect

from slaptable.session.lamps import LitLamps, slap_lamps
from slaptable.session.night.call import Call
from slaptable.session.night.night import Night
from slaptable.ui.draw.animals import emblem
from slaptable.ui.draw.glyphs import Sign, sign
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, MUTED
from slaptable.ui.draw.wording import name_of
from slaptable.ui.menu.buttons import Hint
from slaptable.ui.menu.frame import draw_hints
from slaptable.ui.menu.model import Callback
from slaptable.ui.menu.pages.night import draw_standings, next_game
from slaptable.ui.menu.screen import MenuContext
from slaptable.ui.people.buttons import Tap
from slaptable.ui.people.panels import PanelScreen, draw_panel
from slaptable.ui.sound.cues import Cue
from slaptable.wiring.input_sources import Device
from slaptable.wiring.places import MIN_SEATS, PLACES

_TO_DEAL_US = 1_200_000  # after the last has sat down
_BLINK_US = 500_000


class CallScreen(PanelScreen):
    depth = 104
    has_board = True

    def __init__(
        self, context: MenuContext, night: Night, play: Callable[[Call], None], menu: Callback
    ) -> None:
        inputs = context.inputs
        places = sorted(inputs.places)
        if len(places) < MIN_SEATS or (inputs.places_of(Device.PHONE) and not inputs.is_wired):
            places = [place for place in range(len(PLACES)) if inputs.can_play_at(place)]
        super().__init__(context, places, places[0])
        self.call = Call(night, places)
        self._night, self._play, self._menu = night, play, menu
        self._showing: object = None

    def tap(self, place: int, tap: Tap) -> None:
        slap_only = place in self.context.inputs.slap_only
        if tap is Tap.CHOOSE or (tap is Tap.NEXT and slap_only):
            self.call.sit(place, self.now_us)
            self.context.sounds.play(Cue.WIN)
        elif tap is Tap.NEXT:
            self.call.pass_over(place, self.now_us)
            self.context.sounds.play(Cue.TICK)
        elif tap is Tap.STILL_HELD:
            self._menu()
        self.focus = next((n for n in sorted(self.call.called) if n not in self.call.seated), place)

    def go_back(self) -> None:
        self._menu()

    def advance(self, horizon_us: int, now_us: int) -> None:
        super().advance(horizon_us, now_us)
        call = self.call
        call.advance(horizon_us)
        if (showing := (tuple(call.called.items()), self._seconds_left())) != self._showing:
            self._showing = showing
            self.redraw()
        if call.is_complete and horizon_us >= self.touched_us + _TO_DEAL_US:
            if call.makes_a_game:
                self._play(call)
            else:
                self.call = Call(self._night, self.places)
                self.redraw()

    def lamps(self, now_us: int) -> LitLamps:
        """A called place blinks until its guest has sat."""
        blink_is_off = self.context.plan.settings.animations and now_us // _BLINK_US % 2
        return slap_lamps(self.call.seated if blink_is_off else self.call.called)

    def paint_panel(self, sheet: Sheet, place: int) -> None:
        person = self.context.plan.people.get(self.call.called.get(place, ""))
        seated = place in self.call.seated
        draw_panel(sheet, place, lit=seated)
        size, y = sheet.height - 16, sheet.height / 2
        picture = person.picture if person else ""
        sheet.put(
            emblem(place, picture, sheet.px(size if person else size / 2)), (10 + size / 2, y)
        )
        x = size + 22
        if person is None:
            sheet.write("Nobody this time", 22, (x, y), MUTED, align=0)
            return
        sheet.write(
            name_of(person), 34, (x, y - 20), bold=True, align=0, within=sheet.width - x - 56
        )
        if seated:
            sheet.put(sign(Sign.TICK, sheet.px(36), ACCENT), (sheet.width - 32, y - 20))
            sheet.write("Ready", 20, (x, y + 24), ACCENT, align=0)
            return
        if left := self._seconds_left().get(place):
            sheet.write(str(left), 28, (sheet.width - 32, y - 20), MUTED)
        step, choose, slap_only = self.controls(place)
        hints = [
            Hint(choose, f"Sit at {PLACES[place].name}"),
            *([] if slap_only else [Hint(step, "Pass")]),
        ]
        draw_hints(sheet, FRect(x, y + 4, sheet.width - x - 10, 32), hints, align=0)
        self.touch_areas.append((sheet.bounds, partial(self.take, place, Tap.CHOOSE)))

    def paint_shared(self, sheet: Sheet) -> None:
        sheet.write(next_game(self._night), 26, (2, 18), ACCENT, bold=True, align=0)
        self.paint_way_out(sheet, FRect(sheet.width - 200, 2, 200, 32), "Guests, final")
        board = sheet.part((0, 40, sheet.width, sheet.height - 40))
        draw_standings(board, self._night, self.context.plan.people)

    def _seconds_left(self) -> dict[int, int]:
        return {n: ceil((us - self.now_us) / 1_000_000) for n, us in self.call.due_us.items()}
