"""The table of boards: all that the rest of the program needs to know about each kind."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import Literal, NamedTuple

from slaptable.errors import SlaptableError
from slaptable.wiring.check import check_for_either, check_for_pi, check_for_pico
from slaptable.wiring.model import PI_FREE_PINS, PI_WIRING, PICO_PINS, PICO_WIRING, Wiring

PIN_FACTORIES = ("lgpio", "rpigpio")


class BoardKind(NamedTuple):
    name: str  # as it is typed
    driver: str  # a function of the pins and the option's value, imported only if it is used
    check_wiring: Callable[[Wiring], None]
    option: Literal["port", "pin_factory"] | None = None  # giving it chooses this board
    on_header: bool = False  # it takes the Pi's own pins
    usual_wiring: Wiring = PI_WIRING
    pin_prefix: str = "GPIO"
    probe_pins: tuple[int, ...] = PI_FREE_PINS  # where the button finder listens


GPIOD = BoardKind("gpiod", "slaptable.boards.gpiod_board:open_gpiod", check_for_pi, on_header=True)
GPIOZERO = BoardKind(
    "gpiozero",
    "slaptable.boards.pin_factories:open_gpiozero",
    check_for_pi,
    "pin_factory",
    on_header=True,
)
MOCK = BoardKind("mock", "slaptable.boards.mock:open_mock", check_for_either)
PICO = BoardKind(
    "pico",
    "slaptable.boards.pico:open_pico",
    check_for_pico,
    "port",
    usual_wiring=PICO_WIRING,
    pin_prefix="GP",
    probe_pins=PICO_PINS,
)
BOARDS = {kind.name: kind for kind in (GPIOD, GPIOZERO, MOCK, PICO)}


def boards_implied(**options: str | None) -> list[BoardKind]:
    """The boards whose own option is among those given."""
    return [kind for kind in BOARDS.values() if kind.option and options.get(kind.option)]


def board_name(typed: str) -> str:
    return one_of(BOARDS, typed, "board")


def pin_factory_name(typed: str) -> str:
    is_rpi_gpio = typed.strip().lower() in ("rpi.gpio", "rpi-gpio", "rpi-lgpio")
    return "rpigpio" if is_rpi_gpio else one_of(PIN_FACTORIES, typed, "pin factory")


def one_of(names: Collection[str], typed: str, kind: str) -> str:
    """The name that was meant, in any letter case, or an error that offers the nearest."""
    name = typed.strip().lower()
    if name in names:
        return name
    near = get_close_matches(name[:40], names, n=1)
    fix = f'Did you mean "{near[0]}"?' if near else f"Use one of: {', '.join(names)}."
    raise SlaptableError(f"Unknown {kind} {typed[:40]!r}. {fix}")
