"""All that the first menu has no room for."""

from functools import partial

from slaptable.session.presets import choose
from slaptable.table.deal import Speed
from slaptable.ui.menu.ladder import levels_page
from slaptable.ui.menu.model import Item, Page, choice, switch
from slaptable.ui.menu.pages.even_up import even_up_page
from slaptable.ui.menu.pages.house_rules import house_rules, time_limit_item
from slaptable.ui.menu.pages.sound_screen_keys import volume_item
from slaptable.ui.menu.screen import Menu, PageBuilder


def more_page(
    menu: Menu,
    *,
    screen_and_keys: PageBuilder,
    usb_buttons: PageBuilder,
    service: PageBuilder,
) -> Page:
    settings = menu.settings
    return Page(
        "More",
        [
            menu.link(
                "Levels", levels_page, "Each computer's level, from 1 to 40, and your chance."
            ),
            time_limit_item(settings.rules.time_limit_s, partial(choose, settings, "time_limit_s")),
            menu.link("Even it up", even_up_page, "Handicaps, so that anyone can win."),
            menu.link("House rules", house_rules, "Patterns, jokers, burns and slapping back in."),
            choice(
                "Speed",
                list(Speed),
                settings.speed,
                partial(choose, settings, "speed"),
                help="How briskly cards are flipped. Computers slap just as quickly.",
            ),
            switch(
                "Animations",
                settings.animations,
                partial(setattr, settings, "animations"),
                help="With these off, nothing moves or flashes. The timing is the same.",
            ),
            volume_item(menu),
            menu.link("Screen and keys", screen_and_keys, "Layout, full screen and the keyboard."),
            menu.link("USB buttons", usb_buttons, "Arcade encoders, buzzers and game controllers."),
            Item(
                "Service",
                help="For whoever looks after the box: tests, set-up, resets and switching off.",
                act=partial(menu.open, service),
                hold=True,
                opens=service,
            ),
            menu.back_item(),
        ],
    )
