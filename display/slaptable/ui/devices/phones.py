"""The page that phones join from."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame
from pygame import Surface

from slaptable.table.deal import Seat
from slaptable.ui.draw.animals import emblem
from slaptable.ui.draw.cache import PICTURES
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, DANGER, LINE, MUTED, PANEL
from slaptable.ui.draw.wording import name_of, player_name
from slaptable.ui.menu.model import Item, Page
from slaptable.ui.menu.screen import Menu
from slaptable.wiring.phones import Phones
from slaptable.wiring.places import PLACES

_QUIET = 4  # squares of white round a QR code, as its standard asks


def phones_page(menu: Menu, phones: Phones, items: Sequence[Item]) -> Page:
    def connected() -> dict[int, bool]:
        return {g.place: g.is_connected for g in phones.guests if g.place is not None}

    seats = {seat.place: seat for seat in menu.plan.setup().seats}
    draw = partial(_draw, address=phones.address, seats=seats, connected=connected())
    return Page("Phones", items, full_picture=draw, watch=connected)


@PICTURES.keep
def qr_code(address: str, most_px: int) -> Surface:
    """Each square is a whole number of pixels, so that a camera sees it sharp."""
    import segno  # only once phones are on

    rows = [bytes(row) for row in segno.make_qr(address, error="m").matrix_iter(border=_QUIET)]
    code = pygame.image.frombytes(b"".join(rows), (len(rows), len(rows)), "P")
    code.set_palette([pygame.Color("white"), pygame.Color("black")])
    return pygame.transform.scale_by(code, max(most_px // len(rows), 1))


def _draw(
    sheet: Sheet, address: str, seats: Mapping[int, Seat], connected: Mapping[int, bool]
) -> None:
    whole = sheet.whole.move_to(h=sheet.height - 26)
    if whole.w > whole.h:
        side = min(whole.h, whole.w * 0.46)
        code, rest = whole.move_to(w=side), whole.move_to(w=whole.w - side - 16, right=whole.right)
    else:
        side = min(whole.w, whole.h * 0.52)
        code, rest = (
            whole.move_to(h=side),
            whole.move_to(h=whole.h - side - 10, bottom=whole.bottom),
        )
    sheet.put(qr_code(address, sheet.px(side)), code.center)
    sheet.write(address, 15, (whole.centerx, whole.bottom + 14), MUTED, within=whole.w)
    if address.startswith("http://127."):
        words, ink = (
            "This computer is on no home network. Join the Wi-Fi, then turn phones off and on.",
            DANGER,
        )
    else:
        words, ink = (
            "On the same Wi-Fi, scan this with your camera. There is nothing to install.",
            ACCENT,
        )
    sheet.write_block(words, 21, rest.move_to(h=rest.h * 0.26), ink)
    pitch = rest.h * 0.74 / len(PLACES)
    for place in range(len(PLACES)):
        row = rest.move_to(h=pitch - 5, top=rest.bottom - pitch * (len(PLACES) - place))
        _draw_place(sheet.part(row), place, seats.get(place), connected.get(place))


def _draw_place(sheet: Sheet, place: int, seat: Seat | None, is_connected: bool | None) -> None:
    y = sheet.height / 2
    sheet.panel(sheet.whole, 12, PANEL, ACCENT if is_connected else LINE)
    sheet.put(emblem(place, seat.picture if seat else "", sheet.px(sheet.height - 10)), (y + 4, y))
    state = {True: "on a phone", False: "phone is away", None: "no phone"}[is_connected]
    taken = sheet.write(
        state, 17, (sheet.width - 12, y), ACCENT if is_connected else MUTED, align=1
    )
    who = "Empty" if seat is None else name_of(seat) if seat.name else player_name(seat.player)
    sheet.write(
        who, 22, (2 * y + 12, y), bold=True, align=0, within=sheet.width - taken - 2 * y - 32
    )
