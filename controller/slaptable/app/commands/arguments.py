"""The options that several commands share: the board, `--seats` and `--rules`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from slaptable.rules.house_rules import PRESETS
from slaptable.table.deal import EMPTY, HUMAN, Seat
from slaptable.table.players.levels import LEVELS, MAX_REACTION_MS, RIVAL, TOP_LEVEL, is_player
from slaptable.wiring.board_table import BOARDS, PIN_FACTORIES
from slaptable.wiring.places import MIN_SEATS, PLACES

Command = TypeVar("Command", bound=Callable[..., object])

_OPTIONS = (
    click.option(
        "--board",
        type=click.Choice(list(BOARDS), case_sensitive=False),
        help="Where the buttons are. Default: gpiod on a Raspberry Pi, mock elsewhere.",
    ),
    click.option(
        "--config",
        type=click.Path(dir_okay=False, path_type=Path),
        help="A TOML file with the board and its wiring, in place of the saved one.",
    ),
    click.option("--port", help="The Pico's serial port. Default: look for it."),
    click.option(
        "--pin-factory",
        metavar=f"[{'|'.join(PIN_FACTORIES)}]",
        help="gpiozero's pin factory. Default: lgpio.",
    ),
)


def board_options(command: Command) -> Command:
    """Adds the arguments `board`, `config`, `port` and `pin_factory`, for `board_setup`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def seats_option(*, people: bool, default: str | None = None) -> Callable[[Command], Command]:
    """Passes `seats`: a tuple of `Seat`s, or None if it is left out and has no default."""
    return click.option(
        "--seats",
        metavar="SEAT,SEAT,...",
        callback=lambda _ctx, _param, text: None if text is None else parse_seats(text, people),
        default=default,
        show_default=True,
        help=f"Who sits at each place, clockwise: {_choices(people)}.",
    )


def rules_option(*, default: str | None = "classic") -> Callable[[Command], Command]:
    """Passes `preset`, a key of `PRESETS`."""
    return click.option(
        "--rules",
        "preset",
        type=click.Choice(list(PRESETS), case_sensitive=False),
        default=default,
        show_default=True,
        help="The preset to play by. Family also slows the pace and evens the seats up.",
    )


def parse_seats(text: str, people: bool) -> tuple[Seat, ...]:
    """Read who sits at each place, as in "Human, empty, 250 – 500 ms"."""
    text = re.sub(r"(?<=[0-9]) ?ms\b", "", " ".join(text.lower().split()))
    text = re.sub(r" ?[-–] ?", "-", text).rstrip(", ")
    text = re.sub(r"\blevel[ -]?0*(?=[0-9])", "level", text)
    players = re.split(r" ?, ?| ", text) if text else []
    if len(players) > len(PLACES):
        raise click.BadParameter(f"the table has {len(PLACES)} places, not {len(players)}")
    seats = tuple(Seat(place, player) for place, player in enumerate(players) if player != EMPTY)
    for seat in seats:
        _check_player(seat.player, people)
    if len(seats) < MIN_SEATS:
        raise click.BadParameter(f"a game needs at least {MIN_SEATS} seats, such as easy,expert")
    return seats


def _check_player(player: str, people: bool) -> None:
    if player == HUMAN and not people:
        raise click.BadParameter("no human can play here; give their reactions, such as 250-500")
    if not is_player(player):
        if re.fullmatch(r"[0-9]+(-[0-9]+)?", player):
            problem = f"write {player} from low to high, and no higher than {MAX_REACTION_MS} ms"
        else:
            problem = f"{player!r} is not a seat; choose from {_choices(people)}"
        raise click.BadParameter(problem)


def _choices(people: bool) -> str:
    words = (*((HUMAN,) if people else ()), *LEVELS, f"level1 to level{TOP_LEVEL}", RIVAL, EMPTY)
    return f"{', '.join(words)}, or a reaction in ms such as 400 or 250-500"
