"""The ladder of levels: its page, its picture, and each person's chance on it."""

from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from slaptable.session.people import Person
from slaptable.table.deal import Seat
from slaptable.table.players.levels import LADDER, LANDMARKS, TOP_LEVEL, ladder_player
from slaptable.table.setup import Setup
from slaptable.table.sim.forecast import Forecast
from slaptable.ui.draw.animals import portrait
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, INK, LINE, MUTED, ON_ACCENT
from slaptable.ui.draw.wording import listed, name_of
from slaptable.ui.menu.model import Page, slider
from slaptable.ui.menu.screen import Menu
from slaptable.wiring.places import PLACES

_FORECAST_STEPS = 2  # for each turn of the loop


def draw_ladder(sheet: Sheet, chosen: int, people: Sequence[Person]) -> None:
    sheet = sheet.scaled((300, 220))
    middle, top, foot = sheet.width / 2 - 14, 46, sheet.height - 12

    def height_of(level: int) -> float:
        return foot - (foot - top) * (level - 1) / (TOP_LEVEL - 1)

    band = LADDER[chosen].reaction
    words = f"Level {chosen} slaps in {band.low_ms}–{band.high_ms} ms"
    sheet.write(words, 18, (sheet.width / 2, 12), bold=True, within=sheet.width)
    for level in LADDER:
        colour = INK if level in LANDMARKS.values() else ACCENT if level < chosen else LINE
        sheet.panel((middle - 22, height_of(level) - 1, 44, 2), 0, colour)
    for x in (middle - 25, middle + 21):
        sheet.panel((x, top - 8, 4, foot - top + 16), 2, MUTED)
    for name, level in LANDMARKS.items():
        at, ink = (middle - 36, height_of(level)), ACCENT if level == chosen else MUTED
        sheet.write(f"{name.capitalize()} {level}", 17, at, ink, align=1)
    sheet.panel((middle - 29, height_of(chosen) - 12, 58, 24), 12, ACCENT)
    sheet.write(str(chosen), 19, (middle, height_of(chosen)), ON_ACCENT, bold=True)
    placed = [person for person in people if person.level]
    for number, person in enumerate(placed):
        x, y = middle + 34 + 30 * number, height_of(person.level)
        sheet.put(portrait(person.picture, sheet.px(28)), (x, y), 0)
        if len(placed) == 1:
            sheet.write(f"You: {person.level}", 17, (x + 34, y), bold=True, align=0)


def levels_page(menu: Menu) -> Page:
    plan, levels = menu.plan, range(1, TOP_LEVEL + 1)
    forecast, chances = foretell(menu, plan.setup())
    items = []
    for index, place in enumerate(PLACES):
        if level := plan.level_at(index):
            help = chances or "One game finds your own level."
            item = slider(
                place.name, levels, level, partial(plan.set_level, index), unit="", help=help
            )
            ladder = partial(draw_ladder, chosen=level, people=tuple(plan.seated.values()))
            items.append(replace(item, place=index, picture=ladder))
    return Page(
        "Levels",
        [*items, menu.back_item()],
        note="Each computer's level." if items else "First seat a computer, on the first menu.",
        watch=lambda: forecast.done,
        work=partial(work_on, forecast),
    )


def foretell(menu: Menu, setup: Setup) -> tuple[Forecast, str]:
    """With each person's chances in words, if all have a level: a computer at it plays for them."""
    seated = menu.plan.seated
    if setup.even or not (seated and all(person.level for person in seated.values())):
        recent_us = tuple((p.key, tuple(p.reactions_us)) for p in seated.values())
        return _forecast(setup, recent_us, False), ""
    seats = tuple(
        Seat(s.place, ladder_player(seated[s.place].level), handicap_ms=s.handicap_ms)
        if s.place in seated
        else s
        for s in setup.seats
    )
    forecast = _forecast(setup._replace(seats=seats), (), True)
    chances = ((seated.get(s.place), forecast.chance(index)) for index, s in enumerate(seats))
    told = [
        f"{name_of(p)} wins {_odds(chance)}" for p, chance in chances if p and chance is not None
    ]
    return forecast, f"{listed(told)}." if told else "Working out your chances…"


def _odds(chance: float) -> str:
    tenths = round(chance * 10)
    return {0: "hardly ever", 10: "nearly always"}.get(tenths, f"about {tenths} in 10")


@lru_cache(maxsize=16)
def _forecast(
    setup: Setup, recent_us: tuple[tuple[str, tuple[int, ...]], ...], chances: bool
) -> Forecast:
    return Forecast(setup, dict(recent_us), chances=chances)


def work_on(forecast: Forecast) -> bool:
    """Simulate a little more, without keeping the menu waiting."""
    for _ in range(_FORECAST_STEPS):
        forecast.step()
    return not forecast.done
