"""Presets, patterns and the other rules."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from slaptable.rules.house_rules import MAX_BURN, MAX_FLOOR_MS, PRESETS
from slaptable.rules.patterns import PATTERNS
from slaptable.session.presets import (
    choose,
    choose_plain_preset,
    choose_preset,
    has_house_rules,
    is_plain,
)
from slaptable.session.settings import Settings
from slaptable.ui.draw.wording import preset_name
from slaptable.ui.menu.model import Item, Page, choice, slider, switch
from slaptable.ui.menu.pictures import draw_patterns
from slaptable.ui.menu.screen import Menu

_TIME_LIMITS_S = (0, 180, 300, 600)
_PRESETS_PATTERNS = tuple(dict.fromkeys(rules.in_force for rules in PRESETS.values()))
_PRESET_HELP = {
    "classic": "Doubles and sandwiches.",
    "five": "Tens, marriages and top bottoms too.",
    "extended": "Seven patterns, and longer games.",
    "family": "Five slow minutes. Handicaps give everyone a chance, and nobody drops out.",
    "tournament": "A bad slap burns three cards and misses that pile, so guessing does not pay.",
}


def house_rules(menu: Menu) -> Page:
    settings, rules = menu.settings, menu.settings.rules
    plain = Item(
        f"Plain {preset_name(settings.preset)}",
        help="Drops your own rules, time limit and speed. Until then they stay, in every preset.",
        act=partial(choose_plain_preset, settings, settings.preset),
        hold=True,
    )
    return Page(
        "House rules",
        [
            preset_item(settings),
            replace(
                menu.link(
                    "Patterns", _patterns, "What may be slapped.", f"{len(rules.in_force)} on"
                ),
                picture=partial(draw_patterns, names=rules.in_force),
            ),
            choice(
                "Burn",
                range(MAX_BURN + 1),
                rules.burn,
                _setter(settings, "burn"),
                word=lambda cards: {0: "Nothing", 1: "1 card"}.get(cards, f"{cards} cards"),
                help="What a bad slap costs. Burned cards go under the pile.",
            ),
            switch(
                "Slap back in",
                rules.slap_back_in,
                _setter(settings, "slap_back_in"),
                help="With no cards left, you may still slap to win some.",
            ),
            switch(
                "Out for good",
                rules.put_out,
                _setter(settings, "put_out"),
                help="A bad slap with no cards left puts you out of the game.",
            ),
            switch(
                "Miss the pile",
                rules.sit_out,
                _setter(settings, "sit_out"),
                help="After a bad slap, you may not slap again until the pile is taken.",
            ),
            switch(
                "Give the pile away",
                rules.give_away,
                _setter(settings, "give_away"),
                help="A bad slap burns nothing, but gives the pile to another player.",
            ),
            switch(
                "Ten ends a challenge",
                rules.ten_ends_challenge,
                _setter(settings, "ten_ends_challenge"),
                help="Answer a challenge with a ten, and it is over. Play goes on as usual.",
            ),
            floor_item(settings),
            *([] if is_plain(settings) else [plain]),
            menu.back_item(),
        ],
    )


def preset_item(settings: Settings) -> Item:
    suffix = ", changed" if has_house_rules(settings) else ""
    item = choice(
        "Rules",
        list(PRESETS),
        settings.preset,
        partial(choose_preset, settings),
        word=lambda preset: preset_name(preset) + suffix,
        help="With your own house rules." if suffix else _PRESET_HELP[settings.preset],
    )
    others = [partial(draw_patterns, names=names) for names in _PRESETS_PATTERNS]
    picture = partial(draw_patterns, names=settings.rules.in_force)
    return replace(item, picture=picture, other_pictures=others)


def time_limit_item(limit_s: float, set_limit: Callable[[float], object]) -> Item:
    return choice(
        "Time limit",
        _TIME_LIMITS_S,
        limit_s,
        set_limit,
        word=lambda seconds: f"{seconds / 60:g} min" if seconds else "None",
        help="When time is up, whoever has most cards after the next pile wins.",
    )


def floor_item(settings: Settings) -> Item:
    return slider(
        "Too early under",
        range(0, MAX_FLOOR_MS + 1, 10),
        settings.rules.floor_ms,
        _setter(settings, "floor_ms"),
        unit="ms",
        help="A slap sooner than this after the card shows is a guess, and counts as too early.",
    )


def _patterns(menu: Menu) -> Page:
    return Page(
        "Patterns", [*(_pattern_item(menu.settings, n) for n in PATTERNS), menu.back_item()]
    )


def _pattern_item(settings: Settings, name: str) -> Item:
    pattern, store = PATTERNS[name], _setter(settings, name)
    item = switch(pattern.title, name in settings.rules.in_force, store, help=f"{pattern.summary}.")
    return replace(item, picture=partial(draw_patterns, names=[name]))


def _setter(settings: Settings, rule: str) -> Callable[[object], None]:
    return partial(choose, settings, rule)
