"""People: who is playing, and renaming or forgetting anybody."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from slaptable.session.people import ANIMALS, Person
from slaptable.ui.draw.wording import name_of
from slaptable.ui.menu.model import Callback, Item, Page, choice
from slaptable.ui.menu.pictures import draw_person
from slaptable.ui.menu.screen import Menu, PageBuilder


class PeopleActions(NamedTuple):
    choose_players: Callback
    rename: Callable[[Person, bool], None]  # true to type the name, and not spell it
    forget: Callable[[Person], None]


def people_page(
    menu: Menu, actions: PeopleActions, night: Item, phones: Item, hall_of_fame: PageBuilder
) -> Page:
    help = "Everyone chooses at once, with their own buttons: who they are, a name, a picture."
    everyone = partial(_everyone, actions=actions)
    return Page(
        "People",
        [
            night,
            Item("Who is playing", help=help, act=actions.choose_players),
            phones,
            menu.link("Hall of fame", hall_of_fame, "Wins and fastest slaps."),
            replace(
                menu.link("Rename or forget", everyone, "Anybody whom it knows."), private=True
            ),
            menu.back_item(),
        ],
    )


def _everyone(menu: Menu, actions: PeopleActions) -> Page:
    items = [
        Item(
            name_of(person),
            act=partial(menu.open, partial(_one, person=person, actions=actions)),
            portrait=person.picture,
            picture=partial(draw_person, person=person),
        )
        for person in menu.plan.people.known
    ]
    return Page(
        "Rename or forget", [*items, menu.back_item()], note="The latest to play come first."
    )


def _one(menu: Menu, person: Person, actions: PeopleActions) -> Page:
    def forget() -> None:
        actions.forget(person)
        menu.cursor.back()

    items = [
        Item("Spell a name", help="With the buttons.", act=partial(actions.rename, person, False))
    ]
    if menu.has_keyboard():
        items.append(
            Item("Type a name", help="On a keyboard.", act=partial(actions.rename, person, True))
        )
    items += [
        choice("Picture", ANIMALS, person.picture, partial(menu.plan.people.give_picture, person)),
        Item("Forget", help="Their records go for good. Game files stay.", act=forget, hold=True),
        menu.back_item(),
    ]
    return Page(name_of(person), items, partial(draw_person, person=person))
