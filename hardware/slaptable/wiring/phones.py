"""Phones as buttons: what they send, what they are told, and what the table sees of them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta, Struct

from slaptable.wiring.input_sources import PlugIn
from slaptable.wiring.places import PLACES

PhoneMs = Annotated[float, Meta(ge=0, le=1e12)]  # by the page's `performance.now()`
_Words = Annotated[str, Meta(max_length=100)]


class Hello(Struct, tag="hello"):
    token: _Words = ""  # from its last visit


class Beat(Struct, tag="beat"):
    """Every press from well before `now` has been sent."""

    now: PhoneMs
    echo: Annotated[int, Meta(ge=0, le=2**62)] | None = None  # of the ping that this answers


class Finger(Struct, tag="finger"):
    at: PhoneMs
    button: Literal["slap", "flip"]
    down: bool = True


class TakePlace(Struct, tag="take"):
    place: Annotated[int, Meta(ge=0, lt=len(PLACES))]
    name: _Words = ""  # typed or picked; with none, they get an animal's


class LeavePlace(Struct, tag="leave"):
    pass


FromPhone = Hello | Beat | Finger | TakePlace | LeavePlace


class Heard(NamedTuple):
    at_us: int  # when it arrived
    connection: int
    message: FromPhone | None  # None once the connection has closed


class PhoneLink(Protocol):
    """The connections. It pings each of them many times a second, for the clocks."""

    address: str  # with the secret

    def take(self) -> Sequence[Heard]: ...

    def send(self, connection: int, message: Mapping[str, object]) -> None: ...

    def hang_up(self, connection: int) -> None: ...

    def close(self) -> None: ...


class PhoneGuest(Protocol):
    """One phone, through all its connections."""

    place: int | None
    request: TakePlace | LeavePlace | None  # the latest, until the table clears it
    is_expected: bool  # it is connected, or was a moment ago

    @property
    def is_connected(self) -> bool: ...


class Phones(PlugIn, Protocol):
    address: str

    @property
    def guests(self) -> Sequence[PhoneGuest]: ...

    def give_place(self, guest: PhoneGuest, place: int | None) -> None:
        """Whichever phone had it loses it."""

    def show(self, guest: PhoneGuest, view: Mapping[str, object]) -> None:
        """Sent only if it has changed."""
