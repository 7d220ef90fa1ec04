"""The menus of a game that has stopped: paused, waiting for its buttons, or cut short."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from slaptable.session.lamps import slap_lamps
from slaptable.session.live_game import LiveGame
from slaptable.session.seating import STAND_IN
from slaptable.table.deal import HUMAN, Seat
from slaptable.table.files.game_file import GameFile
from slaptable.table.files.replay import replay
from slaptable.table.players.levels import LEVELS, RIVAL
from slaptable.ui.draw.photo_finish import draw_race_alone
from slaptable.ui.draw.wording import clock, name_of, player_name
from slaptable.ui.menu.model import Callback, Item, Page, choice
from slaptable.ui.menu.pages.how_to_play import how_to_play
from slaptable.ui.menu.pages.sound_screen_keys import volume_item
from slaptable.ui.menu.pictures import draw_counts
from slaptable.ui.menu.screen import Menu
from slaptable.wiring.places import PLACES


class PauseActions(NamedTuple):
    resume: Callback
    skip: Callback
    restart: Callback
    end: Callback


def paused(
    menu: Menu,
    game: LiveGame,
    actions: PauseActions,
    idle: list[int],
    humans: Mapping[int, Seat],
    extras: Callable[[Menu], list[Item]],
) -> Page:
    """`idle` is the seats that the table paused for, if any. `humans` may take each place over."""
    resume, skip_it, restart, end = actions
    title, items = "Paused", [Item("Resume", help="Play goes on after a count.", act=resume)]
    skip = Item("Skip to the result", help="The computers finish the game at once.", act=skip_it)
    if not game.humans:
        items.append(skip)
    elif not game.humans_in:
        title, items = "Only computers are left", [skip, Item("Watch them play", act=resume)]
    elif idle:
        alone = len(idle) == 1
        title = f"Still there, {name_of(game.seats[idle[0]])}?" if alone else "Is anyone there?"
        items += [_offer(game, seat, resume) for seat in idle if alone]
    cards = game.referee.game
    if game.scorecard.races:
        items.append(
            menu.link("The last race", partial(_last_race, game=game), "To settle an argument.")
        )
    still_in = (seat for seat in cards.seats if seat not in cards.out)
    items += [_handover(menu, game, seat, humans[game.seats[seat].place]) for seat in still_in]
    items += [
        *extras(menu),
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
        game.hand_over(seat, Seat(game.seats[seat].place, STAND_IN))
        resume()

    label = f"Let a computer play for {name_of(game.seats[seat])}"
    return Item(label, help="Pause again to take the seat back.", act=accept)


def _handover(menu: Menu, game: LiveGame, seat: int, human: Seat) -> Item:
    now, dealt = game.seats[seat], game.deal.seats[seat]
    options = {HUMAN: human} if menu.inputs.can_play_at(now.place) else {}
    options |= {player: Seat(now.place, player) for player in (*LEVELS, RIVAL)}
    options |= {} if dealt.player == HUMAN else {dealt.player: dealt}
    item = choice(
        PLACES[now.place].name,
        list(options),
        now.player,
        lambda player: game.hand_over(seat, options[player]),
        word=lambda player: name_of(now) if now.name else player_name(player),
        help="Pass this seat to a computer, or back. A win is not yours if it gains you cards.",
    )
    return replace(item, place=now.place, portrait=now.picture)


def _last_race(menu: Menu, game: LiveGame) -> Page:
    race = game.scorecard.races[-1]
    draw = partial(draw_race_alone, race=race, seats=game.attribution.seats_at(race.at_us))
    return Page("The last race", [menu.back_item()], full_picture=draw)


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
