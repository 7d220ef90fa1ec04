"""The game night's pages: its choices, its guests and standings, and its champion."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace
from pygame import FRect

from slaptable.session.lamps import slap_lamps
from slaptable.session.night.call import finalists
from slaptable.session.night.night import MAX_GUESTS, Night, Rota
from slaptable.session.night.standings import Standing, standings
from slaptable.session.people import People
from slaptable.ui.draw.animals import portrait
from slaptable.ui.draw.glyphs import Sign, burst, sign
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, INK, LINE, MUTED, PANEL, PANEL_LIGHT
from slaptable.ui.draw.wording import name_of
from slaptable.ui.menu.model import Callback, Item, Page, choice, switch
from slaptable.ui.menu.pages.even_up import EVENING_UP
from slaptable.ui.menu.pages.house_rules import preset_item, time_limit_item
from slaptable.ui.menu.screen import Menu

_ROTAS = {
    Rota.IN_TURN: "Whoever has played least goes next, against different people each time.",
    Rota.WINNER_STAYS: "The winner keeps their place, and the others join the queue.",
}
_SCORING = (
    "A score is the share of opponents beaten, out of 100, however few games you have played."
)
_SHORTEST_ROW, _TALLEST_ROW = 19, 44


class NightActions(NamedTuple):
    carry_on: Callback
    sign_up: Callback
    end: Callback


def night_page(menu: Menu, night: Night, actions: NightActions, leave: Item) -> Page:
    choices = [
        choice(
            "Next up",
            list(Rota),
            night.rota,
            partial(setattr, night, "rota"),
            help=_ROTAS[night.rota],
        ),
        time_limit_item(night.time_limit_s, partial(setattr, night, "time_limit_s")),
        switch("Evening up", night.even, partial(setattr, night, "even"), help=EVENING_UP),
    ]
    if not night.is_on:
        help = (
            f"For up to {MAX_GUESTS}. The table calls who is next, keeps score, and holds a final."
        )
        start = Item("Start", help=help, act=actions.sign_up)
        return Page("Game night", [start, *choices, preset_item(menu.settings), leave])

    def play_the_final() -> None:
        night.is_final = not night.is_final
        actions.carry_on()

    board = partial(draw_standings, night=night, people=menu.plan.people)
    count = finalists(night, len(menu.inputs.places))
    final = Item("Play the final", help=f"The top {count} play to be champion.", act=play_the_final)
    items = [
        Item("Carry on", next_game(night), _SCORING, act=actions.carry_on),
        *guest_items(menu, night, actions.sign_up),
        *(
            [Item("Not the final yet", act=play_the_final) if night.is_final else final]
            if night.games
            else []
        ),
        *choices,
        Item("End the night", help="The standings go. Records stay.", act=actions.end, hold=True),
        leave,
    ]
    return Page("Game night", items, board)


def guest_items(menu: Menu, night: Night, sign_up: Callback) -> list[Item]:
    return [
        Item("Guests arrive", help="Each signs in at any place.", act=sign_up),
        menu.link("Guests leave", partial(_guests, night=night), "They keep their score."),
    ]


def next_game(night: Night) -> str:
    return "The final" if night.is_final else f"Game {len(night.games) + 1}"


def champion_page(menu: Menu, night: Night, play_on: Callback, end: Callback) -> Page:
    items = [Item("Hold to end the night", act=end, hold=True), Item("Play on", act=play_on)]
    picture = partial(_draw_champion, night=night, people=menu.plan.people)
    places = (finish.place for game in night.games[-1:] for finish in game if finish.won)
    return Page("", items, full_picture=picture, lamps=slap_lamps(places))


def draw_standings(sheet: Sheet, night: Night, people: People) -> None:
    """In two columns, where there is more width than height for them."""
    rows = standings(night)
    columns = 2 if len(rows) > 6 and sheet.width > 1.6 * sheet.height else 1
    rows = rows[: columns * (int(sheet.height / _SHORTEST_ROW) - 1)]
    each, width = ceil(len(rows) / columns), (sheet.width + 10) / columns
    for column in range(columns):
        part = sheet.part((column * width, 0, width - 10, sheet.height))
        _draw_column(part, rows[column * each :][:each], each, people)


def _draw_column(sheet: Sheet, rows: Sequence[Standing], room: int, people: People) -> None:
    pitch = min((sheet.height - 18) / max(room, 1), _TALLEST_ROW)
    size, step = min(pitch * 0.72, sheet.width / 14), min(sheet.width / 6.5, 64)
    xs = [sheet.width - 8 - n * step for n in (2, 1, 0)]
    for x, heading in zip(xs, ("Games", "Wins", "Score"), strict=True):
        sheet.write(heading, 13, (x, 8), MUTED, align=1)
    for number, row in enumerate(rows):
        line = FRect(0, 18 + number * pitch, sheet.width, pitch - 2)
        person = people.get(row.key)
        assert person
        ink = INK if row.here else MUTED
        sheet.panel(line, line.h / 4, PANEL, LINE if row.here else PANEL_LIGHT, 1)
        x = 8 + sheet.put(portrait(person.picture, sheet.px(line.h - 2)), (3, line.centery), 0)
        room_for_name = xs[0] - size * 1.3 - x
        sheet.write(name_of(person), size, (x, line.centery), ink, align=0, within=room_for_name)
        sheet.write(str(row.games), size, (xs[0], line.centery), MUTED, align=1)
        sheet.write(str(row.wins), size, (xs[1], line.centery), MUTED, align=1)
        score = "–" if row.score is None else str(row.score)
        sheet.write(score, size, (xs[2], line.centery), ACCENT, bold=True, align=1)


def _guests(menu: Menu, night: Night) -> Page:
    def set_here(key: str, here: bool) -> None:
        if here and len(night.here) < MAX_GUESTS:
            night.arrive(key)
        else:
            night.leave(key)

    items = []
    for guest in night.guests:
        person = menu.plan.people.get(guest.key)
        assert person
        item = switch(name_of(person), guest.here, partial(set_here, guest.key))
        items.append(replace(item, value="Here" if guest.here else "Gone", portrait=person.picture))
    note = "Anybody who is passed over twice running is taken to have gone."
    return Page("Guests", [*items, menu.back_item()], note=note)


def _draw_champion(sheet: Sheet, night: Night, people: People) -> None:
    champion = people.get(night.champion)
    assert champion
    whole = sheet.whole
    if whole.w > whole.h:
        podium, board = whole.move_to(w=whole.w / 2), whole.move_to(w=whole.w / 2, right=whole.w)
    else:
        podium, board = whole.move_to(h=whole.h / 2), whole.move_to(h=whole.h / 2, bottom=whole.h)
    draw_standings(sheet.part(board), night, people)
    top = sheet.part(podium).scaled((380, 380))
    x, y = top.middle
    top.put(burst(top.px(380)), (x, y - 10))
    top.put(portrait(champion.picture, top.px(170)), (x, y - 10))
    top.put(sign(Sign.CROWN, top.px(96), ACCENT, True), (x, y - 128))
    top.write(name_of(champion), 46, (x, y + 112), bold=True, within=top.width - 16)
    top.write("is tonight’s champion", 26, (x, y + 158), ACCENT, bold=True)
