"""Races between two phones in real Chromium, one of them on a slow and uneven network.

Each talks to the real server through a relay on loopback, which delays it and keeps its order.
"""

import asyncio
import sys
import threading
import time
from contextlib import closing, suppress
from random import Random
from statistics import median
from urllib.parse import urlsplit

from slaptable.boards.phones.network import LOOPBACK
from slaptable.boards.phones.server import PhoneServer
from slaptable.boards.phones.source import PhoneSource
from slaptable.wiring.phones import Finger, Heard, TakePlace
from slaptable.wiring.places import PLACES
from slaptable.wiring.signals import now_us
from tests.support.browser import BrowserPhone, chromium

RACES, GAP_MS = 1000, 10
DELAYS_MS = ((5, 0), (80, 40))  # each way: the mean, and how far either side of it


async def relay(port: int, delay_ms: int, jitter_ms: int) -> int:
    """Returns the port that it listens on."""
    rng, loop = Random(delay_ms), asyncio.get_running_loop()

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        due_s = 0.0
        with suppress(OSError):
            while data := await reader.read(65536):
                delay_s = (delay_ms + rng.uniform(-jitter_ms, jitter_ms)) / 1000
                due_s = max(due_s + 1e-6, loop.time() + delay_s)
                loop.call_at(due_s, writer.write, data)
        loop.call_at(due_s + 0.001, writer.close)

    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    server = await asyncio.start_server(join, LOOPBACK)
    return int(server.sockets[0].getsockname()[1])


class Umpire(PhoneServer):
    """Polls the phones as the table's loop does, and notes each slap's stamp and arrival."""

    def __init__(self) -> None:
        super().__init__(LOOPBACK)
        self.source = PhoneSource(self, now_us)
        self.stamps_us: dict[int | None, int] = {}
        self.arrivals_us: dict[int | None, int] = {}
        threading.Thread(target=self._poll, daemon=True).start()

    def take(self) -> list[Heard]:
        heard = list(super().take())
        for at_us, connection, message in heard:
            if isinstance(message, Finger) and message.down:
                place = next(g.place for g in self.source.guests if g.connection == connection)
                self.arrivals_us[place] = at_us
        return heard

    def _poll(self) -> None:
        source = self.source
        while self._thread.is_alive():
            self.stamps_us |= {p.control.place: p.at_us for p in source.poll() if p.down}
            for guest in source.guests:
                if isinstance(guest.request, TakePlace):
                    source.give_place(guest, guest.request.place)
                    guest.request = None
                places = [{"words": place.name, "free": True} for place in PLACES]
                own = None if guest.place is None else {"words": ""}
                source.show(guest, {"own": own, "people": [], "places": places, "trouble": ""})
            time.sleep(0.0014)


def race(umpire: Umpire, phones: list[BrowserPhone], first: int) -> tuple[int, int] | None:
    """How far the second was behind by the stamps, and by arrival. None if a slap was dropped."""
    umpire.stamps_us, umpire.arrivals_us, landed_s = {}, {}, time.time()
    for turn, place in enumerate((first, 1 - first)):
        time.sleep(max(landed_s + turn * GAP_MS / 1000 - time.time(), 0))
        phones[place].touch("touchStart", "slap", timestamp=landed_s + turn * GAP_MS / 1000)
    for phone in phones:
        phone.touch("touchEnd")
    time.sleep(0.15)
    if len(umpire.stamps_us) < len(phones):
        return None
    stamps_us, arrivals_us = umpire.stamps_us, umpire.arrivals_us
    return stamps_us[1 - first] - stamps_us[first], arrivals_us[1 - first] - arrivals_us[first]


def main() -> int:
    loop, rng = asyncio.new_event_loop(), Random(1)
    with closing(Umpire()) as umpire, chromium() as browser:
        url = urlsplit(umpire.address)
        threading.Thread(target=loop.run_forever, daemon=True).start()
        relays = (relay(url.port or 0, *delay) for delay in DELAYS_MS)
        ports = [asyncio.run_coroutine_threadsafe(each, loop).result() for each in relays]
        phones = [
            BrowserPhone(browser, f"http://{LOOPBACK}:{port}{url.path}").take(place.name)
            for port, place in zip(ports, PLACES, strict=False)
        ]
        time.sleep(5)
        results = [race(umpire, phones, rng.randrange(2)) for _ in range(RACES)]
    heard, level_us = [result for result in results if result], umpire.source.dead_heat_us
    errors_ms = [abs(stamped_us / 1000 - GAP_MS) for stamped_us, _ in heard]
    counts = {
        "wrong, by the stamps": sum(us < -level_us for us, _ in heard),
        "called a dead heat": sum(abs(us) <= level_us for us, _ in heard),
        "with a slap dropped as too late": RACES - len(heard),
        "wrong, by order of arrival": sum(us < 0 for _, us in heard),
    }
    print(f"| Of {RACES:,} races {GAP_MS} ms apart | |\n|---|--:|")
    print(*(f"| {name} | {count} |" for name, count in counts.items()), sep="\n")
    print(f"\nError in the gap: median {median(errors_ms):.1f} ms, worst {max(errors_ms):.1f} ms")
    return int(counts["wrong, by the stamps"] > 0)


if __name__ == "__main__":
    sys.exit(main())
