"""Serves the phones' page and their WebSockets, on a thread that only stamps and passes on."""

import asyncio
import errno
import logging
import re
import secrets
import socket
import threading
from base64 import b64encode
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from itertools import count

import msgspec
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from slaptable.boards.phones.network import is_local, own_address
from slaptable.errors import SlaptableError
from slaptable.wiring.phones import FromPhone, Heard
from slaptable.wiring.signals import now_us

MOST_CONNECTIONS = 32
MOST_BYTES = 1024  # in a message
MOST_A_SECOND = 150  # messages; a page sends 42, and two for each tap
MOST_AT_ONCE = 600  # after a stall, all that a page has sent meanwhile comes together
REPLACED = 4000  # the close code that tells a page not to come back
PING_S = 0.06  # more often, and they would queue behind each other on a slow network
_GREETING_S = 5
_NO_NETWORK = "This box has no network. To allow phones, run `sudo slaptable install --phones`."

_UNLOGGED = logging.Logger("phones", logging.CRITICAL + 1)  # its messages can hold the secret
_decode = msgspec.json.Decoder(FromPhone).decode


class PhoneServer:
    """Listens from when it is made. `host` is the only address to listen on, and is for tests."""

    def __init__(self, host: str = "") -> None:
        try:
            self._socket = socket.create_server((host, 0))
        except OSError as error:
            is_barred = error.errno == errno.EAFNOSUPPORT
            why = _NO_NETWORK if is_barred else f"Cannot listen for phones: {error.strerror}."
            raise SlaptableError(why) from error
        self._path = f"/{secrets.token_urlsafe(16)}"
        self.address = f"http://{host or own_address()}:{self._socket.getsockname()[1]}{self._path}"
        self._page = (files(__package__) / "page.html").read_text(encoding="utf-8")
        self._heard: deque[Heard] = deque()
        self._numbers = count()
        self._accepted: set[ServerConnection] = set()
        self._open: dict[int, ServerConnection] = {}
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="slaptable-phones", daemon=True)
        self._thread.start()

    def take(self) -> Sequence[Heard]:
        return [self._heard.popleft() for _ in range(len(self._heard))]

    def send(self, connection: int, message: Mapping[str, object]) -> None:
        self._loop.call_soon_threadsafe(self._send, connection, message)

    def hang_up(self, connection: int) -> None:
        if phone := self._open.get(connection):
            asyncio.run_coroutine_threadsafe(phone.close(REPLACED), self._loop)

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        accepted = self._accepted

        class Screened(ServerConnection):
            """Strangers, and those past the limit, are dropped before a byte is read."""

            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                peer = transport.get_extra_info("peername")
                if peer and is_local(peer[0]) and len(accepted) < MOST_CONNECTIONS:
                    accepted.add(self)
                else:
                    self.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                accepted.discard(self)
                super().connection_lost(exc)

        async with serve(
            self._listen_to,
            sock=self._socket,
            create_connection=Screened,
            process_request=self._answer,
            server_header=None,
            compression=None,
            open_timeout=_GREETING_S,
            ping_interval=_GREETING_S,
            ping_timeout=_GREETING_S,
            close_timeout=1,
            max_size=MOST_BYTES,
            logger=_UNLOGGED,
        ):
            while not self._closing.is_set():
                for number in self._open:
                    self._send(number, {"ping": now_us()})
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._closing.wait(), PING_S)
            for connection in list(accepted):  # or a silent one would hold up the table's loop
                connection.transport.abort()

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket open."""
        path, headers = request.path.partition("?")[0], request.headers
        if not secrets.compare_digest(path.encode(errors="replace"), self._path.encode()):
            return connection.respond(HTTPStatus.NOT_FOUND, "Scan the code on the table again.\n")
        if "Upgrade" not in headers:
            return self._page_response(connection)
        is_ours = (
            headers.get_all("Origin") == [f"http://{h}" for h in headers.get_all("Host")] != []
        )
        return None if is_ours else connection.respond(HTTPStatus.FORBIDDEN, "Wrong origin.\n")

    def _page_response(self, connection: ServerConnection) -> Response:
        """The browser may run the page's own script and style, and fetch nothing."""
        response = connection.respond(HTTPStatus.OK, self._page)
        policy = "default-src 'none'; connect-src 'self' ws:; img-src data:; frame-ancestors 'none'"
        for kind, body in re.findall(r"<(script|style)>(.*?)</\1>", self._page, re.DOTALL):
            policy += f"; {kind}-src 'sha256-{b64encode(sha256(body.encode()).digest()).decode()}'"
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "text/html; charset=utf-8"
        response.headers["Content-Security-Policy"] = policy
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["Cache-Control"] = "no-store"
        return response

    async def _listen_to(self, connection: ServerConnection) -> None:
        number, allowance, last_us = next(self._numbers), float(MOST_AT_ONCE), now_us()
        self._open[number] = connection
        try:
            async for text in connection:
                at_us = now_us()
                earned, last_us = (at_us - last_us) / 1e6 * MOST_A_SECOND, at_us
                if (allowance := min(allowance + earned, MOST_AT_ONCE) - 1) < 0:
                    await connection.close(CloseCode.POLICY_VIOLATION, "too many messages")
                    return
                self._heard.append(Heard(at_us, number, _decode(text)))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            await connection.close(CloseCode.INVALID_DATA, "not understood")
        except ConnectionClosed:
            pass
        finally:
            del self._open[number]
            self._heard.append(Heard(now_us(), number, None))

    def _send(self, connection: int, message: Mapping[str, object]) -> None:
        """Never waits. A phone that stops reading is closed by the library's own pings."""
        if phone := self._open.get(connection):
            broadcast([phone], msgspec.json.encode(message).decode())
