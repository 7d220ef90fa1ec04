"""Finds the port on which our firmware answers, or says what is there instead."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from slaptable.boards.pico.link import Link, SerialLink, ports_to_try
from slaptable.boards.pico.messages import LineReader, encode
from slaptable.errors import SlaptableError
from slaptable.pico import wire

HELLOS = 15
LISTENS_PER_HELLO = 20
LISTEN_US = 5_000


class Greeting(NamedTuple):
    port: str
    version: int
    boot: int
    chip: str
    uptime_ms: int = 0


def new_tag() -> int:
    """Marks one conversation's lines, so that those left over from another are passed over."""
    return secrets.randbits(24)


def find_pico(
    port: str | None, open_link: Callable[[str], Link] = SerialLink
) -> tuple[Link, Greeting]:
    """Open and greet that port, or each likely one in turn. May take seconds."""
    failures = []
    for name in ports_to_try(port):
        link = None
        try:
            link = open_link(name)
            return link, greet(link)
        except SlaptableError as failure:
            failures.append(failure)
            if link:
                link.close()
    raise failures[0]


def greet(link: Link) -> Greeting:
    tag, reader, echoed = new_tag(), LineReader(), False
    for _ in range(HELLOS):
        link.write(encode(wire.HELLO, tag))
        for _ in range(LISTENS_PER_HELLO):
            link.wait(LISTEN_US)
            for kind, fields in reader.feed(link.read()):
                if (kind, fields[0]) == (wire.IDENTITY, tag):
                    return _accept(link.port, *fields[1:5])
                echoed |= kind == wire.HELLO
    if echoed:
        raise SlaptableError(
            f"The Pico on {link.port} is at its Python prompt, not running the table's firmware.\n"
            "Run `slaptable flash`, or if that has been done, unplug it and plug it in again."
        )
    raise SlaptableError(
        f"The device on {link.port} does not answer as the table's Pico.\n"
        "Plug it in again, run `slaptable flash` if it is new, or name another port with --port."
    )


def _accept(port: str, version: int, boot: int, chip: int, uptime_ms: int = 0) -> Greeting:
    if version != wire.VERSION:
        age = "older" if version < wire.VERSION else "newer"
        raise SlaptableError(
            f"The Pico on {port} has {age} firmware (protocol {version}, not {wire.VERSION}).\n"
            "Run `slaptable flash`."
        )
    return Greeting(port, version, boot, f"RP{chip:x}", uptime_ms)
