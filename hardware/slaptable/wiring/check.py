"""Whether a wiring can work on a Pi, on a Pico, or on either."""

from collections.abc import Collection

from slaptable.errors import SlaptableError
from slaptable.wiring.model import MENU, PI_PINS, PICO_PINS, Rail, Wiring
from slaptable.wiring.places import MIN_SEATS

_PULLED_UP_ON_A_PI = (2, 3)  # I2C's resistors
_PICO_SPAN = 8  # the pins that one state machine samples together
_NOT_ON_A_PI = (
    "There is no GPIO{pin} for {user}. "
    "Use a BCM number from 0 to 27, not the pin's position on the header."
)
_NOT_ON_A_PICO = "A Pico has no free pin GP{pin} for {user}. Use GP0 to GP22, or GP26 to GP28."


class WiringError(SlaptableError):
    def __init__(self, message: str, pin: int | None = None) -> None:
        super().__init__(message)
        self.pin = pin


def check_for_either(wiring: Wiring) -> None:
    _check_pins(wiring, "GPIO", {*PI_PINS, *PICO_PINS}, _NOT_ON_A_PI)


def check_for_pi(wiring: Wiring) -> None:
    _check_pins(wiring, "GPIO", PI_PINS, _NOT_ON_A_PI)
    for control, pin in wiring.buttons.items():
        if wiring.closes_to is Rail.SUPPLY and pin in _PULLED_UP_ON_A_PI:
            raise WiringError(
                f"GPIO{pin} has a fixed pull-up, so {control} cannot close to 3.3 V there. "
                "Move it to another pin.",
                pin,
            )


def check_for_pico(wiring: Wiring) -> None:
    _check_pins(wiring, "GP", PICO_PINS, _NOT_ON_A_PICO)
    if wiring.closes_to is not Rail.GROUND:
        raise WiringError('A Pico\'s buttons must close to ground: set closes_to = "ground".')
    pins = sorted(pin for control, pin in wiring.buttons.items() if control != MENU)
    if pins[-1] - pins[0] >= _PICO_SPAN:
        raise WiringError(
            f"A Pico's slap and flip buttons must lie within {_PICO_SPAN} consecutive pins, but "
            f"they run from GP{pins[0]} to GP{pins[-1]}. Move them together, as on GP2 to GP9.",
            pins[-1],
        )


def _check_pins(wiring: Wiring, prefix: str, pins: Collection[int], no_such_pin: str) -> None:
    if len(wiring.places) < MIN_SEATS:
        raise WiringError("A table needs at least two of [red], [blue], [green] and [yellow].")
    uses = [(str(control), pin) for control, pin in wiring.buttons.items()]
    uses += [(f"the lamp in {control}", pin) for control, pin in wiring.lamps.items()]
    users: dict[int, str] = {}
    for user, pin in uses:
        if pin in users:
            raise WiringError(
                f"{prefix}{pin} is used twice: for {users[pin]} and for {user}. "
                "Give each a pin of its own.",
                pin,
            )
        users[pin] = user
        if pin not in pins:
            raise WiringError(no_such_pin.format(pin=pin, user=user), pin)
