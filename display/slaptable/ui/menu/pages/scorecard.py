"""The scorecard: who won, each seat's figures and reactions, the plot, and the closest race."""

from collections.abc import Sequence
from functools import partial

from slaptable.session.lamps import slap_lamps
from slaptable.table.deal import Deal, Seat
from slaptable.table.referee import Referee
from slaptable.table.scorecard import Holding, Scorecard
from slaptable.ui.draw import wording
from slaptable.ui.draw.animals import emblem
from slaptable.ui.draw.glyphs import Sign, badge, sign
from slaptable.ui.draw.layout import Area, Sheet
from slaptable.ui.draw.palette import (
    ACCENT,
    INK,
    LINE,
    MUTED,
    PANEL,
    PANEL_LIGHT,
    PLACE_COLOURS,
    mix,
)
from slaptable.ui.draw.timeline import AXIS, Axis, draw_timeline, race_lanes
from slaptable.ui.draw.wording import name_of
from slaptable.ui.menu.model import Item, Page
from slaptable.ui.menu.pictures import PANEL_TITLE, draw_news, titled_panel
from slaptable.ui.menu.screen import PageBuilder

_WIDE, _TALL = (1240, 590), (780, 1040)
_GAP, _HEADER = 12, 78
_COLUMNS = ("Cards", "Slaps won", "Fastest", "Mean", "Burned", "Challenges")
_MOST_DOTS = 200
_MOST_POINTS = 160
_BADGES = 4  # along each line, so that colour is not all that tells the lines apart


def scorecard_page(
    deal: Deal,
    seats: Sequence[Seat],
    scorecard: Scorecard,
    referee: Referee,
    items: Sequence[Item],
    remark: str = "",
    news: Sequence[str] = (),
) -> PageBuilder:
    """`remark` goes under the way in which the game was won, and `news` on a banner."""
    counts = referee.game.counts
    full_picture = partial(
        draw_scorecard,
        deal=deal,
        seats=tuple(seats),
        scorecard=scorecard,
        counts=counts,
        remark=remark,
        news=news,
    )
    winners = [] if referee.winner is None else [seats[referee.winner].place]
    return lambda _: Page("", items, full_picture=full_picture, lamps=slap_lamps(winners))


def draw_scorecard(
    sheet: Sheet,
    deal: Deal,
    seats: Sequence[Seat],
    scorecard: Scorecard,
    counts: Sequence[int],
    remark: str = "",
    news: Sequence[str] = (),
) -> None:
    sheet = draw_news(sheet, news)
    wide, tall = sheet.scaled(_WIDE), sheet.scaled(_TALL)
    sheet = wide if wide.unit >= tall.unit else tall
    width, height = sheet.width - 2 * _GAP, sheet.height - _HEADER - 4
    rows = PANEL_TITLE + AXIS + 42 * len(seats)
    areas: list[Area]
    if sheet is wide:
        rows = max(rows, round(height * 0.36))
        split, low, rest = width * 0.66, _HEADER + rows + _GAP, height - rows - _GAP
        areas = [
            (_GAP, _HEADER, split, rows),
            (2 * _GAP + split, _HEADER, width - split - _GAP, rows),
            (_GAP, low, width * 0.45, rest),
            (2 * _GAP + width * 0.45, low, width * 0.55 - _GAP, rest),
        ]
    else:
        each = (height - 3 * _GAP) / 4
        areas = [(_GAP, _HEADER + number * (each + _GAP), width, each) for number in range(4)]
    for area in areas:
        sheet.panel(area, 18, PANEL, LINE, 1.5)
    figures, reactions, plot, closest = map(sheet.part, areas)

    _draw_header(sheet, deal, seats, scorecard, remark)
    _draw_figures(figures, seats, scorecard, counts)
    _draw_reactions(titled_panel(reactions, "Reactions, and their mean"), seats, scorecard)
    _draw_holdings(titled_panel(plot, "Cards held"), scorecard.holdings, seats)
    _draw_closest_race(closest, seats, scorecard)


def _draw_header(
    sheet: Sheet, deal: Deal, seats: Sequence[Seat], scorecard: Scorecard, remark: str
) -> None:
    x, y, won = 24.0, _HEADER / 2, scorecard.won
    if won is None:
        sheet.write("Game ended", 52, (x, y), bold=True, align=0)
        sheet.write("No winner", 24, (sheet.width - 24, y + 6), MUTED, align=1)
        return
    if won.on_time:
        how = f"Most cards after {wording.clock(deal.rules.time_limit_us)}"
    else:
        how = f"Every card in {wording.clock(won.at_us)}"
    right, room = sheet.width - 24, sheet.width * 0.45
    taken = max(
        sheet.write(how, 24, (right, y + (-14 if remark else 6)), MUTED, align=1),
        sheet.write(remark, 24, (right, y + 17), ACCENT, bold=True, align=1, within=room),
    )
    x += sheet.put(sign(Sign.CROWN, sheet.px(54), ACCENT, True), (x, y), 0) + 14
    x += (
        sheet.put(emblem(seats[won.seat].place, seats[won.seat].picture, sheet.px(68)), (x, y), 0)
        + 14
    )
    room = sheet.width - x - taken - 44
    size = 52 if sheet.width > sheet.height else 40  # or a long name loses its "wins!"
    sheet.write(f"{name_of(seats[won.seat])} wins!", size, (x, y), bold=True, align=0, within=room)


def _draw_figures(
    sheet: Sheet, seats: Sequence[Seat], scorecard: Scorecard, counts: Sequence[int]
) -> None:
    names = sheet.width * 0.25
    column = (sheet.width - names - 12) / len(_COLUMNS)
    row = (sheet.height - PANEL_TITLE - 4 - AXIS) / len(seats)
    xs = [names + (number + 0.5) * column for number in range(len(_COLUMNS))]
    for x, heading in zip(xs, _COLUMNS, strict=True):
        sheet.write(heading, 19, (x, 24), MUTED, within=column - 2)
    quickest = min(filter(None, (score.fastest_us for score in scorecard.seats)), default=0)
    for number, (seat, score) in enumerate(zip(seats, scorecard.seats, strict=True)):
        y = PANEL_TITLE + (number + 0.5) * row
        if scorecard.won and scorecard.won.seat == number:
            sheet.panel((8, y - row / 2 + 1, sheet.width - 16, row - 2), 12, PANEL_LIGHT)
        sheet.put(emblem(seat.place, seat.picture, sheet.px(35)), (31, y))
        sheet.write(name_of(seat), 25, (54, y), bold=True, align=0, within=names - 54)
        fastest, mean = wording.reaction(score.fastest_us), wording.reaction(score.mean_us)
        cells = counts[number], score.slaps_won, fastest, mean, score.cards_burned
        for x, cell in zip(xs, (*cells, score.challenges_won), strict=True):
            best = x == xs[2] and score.fastest_us == quickest
            ink = ACCENT if best else INK
            sheet.write(str(cell), 24, (x, y), ink, bold=best, within=column - 8)


def _draw_reactions(sheet: Sheet, seats: Sequence[Seat], scorecard: Scorecard) -> None:
    """A tick for each slap, and a white one at the mean."""
    times = sorted(us for score in scorecard.seats for us in score.reactions_us)
    row = (sheet.height - AXIS) / len(seats)
    reach = min(row * 0.3, 14)
    axis = Axis(34, sheet.width - 28, times[len(times) * 19 // 20] if times else 0)
    axis.draw(sheet, 0, row * len(seats))
    for number, (seat, score) in enumerate(zip(seats, scorecard.seats, strict=True)):
        y, colour = (number + 0.5) * row, PLACE_COLOURS[seat.place]
        sheet.put(badge(seat.place, sheet.px(20)), (10, y))
        for us in score.reactions_us[-_MOST_DOTS:]:
            sheet.panel((axis.x(us) - 1.5, y - reach, 3, 2 * reach), 1, colour + "99")
        if score.mean_us is not None:
            sheet.panel(
                (axis.x(score.mean_us) - 4, y - reach - 5, 8, 2 * reach + 10), 4, INK, PANEL
            )


def _draw_closest_race(sheet: Sheet, seats: Sequence[Seat], scorecard: Scorecard) -> None:
    race = scorecard.closest_race
    evened = race is not None and race.had_handicaps
    inside = titled_panel(sheet, "Closest race, with handicaps" if evened else "Closest race")
    if race is None:
        sheet.write("No slap was contested", 24, sheet.middle, MUTED)
        return
    verdict = f"{wording.pattern_names(race.patterns)}, {wording.margin(race.margin_us or 0)}"
    at, room = (sheet.width - 18, 24), sheet.width - (340 if evened else 190)
    sheet.write(verdict, 24, at, ACCENT, bold=True, align=1, within=room)
    draw_timeline(inside, race_lanes(race, seats))


def _draw_holdings(sheet: Sheet, holdings: Sequence[Holding], seats: Sequence[Seat]) -> None:
    if len(holdings) < 2:
        sheet.write("No pile was taken", 24, (sheet.width / 2, sheet.height / 2 - 19), MUTED)
        return
    plot = sheet.part((34, 12, sheet.width - 48, sheet.height - 46))
    most = sum(holdings[-1].counts)
    end_us = max(holdings[-1].at_us, 1)
    stride = len(holdings) // _MOST_POINTS + 1
    shown = [*holdings[:-1:stride], holdings[-1]]

    for cards in (0, most // 2, most):
        y = plot.height * (1 - cards / most)
        plot.panel((0, y, plot.width, 1.5), 0, mix(LINE, PANEL, 0.35))
        plot.write(str(cards), 18, (-10, y), MUTED, align=1)
    for share in (0, 0.5, 1):
        at = (plot.width * share, plot.height + 20)
        plot.write(wording.clock(int(end_us * share)), 18, at, MUTED, align=share)

    lines = [
        [(plot.width * at / end_us, plot.height * (1 - held[seat] / most)) for at, held in shown]
        for seat in range(len(seats))
    ]
    plot.lines([(line, PLACE_COLOURS[s.place]) for s, line in zip(seats, lines, strict=True)], 3)
    for number, (seat, line) in enumerate(zip(seats, lines, strict=True)):
        for mark in range(_BADGES):
            along = (mark + (number + 1) / (len(seats) + 1)) / _BADGES  # staggered by seat
            point = line[round(along * (len(line) - 1))]
            plot.put(badge(seat.place, plot.px(25), PANEL), point)
            plot.put(badge(seat.place, plot.px(19)), point)
