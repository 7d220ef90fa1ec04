"""Games for the store to keep: a short one written out by hand, and real ones on a fast clock."""

import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from msgspec.structs import replace

from slaptable.rules.cards import DECK, parse_card
from slaptable.rules.house_rules import Rules
from slaptable.session.live_game import LiveGame
from slaptable.session.people import PersonRecord
from slaptable.store.config import config_path, save_wiring
from slaptable.table.deal import Deal, Seat
from slaptable.table.events import FLIP, SHOWN, SLAP, Input
from slaptable.table.names import name_key
from slaptable.table.players.factory import PlayerFactory
from slaptable.wiring.model import Button, Control
from slaptable.wiring.signals import Press
from tests.support.drain import drain

FIRST_RELEASE = Path(__file__).parents[1] / "store" / "written-by" / "0.1.0"
SHOWN_US = 2_180_000
DOUBLE = [
    Input(1_000_000, FLIP, 0),
    Input(1_180_000, SHOWN),
    Input(2_000_000, FLIP, 1),
    Input(SHOWN_US, SHOWN),
]


def duel(first="Ann", second="Bob"):
    """A nine each, so whoever slaps the double first has won. Give a name or a whole Seat."""
    seats = tuple(
        seat if isinstance(seat, Seat) else Seat(place, name=seat)
        for place, seat in enumerate((first, second))
    )
    return Deal(Rules(), seats, ((parse_card("9C"),), (parse_card("9H"),)))


def slaps(first_ms, second_ms):
    times = enumerate((first_ms, second_ms))
    made = [Input(SHOWN_US + ms * 1000, SLAP, seat) for seat, ms in times if ms is not None]
    return sorted(made, key=lambda slap: slap.at_us)


def write_game(store, lines, deal=None):
    journal = store.start_game(deal or duel())
    for line in lines:
        journal.write(line)
    return journal


def play_duel(store, first_ms=300, second_ms=400, deal=None):
    journal = write_game(store, [*DOUBLE, *slaps(first_ms, second_ms)], deal)
    journal.finish()
    drain(store)
    return journal


def wins(store):
    return {player.name: (player.games, player.wins) for player in store.hall_of_fame}


def snapshot(folder):
    """Everything under a folder, to compare with later."""
    return {
        path.relative_to(folder).as_posix(): (
            str(path.readlink()) if path.is_symlink() else path.read_bytes()
        )
        for path in folder.rglob("*")
        if path.is_symlink() or path.is_file()
    }


@contextmanager
def failing_disk(code):
    with mock.patch("os.fsync", side_effect=OSError(code, "Disk trouble")):
        yield


def eventually(happened):
    """Wait for the writer, without asking anything of it. Only a failing test waits for long."""
    give_up_s = time.monotonic() + 30
    while not happened():
        assert time.monotonic() < give_up_s
        time.sleep(0.001)


def short_deal(rng):
    """Two people and a computer, with four cards each."""
    cards = rng.sample([card for card in DECK if str(card)[0] in "234J"], 12)
    seats = (Seat(0, name="Zoë"), Seat(1, "standard"), Seat(3))
    return Deal(Rules(), seats, tuple(tuple(cards[seat::3]) for seat in range(3)))


def go_live(game, journal, rng):
    live = LiveGame(game, PlayerFactory(game.deal, rng), journal.write)
    live.resume(0)
    return live


def ticks(live, rng):
    """Play on, pressing the people's buttons, and yield at every tenth of a second."""
    now_us = 0
    while live.referee.winner is None:
        now_us += rng.randrange(50_000, 150_000)
        live.advance(now_us)
        if live.turn_card_over(now_us):
            live.shown(now_us)
        game = live.referee.game
        seen = not live.referee.in_flight and live.now_us - live.referee.shown_us > 200_000
        for seat in live.humans:
            if seen and rng.random() < 0.5:
                button = Button.SLAP if game.patterns else Button.FLIP
                if game.patterns or game.turn == seat:
                    control = Control(live.seats[seat].place, button)
                    live.press(Press(at_us=now_us, control=control, down=True))
        yield


def save_config(board, wiring=None):
    """The usual configuration file, as a maker who has found the buttons leaves it."""
    config_path().parent.mkdir(exist_ok=True)
    config_path().write_text(f'board = "{board}"' if board else "")
    if wiring:
        save_wiring(None, wiring)


def record(name, *figures, **named):
    """As the hall of fame has somebody from a game file that gives only their name."""
    return PersonRecord(name, *figures, **named, key=name_key(name))


def without_people(settings):
    return replace(settings, places=[replace(place, person="") for place in settings.places])
