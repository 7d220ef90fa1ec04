"""One person's progress: their bests, and their reactions over time and by pattern."""

from collections.abc import Sequence

from slaptable.rules.patterns import PATTERNS
from slaptable.session.people import Person
from slaptable.session.progress.bests import Progress
from slaptable.session.progress.plays import Play, by_pattern
from slaptable.ui.draw.animals import portrait
from slaptable.ui.draw.deck.cards import fan
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, DANGER, INK, LINE, MUTED, PANEL, mix
from slaptable.ui.draw.wording import counted, name_of, reaction
from slaptable.ui.menu.pictures import titled_panel

_GAP, _HEADER, _TILE = 12, 76, 92
_LATELY = 20  # games
_NOTHING_YET = "Play a game to start this"
_GRID = mix(LINE, PANEL, 0.35)


def draw_progress(sheet: Sheet, person: Person, progress: Progress) -> None:
    is_wide = sheet.width > sheet.height
    sheet = sheet.scaled((1100, 540) if is_wide else (660, 900))
    x = 12 + sheet.put(portrait(person.picture, sheet.px(64)), (0, _HEADER / 2 - 4), 0)
    sheet.write(
        name_of(person), 44, (x, _HEADER / 2 - 4), bold=True, align=0, within=sheet.width - x
    )
    top = _draw_tiles(sheet, person, progress, 6 if is_wide else 3)
    rest = sheet.whole.move_to(h=sheet.height - top, top=top)
    if is_wide:
        over_time = rest.move_to(w=rest.w * 0.58 - _GAP)
        patterns = rest.move_to(w=rest.w * 0.42, right=rest.right)
    else:
        over_time = rest.move_to(h=rest.h / 2 - _GAP)
        patterns = rest.move_to(h=rest.h / 2, bottom=rest.bottom)
    for area in (over_time, patterns):
        sheet.panel(area, 18, PANEL, LINE, 1.5)
    _draw_over_time(titled_panel(sheet.part(over_time), "Mean reaction, by game"), progress.plays)
    lately = progress.plays[-_LATELY:]
    _draw_by_pattern(titled_panel(sheet.part(patterns), "By pattern, lately"), lately)


def _draw_tiles(sheet: Sheet, person: Person, progress: Progress, columns: int) -> float:
    """Returns where they end."""
    bests, lately = progress.bests, progress.plays[-_LATELY:]
    bad_slaps = f"{sum(play.bad_slaps for play in lately) / len(lately):.1f}" if lately else "–"
    tiles = {
        "Plays at level": str(person.level or "–"),
        "Highest beaten": str(bests.level or "–"),
        "Fastest slap": reaction(bests.fastest_us),
        "Best game": reaction(bests.mean_us),
        "Best drill": reaction(person.best_drill_us),
        "Bad slaps/game": bad_slaps,
    }
    pitch, top = (sheet.width + _GAP) / columns, 0.0
    for number, (label, figure) in enumerate(tiles.items()):
        left, top = number % columns * pitch, _HEADER + number // columns * (_TILE + _GAP)
        sheet.panel((left, top, pitch - _GAP, _TILE), 18, PANEL, LINE, 1.5)
        x = left + (pitch - _GAP) / 2
        sheet.write(figure, 40, (x, top + 34), ACCENT, bold=True, within=pitch - 30)
        sheet.write(label, 21, (x, top + 72), MUTED, within=pitch - 24)
    return top + _TILE + _GAP


def _draw_over_time(sheet: Sheet, plays: Sequence[Play]) -> None:
    """A line of the means, over a bar for each game's bad slaps."""
    means_ms = {n: us / 1000 for n, play in enumerate(plays) if (us := play.overall.mean_us)}
    if not means_ms:
        sheet.write(_NOTHING_YET, 24, (sheet.width / 2, sheet.height / 2 - 19), MUTED)
        return
    low = min(means_ms.values()) // 50 * 50
    high = low + ((max(means_ms.values()) - low) // 100 + 1) * 100
    plot = sheet.part((84, 14, sheet.width - 92, sheet.height - 112))
    pitch = plot.width / len(plays)

    def point(number: int, ms: float) -> tuple[float, float]:
        return (number + 0.5) * pitch, plot.height * (high - ms) / (high - low)

    for ms in (low, (low + high) / 2, high):
        plot.panel((0, point(0, ms)[1], plot.width, 1.5), 0, _GRID)
        plot.write(f"{ms:.0f} ms", 19, (-10, point(0, ms)[1]), MUTED, align=1)
    points = [point(*mean) for mean in means_ms.items()]
    plot.lines([(points, ACCENT)], 3, dots=min(pitch / 3, 6))

    bars = sheet.part((84, sheet.height - 82, plot.width, 48))
    most = max(play.bad_slaps for play in plays)
    bars.panel((0, bars.height, bars.width, 1.5), 0, _GRID)
    bars.write("Bad", 19, (-10, 14), DANGER, align=1)
    bars.write("slaps", 19, (-10, 36), DANGER, align=1)
    bars.write("" if most else "none", 19, bars.middle, MUTED)
    for number, play in enumerate(plays):
        if play.bad_slaps:
            height, width = (bars.height - 12) * play.bad_slaps / most, min(pitch * 0.7, 26)
            left = (number + 0.5) * pitch - width / 2
            bars.panel((left, bars.height - height, width, height), 0, DANGER)
            if pitch > 24:
                at = left + width / 2, bars.height - height - 10
                bars.write(str(play.bad_slaps), 18, at, DANGER)
    for play, align in ((plays[0], 0), (plays[-1], 1)):
        bars.write(play.played[:10], 19, (bars.width * align, bars.height + 18), MUTED, align=align)


def _draw_by_pattern(sheet: Sheet, plays: Sequence[Play]) -> None:
    known = by_pattern(plays)
    means_us = {n: us for n in PATTERNS if n in known and (us := known[n].mean_us)}
    if not means_us:
        sheet.write(_NOTHING_YET, 24, (sheet.width / 2, sheet.height / 2 - 19), MUTED)
        return
    row = min((sheet.height - 8) / len(means_us), 100)
    size, slowest = min(row * 0.8, 23), max(means_us.values())
    left, right = sheet.width * 0.34, sheet.width - 4 * size
    for number, (name, us) in enumerate(means_us.items()):
        y, tally = (number + 0.5) * row, known[name]
        if row < 76:
            sheet.write(PATTERNS[name].title, size, (0, y), align=0, within=left - 8)
        else:
            sheet.put(fan(PATTERNS[name].example, sheet.px(58)), (left / 2 - 6, y))
            sheet.write(PATTERNS[name].title, size, (left, y - 24), align=0, within=right - left)
        colour = DANGER if us == slowest and len(means_us) > 1 else ACCENT
        sheet.panel((left, y - size / 3, (right - left) * us / slowest, size / 1.5), 5, colour)
        sheet.write(reaction(us), size, (sheet.width, y), INK, bold=True, align=1)
        if row > 50:
            fooled = f", {tally.fooled} false" if tally.fooled else ""
            sheet.write(counted(tally.slaps, "slap") + fooled, 18, (left, y + 21), MUTED, align=0)
