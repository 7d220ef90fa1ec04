"""The menus of a game that has stopped: paused, waiting for its buttons, or cut short."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from slaptable.session.lamps import slap_lamps
from slaptable.session.live_game import LiveGame
from slaptable.session.seating import STAND_IN
from slaptable.table.deal import HUMAN
from slaptable.table.files.game_file import GameFile
from slaptable.table.files.replay import replay
from slaptable.table.players.levels import LEVELS, RIVAL
from slaptable.ui.draw.wording import clock, player_name
from slaptable.ui.menu.model import Callback, Item, Page, choice
from slaptable.ui.menu.pages.how_to_play import how_to_play
from slaptable.ui.menu.pages.sound_screen_keys import volume_item
from slaptable.ui.menu.pictures import draw_counts
from slaptable.ui.menu.screen import Menu


class PauseActions(NamedTuple):
    resume: Callback
    skip: Callback
    restart: Callback
    end: Callback


def paused(menu: Menu, game: LiveGame, actions: PauseActions, idle: list[int]) -> Page:
    """`idle` is the seats that the table paused for, if nobody asked it to."""
    resume, skip_it, restart, end = actions
    title, items = "Paused", [Item("Resume", help="Play goes on after a count.", act=resume)]
    skip = Item("Skip to the result", help="The computers finish the game at once.", act=skip_it)
    if not game.humans:
        items.append(skip)
    elif not game.humans_in:
        title, items = "Only computers are left", [skip, Item("Watch them play", act=resume)]
    elif idle:
        alone = len(idle) == 1
        title = f"Still there, {game.seats[idle[0]].label}?" if alone else "Is anyone there?"
        items += [_offer(game, seat, resume) for seat in idle if alone]
    cards = game.referee.game
    items += [_handover(menu, game, seat) for seat in cards.seats if seat not in cards.out]
    items += [
        volume_item(menu),
        menu.link("How to play", partial(how_to_play, rules=game.deal.rules)),
        Item("Restart", help="A new deal. This game is lost.", act=restart, hold=True),
        Item("End the game", help="With no winner.", act=end, hold=True),
    ]
    return Page(title, items, picture=partial(draw_counts, seats=game.seats, counts=cards.counts))


def outage(menu: Menu, actions: PauseActions) -> Page:
    """The buttons cannot be heard. Play goes on by itself when they can."""
    items = [Item("Wait"), Item("End the game", act=actions.end, hold=True)]
    watch = partial(_wait_for_buttons, menu, actions.resume)
    return Page("Waiting for the buttons", items, note=menu.inputs.outage or "", watch=watch)


def _wait_for_buttons(menu: Menu, resume: Callback) -> str | None:
    if menu.inputs.outage is None:
        resume()
    return menu.inputs.outage


def _offer(game: LiveGame, seat: int, resume: Callback) -> Item:
    def accept() -> None:
        game.hand_over(seat, STAND_IN)
        resume()

    label = f"Let a computer play for {game.seats[seat].label}"
    return Item(label, help="Pause again to take the seat back.", act=accept)


def _handover(menu: Menu, game: LiveGame, seat: int) -> Item:
    occupant = game.seats[seat]
    options = list(dict.fromkeys((HUMAN, *LEVELS, RIVAL, game.deal.seats[seat].player)))
    if not menu.inputs.can_play_at(occupant.place):
        options.remove(HUMAN)
    item = choice(
        occupant.label,
        options,
        occupant.player,
        partial(game.hand_over, seat),
        word=player_name,
        help="Pass this seat to a computer, or back to a person.",
    )
    return replace(item, place=occupant.place)


def interrupted(saved: GameFile, resume: Callback, discard: Callback) -> Page:
    played, referee = clock(saved.reached_us), replay(saved).referee
    items = [Item("Resume it", f"from {played}", "Everyone sits where they were.", act=resume)]
    if referee.winner is None:  # otherwise its last race may decide it, so it must be resumed
        items.append(Item("Give it up", help="It ends with no winner.", act=discard, hold=True))
    return Page(
        "A game was cut short",
        items,
        picture=partial(draw_counts, seats=saved.deal.seats, counts=referee.game.counts),
        lamps=slap_lamps(seat.place for seat in saved.deal.seats if seat.player == HUMAN),
    )
