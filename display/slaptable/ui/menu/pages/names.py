"""Giving a place a name: one from before, typed, or spelt out with the buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from slaptable.session.people import give_name, name_key, tidy_name
from slaptable.session.seating import places_of_people
from slaptable.session.settings import MAX_NAME_LENGTH
from slaptable.ui.menu.model import Item, Page, Picture
from slaptable.ui.menu.pictures import draw_words
from slaptable.ui.menu.screen import Menu
from slaptable.wiring.places import PLACES

_NAMES_OFFERED = 6
_LETTER_GROUPS = ("abcdefg", "hijklm", "nopqrs", "tuvwxyz", " -'.", "0123456789")
_ACCENTS = (
    *("aáàâäãåąăāæ", "cçćč", "dďđð", "eéèêëęěėē", "gğ", "iíìîïī", "lłľ", "nñńň"),
    *("oóòôöõøőœ", "rř", "sšśşșß", "tťțþ", "uúùûüůűū", "yýÿ", "zžźż"),
)


def names_page(menu: Menu, known_names: Callable[[], Sequence[str]]) -> Page:
    items = [
        Item(
            PLACES[place].name,
            menu.settings.places[place].name or "no name",
            act=partial(menu.open, partial(_who_is, place=place, known_names=known_names)),
            place=place,
        )
        for place in places_of_people(menu.settings)
    ]
    note = "Records are kept under your name, or under your place's if you give none."
    return Page("Names", [*items, menu.back_item()], note=note)


def _who_is(menu: Menu, place: int, known_names: Callable[[], Sequence[str]]) -> Page:
    settings = menu.settings

    def pick(name: str) -> None:
        give_name(settings, place, name)
        menu.cursor.back()

    seated = {name_key(settings.places[other].name) for other in places_of_people(settings)}
    known = [name for name in known_names() if name_key(name) not in seated]
    draft = _Draft(menu, place)
    return Page(
        f"Who is {PLACES[place].name}?",
        [
            *(Item(name, act=partial(pick, name)) for name in known[:_NAMES_OFFERED]),
            Item("Spell a name", help="With the buttons.", act=partial(menu.swap, draft.spelling)),
            Item("Type a name", help="On a keyboard.", act=partial(menu.swap, draft.typing)),
            Item("No name", act=partial(pick, "")),
            menu.back_item(),
        ],
        picture=partial(draw_words, words=settings.places[place].name or PLACES[place].name),
    )


class _Draft:
    """A name being entered. It is the place's name only once it is done."""

    def __init__(self, menu: Menu, place: int) -> None:
        self._menu = menu
        self._place = place
        self._text = ""

    def typing(self, menu: Menu) -> Page:
        done = Item("Done", act=self._finish)
        return Page("Type your name", [done], full_picture=self._picture(), typed=self._type)

    def spelling(self, menu: Menu) -> Page:
        groups = [
            menu.link(_spaced(letters), partial(self._letters, letters=letters))
            for letters in _LETTER_GROUPS
        ]
        accent = Item("Accent", "é ñ ø", "Changes the last letter.", act=self._accent)
        rub_out = Item("Rub out", act=partial(self._type, "\b"))
        items = [*groups, accent, rub_out, Item("Done", act=self._finish)]
        return Page("Spell your name", items, self._picture(), note="Choose a row, then a letter.")

    def _letters(self, menu: Menu, letters: str) -> Page:
        items = [Item(_spaced(letter), act=partial(self._spell, letter)) for letter in letters]
        return Page("Spell your name", [*items, menu.back_item()], self._picture())

    def _picture(self) -> Picture:
        return partial(draw_words, words=self._text + "_")

    def _spell(self, letter: str) -> None:
        starts_a_word = self._text[-1:] in ("", " ", "-")
        self._type(letter.upper() if starts_a_word else letter)
        self._menu.cursor.back()
        self._menu.cursor.select(0)

    def _type(self, text: str) -> None:
        self._text = self._text[:-1] if text == "\b" else (self._text + text)[:MAX_NAME_LENGTH]

    def _accent(self) -> None:
        last = self._text[-1:]
        for forms in _ACCENTS:
            forms = forms.replace("ß", "").upper() if last.isupper() else forms
            if last and last in forms:
                self._text = self._text[:-1] + forms[(forms.index(last) + 1) % len(forms)]
                return

    def _finish(self) -> None:
        if name := tidy_name(self._text)[:MAX_NAME_LENGTH]:
            give_name(self._menu.settings, self._place, name)
        self._menu.cursor.back()


def _spaced(letters: str) -> str:
    return "  ".join("space" if letter == " " else letter.upper() for letter in letters)
