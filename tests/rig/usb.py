"""USB buttons on the rig's kernel. Reports go through its own HID parser and input layer."""

import json
import os
import struct
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from slaptable.app.usb import open_usb
from slaptable.boards.usb.source import UsbSource
from slaptable.system.doctor.buttons import usb_buttons
from slaptable.wiring.model import Button, Control
from slaptable.wiring.signals import now_us
from slaptable.wiring.usb import Controllers, KnownDevice, UsbHub

# A joystick with two axes and 16 buttons, in the HID specification's report descriptor language.
JOYSTICK = bytes.fromhex(
    "05010904a101 09300931150026ff00750895028102 050919012910150025017501951081 02c0"
)
UHID_CREATE2, UHID_INPUT2, BUS_USB = 11, 12, 3
RED, BLUE = Control(0, Button.SLAP), Control(1, Button.SLAP)
ARCADE = KnownDevice("1209:0001", "Arcade", "", "usb-1", {0x120: "red slap", 0x121: "blue slap"})
SLAPTABLE = str(Path(sys.executable).with_name("slaptable"))
CHECKS = []


def check(function):
    CHECKS.append(function)
    return function


def creation(port="usb-1"):
    who = b"Arcade", port.encode(), b"", len(JOYSTICK), BUS_USB, 0x1209, 1, 0, 0
    return struct.pack("<I128s64s64sHHIIII", UHID_CREATE2, *who) + JOYSTICK


def report_of(*buttons):
    data = struct.pack("<BBH", 128, 128, sum(1 << button for button in buttons))
    return struct.pack("<IH", UHID_INPUT2, len(data)) + data


@contextmanager
def plugged_in(port="usb-1"):
    """Gives a function that sends one report, in which just those buttons are down."""

    def report(*buttons):
        uhid.write(report_of(*buttons))

    before = set(Path("/dev/input").glob("event*"))
    with Path("/dev/uhid").open("r+b", buffering=0) as uhid:
        uhid.write(creation(port))
        while set(Path("/dev/input").glob("event*")) <= before:
            time.sleep(0.01)
        time.sleep(0.1)
        yield report


def heard(source, seconds=0.1):
    presses, until_us = [], now_us() + seconds * 1e6
    while now_us() < until_us:
        presses += source.poll()
        time.sleep(0.001)
    return presses


@contextmanager
def listening(*known, bus=open_usb):
    hub = UsbHub(bus(now_us), Controllers(known=list(known)))
    with closing(UsbSource(hub)) as source:
        heard(source, 0.6)
        yield source, hub


@check
def a_press_has_the_kernels_stamp_however_late_it_is_read():
    with plugged_in() as report, listening(ARCADE) as (source, _):
        before_us = now_us()
        report(0)
        after_us = now_us()
        time.sleep(0.008)
        report(0, 1)
        time.sleep(0.3)
        red, blue = heard(source)
    assert (red.control, blue.control) == (RED, BLUE)
    assert before_us <= red.at_us <= after_us
    assert 8_000 <= blue.at_us - red.at_us < 9_000


@check
def presses_in_one_report_have_one_stamp():
    with plugged_in() as report, listening(ARCADE) as (source, _):
        report(0, 1)
        red, blue = heard(source)
    assert red.at_us == blue.at_us


@check
def two_of_one_model_are_told_apart_by_their_ports():
    twin = KnownDevice("1209:0001", "Arcade", "", "usb-2", {0x120: "blue slap"})
    with (
        plugged_in("usb-2") as second,
        plugged_in() as first,
        listening(ARCADE, twin) as (source, _),
    ):
        second(0)
        first(0)
        assert [press.control for press in heard(source)] == [BLUE, RED]


@check
def it_can_be_plugged_in_at_any_time_and_lets_go_when_unplugged():
    with listening(ARCADE) as (source, _):
        for _ in range(2):
            with plugged_in() as report:
                heard(source, 0.6)
                report(0)
                assert [press.down for press in heard(source)] == [True]
            assert [press.down for press in heard(source)] == [False]
            assert not source.controls


@check
def a_release_that_the_kernel_dropped_is_made_up_for():
    with plugged_in() as report, listening(ARCADE) as (source, _):
        report(0)
        heard(source)
        for number in range(2_000):  # far more than its buffer holds
            report(2 + number % 2)
        assert [(press.control, press.down) for press in heard(source)] == [(RED, False)]


@check
def the_buttons_command_and_the_doctor_know_it():
    home = Path(tempfile.mkdtemp())
    (home / "controllers.json").write_bytes(msgspec.json.encode(Controllers(known=[ARCADE])))
    os.environ["SLAPTABLE_HOME"] = str(home)
    command = [SLAPTABLE, "buttons", "--board", "gpiod", "--json"]
    with plugged_in() as report, subprocess.Popen(command, stdout=subprocess.PIPE) as program:
        program.stdout.readline()
        time.sleep(0.6)
        report(1)
        press = json.loads(program.stdout.readline())
        program.terminate()
        assert usb_buttons(Path("/")).detail == "Arcade for Red, Blue"
    assert (press["seat"], press["button"]) == (1, "slap")


@check
def pygames_own_events_work_as_they_do_on_other_systems():
    os.environ.update(
        SDL_VIDEODRIVER="dummy", SDL_JOYSTICK_DISABLE_UDEV="1", PYGAME_HIDE_SUPPORT_PROMPT="1"
    )
    from slaptable.ui.input.joysticks import JoystickBus

    with plugged_in() as report, listening(bus=JoystickBus) as (source, hub):
        (device,) = hub.bus.devices
        hub.learn({RED: (device, 0), BLUE: (device, 1)})
        report(0, 1)
        report()
        presses = heard(source)
    assert [(press.control, press.down) for press in presses][:2] == [(RED, True), (BLUE, True)]
    assert presses[0].at_us == presses[1].at_us
    assert len(presses) == 4


if __name__ == "__main__":
    for each in CHECKS:
        try:
            print(json.dumps([each.__name__, each()]), flush=True)
        except Exception:
            print(json.dumps([each.__name__, traceback.format_exc()]), flush=True)
