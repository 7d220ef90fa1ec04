"""How to play, in a few pages of pictures that follow the rules in force."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import Surface

from slaptable.rules.cards import parse_card, parse_cards
from slaptable.rules.game import CHANCES
from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.ui.draw import wording
from slaptable.ui.draw.deck.cards import card_back, card_face, fan
from slaptable.ui.draw.glyphs import Sign, flip_button, sign, slap_button, slap_mark
from slaptable.ui.draw.layout import Area, Sheet
from slaptable.ui.draw.palette import ACCENT, DANGER, INK, LINE, MUTED, PANEL, Colour
from slaptable.ui.draw.text import put
from slaptable.ui.draw.vector import blank
from slaptable.ui.draw.wording import counted
from slaptable.ui.input.device_words import DeviceWords, opening
from slaptable.ui.menu.model import Item, Page
from slaptable.ui.menu.screen import Menu

_Art = Callable[[int], Surface]  # drawn about that many pixels tall
_MOST_TO_A_PAGE = 6
_HEADER, _GAP = 136, 14


class Illustration(NamedTuple):
    picture: _Art
    heading: str
    words: str = ""


class Lesson(NamedTuple):
    title: str
    lead: str
    illustrations: tuple[Illustration, ...]


def how_to_play(menu: Menu, rules: Rules | None = None, number: int = 0) -> Page:
    pages = lessons(rules or menu.settings.rules, menu.device_words)
    items = [menu.back_item("Done")]
    if number + 1 < len(pages):
        following = partial(how_to_play, rules=rules, number=number + 1)
        turn_over = partial(menu.swap, following)
        items.insert(
            0, Item(f"Next page ({number + 2} of {len(pages)})", act=turn_over, opens=following)
        )
    return Page("", items, full_picture=partial(draw_lesson, lesson=pages[number]))


def lessons(rules: Rules, device: DeviceWords) -> list[Lesson]:
    slapping = [*_pattern_lessons(rules, device), _bad_slaps(rules)] if rules.in_force else []
    return [_winning(rules), _flipping(device), *slapping, _challenges(rules)]


def draw_lesson(sheet: Sheet, lesson: Lesson) -> None:
    wide = sheet.width > 1.15 * sheet.height
    sheet = sheet.scaled((1100, 540) if wide else (700, 820))
    sheet.write(lesson.title, 48, (sheet.width / 2, 36), ACCENT, bold=True, within=sheet.width - 40)
    sheet.write_block(lesson.lead, 26, (24, 66, sheet.width - 48, 66))
    count = len(lesson.illustrations)
    columns = (count if count <= 4 else 3) if wide else (1 if count <= 3 else 2)
    rows = ceil(count / columns)
    width = min((sheet.width - _GAP) / columns, 520 if wide else sheet.width)
    height = min((sheet.height - _HEADER) / rows, 420)
    for number, illustration in enumerate(lesson.illustrations):
        row, column = divmod(number, columns)
        in_row = min(columns, count - row * columns)
        x = (sheet.width + _GAP) / 2 + (column - in_row / 2) * width
        _draw_illustration(
            sheet.part((x, _HEADER + row * height, width - _GAP, height - _GAP)), illustration
        )


def _draw_illustration(sheet: Sheet, illustration: Illustration) -> None:
    sheet.panel(sheet.whole, 20, PANEL, LINE, 1.5)
    width, height = sheet.width, sheet.height
    frame: Area
    legend: Area
    if width > 1.6 * height:
        frame, legend = (8, 0, width * 0.44, height), (width * 0.48, 0, width * 0.5, height)
        picture, words, top = sheet.part(frame), sheet.part(legend), height / 2 - 42
    else:
        frame, legend = (0, 10, width, height - 140), (12, height - 130, width - 24, 130)
        picture, words, top = sheet.part(frame), sheet.part(legend), 20
    px = sheet.px(min(picture.height * 0.84, picture.width * 0.85))
    too_wide = illustration.picture(px).width / sheet.px(picture.width * 0.94)
    px = round(px / max(too_wide, 1))
    picture.put(illustration.picture(px), picture.middle)
    words.write(illustration.heading, 30, (words.width / 2, top), bold=True, within=words.width)
    words.write_block(illustration.words, 23, (0, top + 22, words.width, 86), MUTED, drop=0)


def _flipping(device: DeviceWords) -> Lesson:
    flip = f"On your turn, {device.flip}. To pause, {device.pause}"
    wait = f"The table flips for you. To pause, {device.pause}"
    return Lesson(
        "Take turns to flip",
        "The cards are dealt face down, and play goes clockwise.",
        (
            Illustration(_stack, "Your stack", "The number on it is how many cards you hold"),
            Illustration(_small(flip_button), "Flip", flip)
            if device.flip
            else Illustration(card_back, "Just watch", wait),
            Illustration(_cards("4C 9H 2S"), "The pile", "Each card lands face up for all to see"),
        ),
    )


def _challenges(rules: Rules) -> Lesson:
    or_a_ten = ", or end it with a ten" if rules.ten_ends_challenge else ""
    courts = {"Jack": "JC", "Queen": "QH", "King": "KS", "Ace": "AD"}
    return Lesson(
        "Challenges",
        f"Flip one of these and the next player must answer with another{or_a_ten}. "
        "If their chances run out, the pile is yours. A slap beats any challenge.",
        tuple(
            Illustration(partial(card_face, card), name, counted(CHANCES[card.rank], "chance"))
            for name, card in zip(courts, map(parse_card, courts.values()), strict=True)
        ),
    )


def _pattern_lessons(rules: Rules, device: DeviceWords) -> list[Lesson]:
    patterns = [PATTERNS[name] for name in rules.in_force]
    illustrations = [Illustration(partial(fan, p.example), p.title, p.summary) for p in patterns]
    if len(illustrations) < 3:
        illustrations.append(
            Illustration(_small(slap_button), "Slap!", f"{opening(device.slap)}, on any turn")
        )
    lead = f"See one of these, and {device.slap}. The first to slap takes the whole pile."
    return [
        Lesson(
            "More to slap" if at else "Slap these",
            lead,
            tuple(illustrations[at : at + _MOST_TO_A_PAGE]),
        )
        for at in range(0, len(illustrations), _MOST_TO_A_PAGE)
    ]


def _bad_slaps(rules: Rules) -> Lesson:
    early = f"Within {rules.floor_ms} ms of the card" if rules.floor_ms else "Before the card lands"
    illustrations = [
        Illustration(_cards("6C 7H"), "No pattern", "Close does not count"),
        Illustration(_sign(Sign.CLOCK, INK), "Too early", f"{early} is a guess"),
    ]
    if rules.give_away:
        words = "To the challenger, or else to another player"
        illustrations.append(Illustration(_stack, "Give the pile away", words))
    elif rules.burn:
        heading = f"Burn {counted(rules.burn, 'card')}"
        illustrations.append(
            Illustration(_sign(Sign.FLAME, DANGER), heading, "From your stack, under the pile")
        )
    if rules.sit_out and not rules.give_away:
        words = "No more slaps until the pile is taken"
        illustrations.append(Illustration(_sign(Sign.PAUSE, DANGER), "Miss the pile", words))
    cost = "will cost you" if len(illustrations) > 2 else "costs no cards by these rules"
    return Lesson("Bad slaps", f"A slap on no pattern, or too early, {cost}.", tuple(illustrations))


def _winning(rules: Rules) -> Lesson:
    illustrations = [
        Illustration(_sign(Sign.CROWN, ACCENT), "Take every card", "and the game is yours")
    ]
    if rules.time_limit_s:
        heading = f"Or lead at {wording.clock(rules.time_limit_us)}"
        words = "Hold most cards when the next pile is taken"
        illustrations.append(Illustration(_sign(Sign.CLOCK, INK), heading, words))
    if not rules.slap_back_in:
        words = "You are out when the pile is taken"
        illustrations.append(Illustration(_sign(Sign.CROSS, DANGER), "No cards left?", words))
    elif rules.in_force:
        illustrations.append(
            Illustration(partial(slap_mark, 0), "No cards left?", "Slap your way back in")
        )
        if rules.put_out:
            words = "With no cards, a bad slap puts you out"
            illustrations.append(Illustration(_sign(Sign.WARNING, DANGER), "But take care", words))
    return Lesson(
        "Win all the cards",
        "Take turns to lay cards on a pile, and race to slap it.",
        tuple(illustrations),
    )


def _cards(codes: str) -> _Art:
    return partial(fan, parse_cards(codes))


def _small(picture: _Art) -> _Art:
    return lambda px: picture(px * 7 // 10)


def _sign(which: Sign, colour: Colour) -> _Art:
    return _small(lambda px: sign(which, px, colour, which in (Sign.CROWN, Sign.FLAME)))


def _stack(px: int) -> Surface:
    picture = blank((px * 5 // 4, px * 5 // 4))
    for degrees in (-9, -4, 2):
        put(picture, card_back(px, degrees), center=picture.get_rect().center)
    return picture
