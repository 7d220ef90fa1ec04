"""What stands round every screen but the table: a title above, and hints and notices below."""

from collections.abc import Sequence

from pygame import Rect, Surface

from slaptable.ui.art.glyphs import Sign, badge, flip_button, key_cap, sign, slap_button
from slaptable.ui.art.logo import logo
from slaptable.ui.art.palette import DANGER, INK, MUTED, PANEL
from slaptable.ui.art.shapes import draw_panel
from slaptable.ui.art.text import paragraph, put, text
from slaptable.ui.menu.hints import Hint
from slaptable.wiring.model import Button
from slaptable.wiring.places import PLACES

LOGO = "slaptable"  # a title that is drawn as the logo


def unit(surface: Surface) -> float:
    """Pixels to one unit of layout. The smallest screen is 800 by 480 units."""
    return min(min(surface.size) / 480, max(surface.size) / 800)


def draw_frame(
    surface: Surface,
    title: str,
    hints: Sequence[Hint],
    holder: int | None = None,
    notice: str = "",
    silent: bool = False,
) -> Rect:
    """Returns the space that is left. With no title, the holder is named beside the hints."""
    u = unit(surface)
    body = surface.get_rect().inflate(-36 * u, -16 * u)
    footer = _cut_bottom(body, 40 * u)
    badges = [sign(Sign.SILENT, round(22 * u), MUTED)] if silent else []
    if holder is not None:
        name = PLACES[holder].name
        words = f"{name} has the menu" if title and body.w > body.h else name
        badges += [badge(holder, round(22 * u)), text(words, round(17 * u))]
    corner = Rect(body.topleft, (body.w, 46 * u)) if title else footer
    taken = _draw_strip(surface, badges, 6 * u, right=corner.right, y=corner.centery)
    if title:
        heading = text(title, round(30 * u), INK, True, corner.w - taken - round(10 * u))
        put(surface, logo(round(38 * u)) if title == LOGO else heading, midleft=corner.midleft)
        body.update(body.x, corner.bottom + 6 * u, body.w, body.bottom - corner.bottom - 6 * u)
    else:
        footer.w -= taken
    _draw_hints(surface, footer, hints, u)
    return draw_notice(surface, body, notice)


def draw_notice(surface: Surface, body: Rect, notice: str) -> Rect:
    """Along the bottom of `body`, if there is one. Returns the space that is left."""
    left, u = body.copy(), unit(surface)
    if notice:
        _draw_warning(surface, _cut_bottom(left, 46 * u).inflate(0, -6 * u), notice, u)
    return left


def _cut_bottom(area: Rect, height: float) -> Rect:
    area.h -= round(height)
    return Rect(area.x, area.bottom, area.w, round(height))


def _draw_strip(
    surface: Surface, pictures: Sequence[Surface], gap: float, *, right: float, y: float
) -> int:
    """Pictures in a line that ends at `right`. Returns its length."""
    x = right
    for picture in reversed(pictures):
        x = put(surface, picture, midright=(x, y)).left - gap
    return round(right - x)


def _draw_hints(surface: Surface, area: Rect, hints: Sequence[Hint], u: float) -> None:
    for scale in (u, 0.85 * u, 0.7 * u, 0.55 * u):
        groups = [_hint_pictures(hint, scale) for hint in hints]
        gap, between = 5 * scale, 22 * scale
        width = sum(p.width + gap for group in groups for p in group) + between * (len(groups) - 1)
        if width <= area.w:
            break
    right = area.centerx + width / 2
    for group in reversed(groups):
        right -= _draw_strip(surface, group, gap, right=right, y=area.centery + 4 * u) + between


def _hint_pictures(hint: Hint, u: float) -> list[Surface]:
    glyphs = {
        Button.SLAP: slap_button(round(30 * u)),
        Button.FLIP: flip_button(round(27 * u)),
        Button.MENU: key_cap("Menu", round(24 * u)),
    }
    inputs = [
        glyphs[i] if isinstance(i, Button) else key_cap(i, round(24 * u)) for i in hint.inputs
    ]
    return [*inputs, text(hint.words, round(18 * u))]


def _draw_warning(surface: Surface, area: Rect, notice: str, u: float) -> None:
    draw_panel(surface, area, round(8 * u), PANEL, DANGER, round(1.5 * u))
    mark = put(
        surface, sign(Sign.WARNING, round(22 * u), DANGER), midleft=(area.x + 10 * u, area.centery)
    )
    left = mark.right + round(8 * u)
    within = (area.right - left - round(8 * u), area.h - round(4 * u))
    words = paragraph(notice, round(16 * u), within, INK, False, 0)
    put(surface, words, midleft=(left, area.centery))
