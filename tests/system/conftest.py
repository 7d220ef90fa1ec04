import socket
import sys
import uuid
from contextlib import suppress

import pytest


@pytest.fixture
def systemd(monkeypatch):
    """Listens as systemd would. Call it for the messages so far."""
    if sys.platform != "linux":
        pytest.skip("systemd is Linux's")
    name = f"slaptable-test-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")

        listener.settimeout(60)

        def heard(at_least=0):
            messages = [listener.recv(99).decode() for _ in range(at_least)]
            listener.setblocking(False)
            with suppress(BlockingIOError):
                while True:
                    messages.append(listener.recv(99).decode())
            return messages

        yield heard
