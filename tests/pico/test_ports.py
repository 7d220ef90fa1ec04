"""Finding the Pico, and saying what is wrong when it cannot be had."""

import errno
import sys
from types import SimpleNamespace

import pytest
import serial

from slaptable.boards.pico import find_ports, greet_pico, open_pico
from slaptable.boards.pico.handshake import find_pico
from slaptable.boards.pico.link import DROPPED, SerialLink
from slaptable.boards.source import BoardSource, pins_of
from slaptable.errors import SlaptableError
from slaptable.pico import wire
from slaptable.wiring.model import PICO_WIRING
from tests.pico.rig.pty import Pty
from tests.support.board_contract import RED


@pytest.fixture
def pty(tmp_path):
    if sys.platform != "linux":
        pytest.skip("needs Linux's ptys")
    pty = Pty(tmp_path / "ttyOTHER")
    yield pty
    if pty.name.exists():
        pty.close()


def hurried(port, wait=lambda us: None):
    link = SerialLink(port)
    link.wait = wait
    return link


def complaint(port, open_link=hurried):
    with pytest.raises(SlaptableError) as caught:
        find_pico(port, open_link)
    assert len(str(caught.value).splitlines()) <= 2
    return str(caught.value)


def test_only_micropython_picos_are_looked_at(usb):
    usb += [SimpleNamespace(device="arduino", vid=0x2341, pid=0x0043)]
    usb += [SimpleNamespace(device="uart", vid=None, pid=None)]
    usb.add_pico("pico")
    assert find_ports() == ["pico"]


def test_a_device_that_goes_while_ports_are_listed_is_no_crash(monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: int(None, 16))
    assert "No Pico found" in complaint(None)


def test_with_no_pico_the_message_says_how_to_get_one_going():
    assert "No Pico found" in complaint(None)


def test_of_two_picos_the_one_that_answers_is_taken(usb, blank_box, emulated_box):
    boxes = {box.port: box for box in (blank_box(), emulated_box())}
    for port in boxes:
        usb.add_pico(port)
    link, greeting = find_pico(None, lambda port: boxes[port].open_link(port))
    link.close()
    assert greeting.port == list(boxes)[1]


def test_a_port_that_is_not_there(tmp_path):
    assert "There is no port" in complaint(str(tmp_path / "ttyNONE"))


def test_a_file_that_is_no_port_is_left_as_it_was(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "cannot be opened as a serial port" in complaint(str(notes))
    assert notes.read_text() == "mine"


def test_a_busy_port(pty):
    with serial.Serial(str(pty.name), exclusive=True):
        assert "Close the other program" in complaint(str(pty.name))


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ((errno.EACCES, "could not open port: Permission denied"), "usermod -aG dialout"),
        ((errno.EBUSY, "could not open port: Device or resource busy"), "Close the other"),
        (("could not open port: PermissionError(13, 'Access is denied.')",), "Close the other"),
        (("could not open port: FileNotFoundError(2, 'Not found')",), "Plug the Pico in"),
    ],
)
def test_each_systems_refusal_names_its_fix(monkeypatch, arguments, fix):
    def refuse(*args, **options):
        raise serial.SerialException(*arguments)

    monkeypatch.setattr(serial, "Serial", refuse)
    assert fix in complaint("somewhere")


@pytest.mark.parametrize("patter", [b"", b"$GPGGA,123519,4807.038,N*47\r\n", b"\xff\x00#*"])
def test_some_other_device_is_turned_down_and_its_port_given_back(pty, patter):
    port = str(pty.name)
    said = complaint(port, lambda port: hurried(port, lambda us: pty.say(patter)))
    assert "does not answer as the table's Pico" in said
    SerialLink(port).close()


def test_its_port_may_be_opened_and_closed_while_it_is_still_starting(emulated_box):
    box = emulated_box()
    box.dip_power()
    box.wait_for_port()
    for _ in range(20):
        link = box.open_link(box.port)
        box.advance(5_000)
        link.close()
        box.advance(5_000)
    link, greeting = find_pico(box.port, box.open_link)
    link.close()
    assert greeting.chip == "RP2040"


def test_a_pico_with_no_firmware(blank_box):
    box = blank_box()
    said = complaint(box.port, box.open_link)
    assert "Python prompt" in said
    assert "slaptable flash" in said


def test_firmware_of_a_later_version(box, monkeypatch):
    monkeypatch.setattr(box.firmware["station"], "wire", SimpleNamespace(**vars(wire)))
    box.firmware["station"].wire.VERSION += 1
    said = complaint(box.port, box.open_link)
    assert "has newer firmware" in said
    assert "slaptable flash" in said


def test_a_device_that_takes_nothing_does_not_hang_a_write(pty):
    link = SerialLink(str(pty.name))
    for _ in range(100):
        link.write(bytes(4_096))
    assert link.read() == b""
    link.close()


def test_a_port_that_has_gone_fails_in_one_way_and_can_be_closed(pty):
    link = SerialLink(str(pty.name))
    pty.close()
    for use in (link.read, lambda: link.write(b"x")):
        with pytest.raises(SlaptableError, match=DROPPED):
            use()
    link.close()


def test_through_its_public_functions_it_is_found_greeted_and_heard(usb, emulated_box):
    box = emulated_box()
    usb.add_pico(box.port)
    with box.as_the_clock():
        assert greet_pico(None).port == box.port
        box.panel = BoardSource(open_pico(pins_of(PICO_WIRING), None), PICO_WIRING)
        box.poll()
        box.tap(RED)
        assert [press.control for press in box.run(ms=10)] == [RED]
