"""The phones' server, on this computer's loopback: who gets in, and its limits."""

import errno
import json
import logging
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from unittest import mock
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import connect

from slaptable.boards.phones import server as server_module
from slaptable.boards.phones.network import LOOPBACK, is_local
from slaptable.boards.phones.server import MOST_AT_ONCE, MOST_BYTES, MOST_CONNECTIONS, PhoneServer
from slaptable.errors import SlaptableError
from slaptable.wiring.phones import Hello
from tests.support.saving import eventually

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture
def server():
    with closing(PhoneServer(LOOPBACK)) as server:
        yield server


def join(server, origin="own", path=None):
    url = urlsplit(server.address)
    origin = f"http://{url.netloc}" if origin == "own" else origin
    return connect(
        f"ws://{url.netloc}{path or url.path}", origin=origin, proxy=None, max_queue=None
    )


def close_code(phone):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(phone.recv, None))
    return closed.value.rcvd and closed.value.rcvd.code


def test_the_page_is_small_fetches_nothing_and_keeps_its_address_to_itself(server):
    with fetch(server.address) as page:
        text, headers = page.read().decode(), page.headers
    assert len(text) < 10_000
    assert "://" not in text.replace("`ws://${location.host}", "")
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")


def test_the_secret_is_128_bits_new_each_time_and_never_logged(server, caplog):
    caplog.set_level(logging.DEBUG)
    logging.getLogger("websockets.client").propagate = False
    with closing(PhoneServer(LOOPBACK)) as other, join(server) as phone:
        secrets = {urlsplit(each.address).path[1:] for each in (server, other)}
        phone.send("nonsense")
        close_code(phone)
    assert [len(secret) * 6 // 8 * 8 for secret in secrets] == [128, 128]
    assert not any(secret in caplog.text for secret in secrets)


@pytest.mark.parametrize("path", ["/", "/page.html", "/AAAAAAAAAAAAAAAAAAAAAA", "/%C3%A9"])
def test_without_the_secret_there_is_no_page_and_no_socket(server, path):
    with pytest.raises(HTTPError, match="404"):
        fetch(f"http://{urlsplit(server.address).netloc}{path}")
    with pytest.raises(InvalidStatus, match="404"):
        join(server, path=path)


@pytest.mark.parametrize("origin", [None, "null", "http://example.test", "http://127.0.0.1:1"])
def test_another_sites_page_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        join(server, origin)


def test_only_loopback_and_private_networks_are_local():
    assert all(map(is_local, ["127.0.0.1", "10.1.2.3", "172.31.0.9", "192.168.1.7"]))
    assert not any(map(is_local, ["172.32.0.1", "100.64.0.1", "203.0.113.5", "192.0.2.1"]))


def test_a_peer_that_is_not_local_is_dropped(server, monkeypatch):
    monkeypatch.setattr(server_module, "is_local", lambda address: False)
    with pytest.raises(OSError):  # noqa: PT011  (a reset or an empty reply, as the timing falls)
        fetch(server.address)


def test_a_message_is_stamped_passed_on_and_answered(server):
    with join(server) as phone:
        phone.send('{"type": "hello"}')
        heard = []
        eventually(lambda: heard.extend(server.take()) or heard)
        assert heard[0].message == Hello()
        server.send(heard[0].connection, {"token": "<b>"})
        assert {"token": "<b>"} in (json.loads(text) for text in phone)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("x" * (MOST_BYTES + 1), 1009),
        ("[" * 1000, 1007),
        (b"\xff", 1007),
        ('{"type": "take", "place": 4}', 1007),
        ('{"type": "finger", "button": "menu", "at": 1}', 1007),
        ('{"type": "beat", "now": 1e999}', 1007),
    ],
    ids=["long", "deep", "binary", "place", "button", "time"],
)
def test_a_bad_message_closes_only_its_own_connection(server, text, code):
    with join(server) as good, join(server) as bad:
        bad.send(text)
        assert close_code(bad) == code
        assert "ping" in good.recv()
    assert not [heard for heard in server.take() if heard.message]


def test_a_flood_is_cut_off(server):
    with join(server) as phone:
        with suppress(ConnectionClosed):
            for _ in range(10 * MOST_AT_ONCE):
                phone.send('{"type": "beat", "now": 1}')
        assert close_code(phone) in (1008, None)
    assert len(server.take()) < 5 * MOST_AT_ONCE


def test_connections_past_the_limit_are_dropped_until_there_is_room(server):
    with ExitStack() as stack:
        for _ in range(MOST_CONNECTIONS):
            stack.enter_context(join(server))
        with pytest.raises((WebSocketException, OSError)):
            join(server)
    eventually(lambda: not server._accepted)
    with join(server) as phone:
        assert "ping" in phone.recv()


def test_once_it_is_closed_nothing_listens(server):
    port = urlsplit(server.address).port
    with join(server):
        server.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((LOOPBACK, port))


def test_a_box_with_no_network_says_how_to_allow_phones(monkeypatch):
    barred = OSError(errno.EAFNOSUPPORT, "Address family not supported by protocol")
    monkeypatch.setattr(socket, "create_server", mock.Mock(side_effect=barred))
    with pytest.raises(SlaptableError, match="sudo slaptable install --phones"):
        PhoneServer()


def test_with_phones_off_none_of_their_libraries_is_loaded():
    libraries = {"websockets", "asyncio", "segno", "ifaddr"}
    check = f"import sys, slaptable.app.assembly; print({libraries} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).endswith("set()\n")
