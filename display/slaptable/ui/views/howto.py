"""How to play, in a few pages of pictures that follow the rules in force."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import Surface

from slaptable.rules.cards import parse_card, parse_cards
from slaptable.rules.game import CHANCES
from slaptable.rules.patterns import PATTERNS
from slaptable.rules.settings import Rules
from slaptable.ui.art.cards import card_back, card_face, fan
from slaptable.ui.art.glyphs import Sign, flip_button, sign, slap_button
from slaptable.ui.art.impact import slap_mark
from slaptable.ui.art.palette import ACCENT, DANGER, INK, LINE, MUTED, PANEL, Colour
from slaptable.ui.art.text import put
from slaptable.ui.art.vector import blank
from slaptable.ui.views import wording
from slaptable.ui.views.stage import Box, Sheet, sheet_over
from slaptable.ui.views.wording import counted

Picture = Callable[[int], Surface]  # drawn about that many pixels tall
_MOST_FIGURES = 6
_HEADER, _GAP = 136, 14


class Figure(NamedTuple):
    picture: Picture
    heading: str
    words: str = ""


class Page(NamedTuple):
    title: str
    lead: str
    figures: tuple[Figure, ...]


def pages(rules: Rules, flip_buttons: bool = True) -> list[Page]:
    slapping = [*_pattern_pages(rules), _bad_slaps(rules)] if rules.in_force else []
    return [_flipping(flip_buttons), _challenges(), *slapping, _winning(rules)]


def draw_page(surface: Surface, page: Page) -> None:
    """Fill a surface of any shape. What is on it already shows between the panels."""
    wide = surface.width > 1.15 * surface.height
    sheet = sheet_over(surface, (1100, 540) if wide else (700, 820))
    sheet.write(page.title, 48, (sheet.width / 2, 36), ACCENT, bold=True, within=sheet.width - 40)
    sheet.write_block(page.lead, 26, (24, 66, sheet.width - 48, 66))
    count = len(page.figures)
    columns = (count if count <= 4 else 3) if wide else (1 if count <= 3 else 2)
    rows = ceil(count / columns)
    width = min((sheet.width - _GAP) / columns, 520 if wide else sheet.width)
    height = min((sheet.height - _HEADER) / rows, 420)
    for number, figure in enumerate(page.figures):
        row, column = divmod(number, columns)
        in_row = min(columns, count - row * columns)
        x = (sheet.width + _GAP) / 2 + (column - in_row / 2) * width
        _draw_figure(sheet.part((x, _HEADER + row * height, width - _GAP, height - _GAP)), figure)
    surface.fblits(sheet.sprites)


def _draw_figure(sheet: Sheet, figure: Figure) -> None:
    sheet.panel(sheet.whole, 20, PANEL, LINE, 1.5)
    width, height = sheet.width, sheet.height
    frame: Box
    legend: Box
    if width > 1.6 * height:
        frame, legend = (8, 0, width * 0.44, height), (width * 0.48, 0, width * 0.5, height)
        picture, words, top = sheet.part(frame), sheet.part(legend), height / 2 - 42
    else:
        frame, legend = (0, 10, width, height - 140), (12, height - 130, width - 24, 130)
        picture, words, top = sheet.part(frame), sheet.part(legend), 20
    px = sheet.px(min(picture.height * 0.84, picture.width * 0.85))
    too_wide = figure.picture(px).width / sheet.px(picture.width * 0.94)
    px = round(px / max(too_wide, 1))
    picture.put(figure.picture(px), (picture.width / 2, picture.height / 2))
    words.write(figure.heading, 30, (words.width / 2, top), bold=True, within=words.width)
    words.write_block(figure.words, 23, (0, top + 22, words.width, 86), MUTED, drop=0)


def _flipping(flip_buttons: bool) -> Page:
    flip = "On your turn, press the small button. Hold it to pause"
    wait = "The table flips. Hold slap between piles to pause"
    return Page(
        "Take turns to flip",
        "The cards are dealt face down, and play goes clockwise.",
        (
            Figure(_stack, "Your stack", "The number on it is how many cards you hold"),
            Figure(_small(flip_button), "Flip", flip)
            if flip_buttons
            else Figure(card_back, "Just watch", wait),
            Figure(_cards("4C 9H 2S"), "The pile", "Each card lands face up for all to see"),
        ),
    )


def _challenges() -> Page:
    courts = {"Jack": "JC", "Queen": "QH", "King": "KS", "Ace": "AD"}
    return Page(
        "Challenges",
        "Flip one of these and the next player must answer with another. "
        "If their chances run out, the pile is yours.",
        tuple(
            Figure(partial(card_face, card), name, counted(CHANCES[card.rank], "chance"))
            for name, card in zip(courts, map(parse_card, courts.values()), strict=True)
        ),
    )


def _pattern_pages(rules: Rules) -> list[Page]:
    patterns = [PATTERNS[name] for name in rules.in_force]
    figures = [Figure(partial(fan, p.example), p.title, p.summary) for p in patterns]
    if len(figures) < 3:
        figures.append(Figure(_small(slap_button), "Slap!", "Hit the big button, on any turn"))
    lead = "The first to slap one of these takes the whole pile, even in a challenge."
    return [
        Page("More to slap" if at else "Slap these", lead, tuple(figures[at : at + _MOST_FIGURES]))
        for at in range(0, len(figures), _MOST_FIGURES)
    ]


def _bad_slaps(rules: Rules) -> Page:
    early = f"Within {rules.floor_ms} ms of the card" if rules.floor_ms else "Before the card lands"
    figures = [
        Figure(_cards("6C 7H"), "No pattern", "Close does not count"),
        Figure(_sign(Sign.CLOCK, INK), "Too early", f"{early} is a guess"),
    ]
    if rules.burn:
        heading = f"Burn {counted(rules.burn, 'card')}"
        figures.append(
            Figure(_sign(Sign.FLAME, DANGER), heading, "From your stack, under the pile")
        )
    if rules.sit_out:
        words = "No more slaps until the pile is taken"
        figures.append(Figure(_sign(Sign.PAUSE, DANGER), "Sit out", words))
    cost = "will cost you" if rules.burn or rules.sit_out else "costs no cards by these rules"
    return Page("Bad slaps", f"A slap on no pattern, or too early, {cost}.", tuple(figures))


def _winning(rules: Rules) -> Page:
    figures = [Figure(_sign(Sign.CROWN, ACCENT), "Take every card", "and the game is yours")]
    if rules.time_limit_s:
        heading = f"Or lead at {wording.clock(rules.time_limit_us)}"
        words = "Hold most cards when the next pile is taken"
        figures.append(Figure(_sign(Sign.CLOCK, INK), heading, words))
    if not rules.slap_back_in:
        words = "You are out when the pile is taken"
        figures.append(Figure(_sign(Sign.CROSS, DANGER), "No cards left?", words))
    elif rules.in_force:
        figures.append(Figure(partial(slap_mark, 0), "No cards left?", "Slap your way back in"))
        if rules.put_out:
            words = "With no cards, a bad slap puts you out"
            figures.append(Figure(_sign(Sign.WARNING, DANGER), "But take care", words))
    return Page("Winning", "Whoever takes a pile puts it under their stack.", tuple(figures))


def _cards(codes: str) -> Picture:
    return partial(fan, parse_cards(codes))


def _small(picture: Picture) -> Picture:
    return lambda px: picture(px * 7 // 10)


def _sign(which: Sign, colour: Colour) -> Picture:
    return _small(lambda px: sign(which, px, colour, which in (Sign.CROWN, Sign.FLAME)))


def _stack(px: int) -> Surface:
    picture = blank((px * 5 // 4, px * 5 // 4))
    for degrees in (-9, -4, 2):
        put(picture, card_back(px, degrees), center=picture.get_rect().center)
    return picture
