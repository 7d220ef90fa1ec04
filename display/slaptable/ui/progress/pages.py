"""The menus for lessons and progress, and the page that follows a drill."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS
from slaptable.session.people import Person
from slaptable.session.practice.drill import weaknesses
from slaptable.session.progress.bests import Progress
from slaptable.session.progress.plays import Play
from slaptable.ui.draw.animals import portrait
from slaptable.ui.draw.deck.cards import fan
from slaptable.ui.draw.layout import Sheet
from slaptable.ui.draw.palette import ACCENT, LINE, MUTED, PANEL
from slaptable.ui.draw.wording import counted, listed, name_of, reaction
from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.menu.pages.how_to_play import how_to_play
from slaptable.ui.menu.pictures import draw_news, draw_patterns, draw_person
from slaptable.ui.menu.screen import Menu, PageBuilder
from slaptable.ui.progress.plots import draw_progress

TITLE = "Lessons and progress"
ProgressOf = Callable[[str], Progress]


class LessonActions(NamedTuple):
    first_lesson: Callback
    drill: Callback
    progress_of: ProgressOf
    past_games: PageBuilder
    closest_races: PageBuilder


def lessons_page(menu: Menu, actions: LessonActions) -> Page:
    names = [name_of(person) for person in menu.plan.seated.values()]
    drilled = f"For {listed(names)}. It" if names else "It"
    items = [
        Item(
            "First lesson",
            "1 min",
            "Learn by playing, at your own pace.",
            act=actions.first_lesson,
            picture=partial(draw_patterns, names=Rules().patterns),
        ),
        Item(
            "Drill",
            "1 min",
            f"{drilled} deals what you find hardest, and near misses.",
            act=actions.drill,
            picture=partial(draw_patterns, names=menu.settings.rules.in_force),
        ),
        menu.link("How to play", how_to_play, "A few pictures, for the rules you have chosen."),
        menu.link(
            "Progress",
            partial(_whose_progress, progress_of=actions.progress_of),
            "Each person’s level, bests and reactions.",
        ),
        menu.link("Past games", actions.past_games, "Watch any game again."),
        menu.link("Closest races", actions.closest_races, "The narrowest margins of all."),
        menu.back_item(),
    ]
    return Page(TITLE, items, note="Learn, practise, and see how far you have come.")


def _whose_progress(menu: Menu, progress_of: ProgressOf) -> Page:
    def page_of(person: Person, menu: Menu) -> Page:
        picture = partial(draw_progress, person=person, progress=progress_of(person.key))
        watch = partial(progress_of, person.key)
        return Page("", [menu.back_item()], full_picture=picture, watch=watch)

    items = [
        Item(
            name_of(person),
            f"level {person.level}" if person.level else "",
            act=partial(menu.open, partial(page_of, person)),
            opens=partial(page_of, person),
            portrait=person.picture,
            picture=partial(draw_person, person=person),
        )
        for person in menu.plan.people.known
    ]
    return Page("Progress", [*items, menu.back_item()], note="Whose progress?")


def drill_page(
    results: Sequence[tuple[Person, Play]],
    patterns: Sequence[str],
    news: Sequence[str],
    items: Sequence[Item],
) -> Page:
    draw = partial(_draw_drill, results=results, patterns=patterns, news=news)
    return Page("Drill over", items, full_picture=draw)


def _draw_drill(
    sheet: Sheet,
    results: Sequence[tuple[Person, Play]],
    patterns: Sequence[str],
    news: Sequence[str],
) -> None:
    sheet = draw_news(sheet, news)
    columns = len(results) if sheet.width > sheet.height else min(len(results), 2)
    rows = ceil(len(results) / columns)
    width, height = min(sheet.width / columns, 320), min(sheet.height / rows, 400)
    left = (sheet.width - width * columns) / 2
    for number, (person, play) in enumerate(results):
        row, column = divmod(number, columns)
        area = (left + column * width + 4, row * height, width - 8, height - 6)
        _draw_drilled(sheet.part(area).scaled((200, 300)), person, play, patterns)


def _draw_drilled(sheet: Sheet, person: Person, play: Play, patterns: Sequence[str]) -> None:
    x, top, room, overall = (
        sheet.width / 2,
        (sheet.height - 300) / 2,
        sheet.width - 16,
        play.overall,
    )
    sheet.panel(sheet.whole, 16, PANEL, LINE, 1.5)
    sheet.put(portrait(person.picture, sheet.px(52)), (x, top + 34))
    sheet.write(name_of(person), 22, (x, top + 76), bold=True, within=room)
    sheet.write(reaction(overall.mean_us), 44, (x, top + 116), ACCENT, bold=True, within=room)
    figures = f"{counted(overall.slaps, 'slap')}, {play.bad_slaps} bad"
    sheet.write(figures, 18, (x, top + 152), MUTED, within=room)
    if not overall.slaps:
        advice = "Slap even when you are beaten, to be timed."
        sheet.write_block(advice, 18, (8, top + 180, room, 100))
        return
    needs = weaknesses([play], patterns)
    name, is_near_miss = max(needs, key=needs.__getitem__)
    sheet.put(fan(PATTERNS[name].example, sheet.px(62)), (x, top + 212))
    advice = f"Work on the {PATTERNS[name].title.lower()}{' and its near misses' * is_near_miss}"
    sheet.write_block(advice, 18, (8, top + 250, room, 46))
