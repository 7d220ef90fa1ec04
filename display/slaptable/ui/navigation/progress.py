"""Lessons, drills, and looking back at past games."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from slaptable.errors import SlaptableError
from slaptable.session.live_game import LiveGame
from slaptable.session.people import Person
from slaptable.session.practice.dealer import Dealer
from slaptable.session.practice.drill import Drill, note_drill
from slaptable.session.practice.first_lesson import FirstLesson
from slaptable.session.progress.past_games import PastGame
from slaptable.session.progress.plays import plays_of
from slaptable.ui.draw.wording import name_of, reaction
from slaptable.ui.game.screen import GameScreen
from slaptable.ui.input.device_words import device_words
from slaptable.ui.menu.mash_guard import AFTER_GAME, AFTER_SUDDEN_PAUSE
from slaptable.ui.menu.model import Callback, Item, Page
from slaptable.ui.menu.pictures import draw_person
from slaptable.ui.menu.screen import Menu
from slaptable.ui.navigation.games import GameRoutes
from slaptable.ui.progress.coach import coach_words
from slaptable.ui.progress.pages import TITLE, LessonActions, drill_page, lessons_page
from slaptable.ui.progress.past import closest_races, past_games
from slaptable.ui.sound.cues import Cue

_LATELY = 20  # games, by which a drill is chosen

log = logging.getLogger(__name__)


class ProgressRoutes:
    def __init__(self, games: GameRoutes, rng: Random, *, home: Callback, play: Callback) -> None:
        self._games, self._rng, self._home, self._play = games, rng, home, play
        self._ui, self._menus, self._store = games.ui, games.menus, games.store

    def menu_item(self, menu: Menu) -> Item:
        def open_page() -> None:
            self._store.recognise_people()
            menu.open(page)

        actions = LessonActions(
            lambda: self._first_lesson(menu.place),
            lambda: self._drill(menu.place),
            self._store.progress_of,
            partial(past_games, history=self._store.history, watch=self._watch),
            partial(closest_races, history=self._store.history, watch=self._watch),
        )
        page = partial(lessons_page, actions=actions)
        help = "Learn the game in a minute, or drill it. Plots, bests and past games."
        return Item(TITLE, help=help, act=open_page, opens=page)

    def _first_lesson(self, place: int) -> None:
        def finish(game: LiveGame) -> None:
            items = [
                Item("Play a game", help="You know all that you need to.", act=self._play),
                Item("Drill", "1 min", "Get quicker first.", act=partial(self._drill, place)),
                Item("Menu", act=self._home),
            ]
            self._show_result(Page("You are ready", items, partial(draw_person, person=learner)))

        learner = self._person_at(place)
        lesson = FirstLesson(learner.seat(place), self._rng)
        device = device_words(place, self._ui.inputs, self._store.settings, [place])
        self._start(lesson, finish).presenter.coach = partial(coach_words, lesson, device)

    def _drill(self, place: int) -> None:
        def finish(game: LiveGame) -> None:
            plays = plays_of(game.deal, game.scorecard, game.attribution)
            results = [(person, plays[person.key]) for person in people.values()]
            bests = [person for person, play in results if note_drill(person, play)]
            news = [f"New best for {name_of(p)}: mean {reaction(p.best_drill_us)}." for p in bests]
            if bests:
                self._ui.sounds.play(Cue.RECORD)
            self._store.save_choices()
            items = [Item("Again", act=partial(self._drill, place)), Item("Menu", act=self._home)]
            self._show_result(drill_page(results, game.deal.rules.in_force, news, items))

        settings, people = self._store.settings, self._menus.plan.seated
        people = people or {place: self._person_at(place)}
        known = [
            (*self._store.progress_of(person.key).plays[-_LATELY:], *person.drills)
            for person in people.values()
        ]
        seats = [person.seat(n) for n, person in people.items()]
        seats = [replace(seat, handicap_ms=0) for seat in seats]
        self._start(Drill(settings.rules, seats, known, settings.speed, self._rng), finish)

    def _person_at(self, place: int) -> Person:
        """Somebody who is only trying the table out is not remembered."""
        return self._menus.plan.seated.get(place) or self._store.people.newcomer()

    def _start(self, dealer: Dealer, finish: Callable[[LiveGame], None]) -> GameScreen:
        def stopped(screen: GameScreen) -> None:
            def resume() -> None:
                self._store.in_practice = True
                self._games.count_in(screen)

            def leave() -> None:
                self._games.in_play = None
                self._home()

            self._store.in_practice = False
            if screen.game.referee.winner is not None:
                self._games.in_play = None
                finish(screen.game)
                return
            items = [Item("Resume", act=resume), Item("Leave", act=leave)]
            page = Page("Paused", items, note="This is only practice, so nothing is lost.")
            self._ui.show(Menu(self._menus, lambda _: page, delay=AFTER_SUDDEN_PAUSE, leave=resume))

        game = self._games.in_play = self._games.series.practice(dealer)
        screen = GameScreen(self._games.presenter(game), self._ui.inputs, self._ui.clock, stopped)
        self._store.in_practice = True
        screen.deal()
        self._ui.show(screen)
        return screen

    def _show_result(self, page: Page) -> None:
        self._ui.show(Menu(self._menus, lambda _: page, delay=AFTER_GAME, leave=self._home))

    def _watch(self, menu: Menu, game: PastGame, from_us: int) -> None:
        try:
            saved = self._store.read_game(game.name)
        except SlaptableError as error:
            self._ui.notices.post("That game’s file has gone, or is damaged.")
            log.warning("%s", error)
        else:
            back = Item("Back", act=partial(self._games.return_to, menu))
            self._games.watch(saved, back, from_us)
