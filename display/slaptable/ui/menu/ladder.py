"""The ladder of levels, with its landmarks, the level chosen, and where each person stands."""

from collections.abc import Sequence

from slaptable.session.people import Person
from slaptable.table.players.levels import LADDER, LANDMARKS, TOP_LEVEL
from slaptable.ui.draw.animals import portrait
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, INK, LINE, MUTED, ON_ACCENT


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
