"""The host's side of the Pico button board."""

from functools import partial

from slaptable.boards.pico.board import PicoBoard
from slaptable.boards.pico.handshake import Greeting, find_pico
from slaptable.boards.pico.link import find_ports
from slaptable.wiring.driver import Board, Pins

__all__ = ["Greeting", "find_ports", "greet_pico", "open_pico"]


def open_pico(pins: Pins, port: str | None) -> Board:
    """Open the Pico on that port, or the first that answers. It reconnects by itself."""
    return PicoBoard(pins, partial(find_pico, port))


def greet_pico(port: str | None) -> Greeting:
    """Check that a Pico with the right firmware answers, without touching its pins."""
    link, greeting = find_pico(port)
    link.close()
    return greeting
