"""The service at work: the watchdog, and shutting down."""

import socket
import sys

import pytest

from slaptable.errors import SlaptableError
from slaptable.store.paths import SERVICE_RUNTIME
from slaptable.system.programs import run_program
from slaptable.system.systemd import Watchdog, shut_down


def test_a_loop_that_turns_every_millisecond_reports_four_times_a_timeout(systemd):
    watchdog = Watchdog()
    watchdog.ready()
    for ms in range(30_000):
        watchdog.alive(ms * 1000)
    assert systemd() == ["READY=1"] + ["WATCHDOG=1"] * 4


def test_a_systemd_that_is_not_reading_never_holds_up_the_loop(systemd):
    watchdog = Watchdog()
    for minute in range(2000):
        watchdog.alive(minute * 60_000_000)
    assert 0 < len(systemd()) < 2000


def test_outside_systemd_no_socket_is_opened(monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("opened a socket"))
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.alive(1)


@pytest.fixture
def asked(monkeypatch):
    commands = []
    monkeypatch.setattr(
        "slaptable.system.programs.run_program", lambda command, timeout_s: commands.append(command)
    )
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(SERVICE_RUNTIME))
    return commands


def test_the_service_asks_systemd_to_power_off(asked):
    shut_down()
    assert asked == [["systemctl", "--no-ask-password", "poweroff"]]


def test_a_laptop_is_never_shut_down(asked, monkeypatch):
    monkeypatch.delenv("RUNTIME_DIRECTORY")
    with pytest.raises(SlaptableError, match="Quit instead"):
        shut_down()
    assert asked == []


def test_a_refusal_is_shown_with_its_mend(asked, monkeypatch):
    refusal = [sys.executable, "-c", "raise SystemExit('Access denied')"]
    monkeypatch.setattr("slaptable.system.programs.run_program", lambda *_: run_program(refusal))
    with pytest.raises(SlaptableError, match=r"Access denied\nRun `sudo slaptable install`"):
        shut_down()
