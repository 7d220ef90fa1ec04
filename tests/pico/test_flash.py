"""`slaptable flash`, with the real mpremote and MicroPython, on the emulated chip."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest

from slaptable.app.cli import main
from slaptable.boards.pico.messages import LineReader, encode
from slaptable.pico import wire
from slaptable.system import flash
from slaptable.system.flash import MAIN, firmware_files
from tests.support.board_contract import RED

BLINK = {"boot.py": b"speed = 1\n", "main.py": b"blinks = 3\n", "main.py.old": b"older = 1\n"}


@pytest.fixture
def run(monkeypatch, capsys):
    def run(box, *arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with box.as_the_clock():
            status = main([*arguments, "--port", box.port])
        return status, *capsys.readouterr()

    return run


def released_firmware():
    """The `slaptable` folder that 0.1.0 put on a Pico."""
    with ZipFile(Path(__file__).with_name("firmware-0.1.0.zip")) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}


def start_its_watchdog(box):
    """As a table of any version does."""
    link, reader = box.open_link(box.port), LineReader()

    def ask(line):
        link.write(line)
        link.wait(100_000)
        return reader.feed(link.read())

    box.advance(500_000)
    ((_, (tag, _, boot, *_)),) = ask(encode(wire.HELLO, 1))
    ask(encode(wire.START, tag, boot, 2, 0b100, 0, 1))
    assert box.chip.pulled_up == [2]
    link.close()


def test_a_new_pico_is_found_loaded_and_greeted(usb, blank_box, capsys):
    box = blank_box()
    usb.add_pico(box.port)
    with box.as_the_clock():
        assert main(["flash"]) == 0
    assert f"The RP2040 on {box.port} answers" in capsys.readouterr().out
    assert box.files() == firmware_files()


def test_the_first_releases_firmware_is_turned_down_and_replaced_unasked(blank_box, run):
    box = blank_box().load(released_firmware() | {"main.py": MAIN})
    start_its_watchdog(box)

    status, _, error = run(box, "buttons", "--board", "pico")
    assert status == 1
    assert "older firmware (protocol 1, not 2).\nRun `slaptable flash`." in error

    assert run(box, "flash")[0] == 0
    box.open_source()
    box.tap(RED)
    assert [press.control for press in box.run(ms=10)] == [RED]
    box.panel.close()
    assert box.files() == firmware_files()


def test_its_question_may_be_answered_at_leisure_with_the_watchdog_running(emulated_box):
    box = emulated_box().load({"boot.py": BLINK["boot.py"]})
    start_its_watchdog(box)

    def dawdle(question):
        box.advance(60_000_000)
        return True

    with box.as_the_clock():
        flash.flash(box.port, may_replace=dawdle, report=print)
    assert box.files() == firmware_files() | {"boot.py.old": BLINK["boot.py"]}


@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
def test_someone_elses_program_stays_unless_they_say_yes(blank_box, run, typed):
    box = blank_box().load(BLINK)
    status, out, error = run(box, "flash", typed=typed)
    box.advance(200_000)  # for it to restart
    assert "has another program (boot.py, main.py)" in out
    assert (status, box.files()) == (1, BLINK)
    assert "Nothing was changed" in error


@pytest.mark.parametrize(("options", "typed"), [((), "y\n"), (("--yes",), "")])
def test_a_program_that_is_replaced_is_kept(blank_box, run, options, typed):
    box = blank_box().load(BLINK)
    assert run(box, "flash", *options, typed=typed)[0] == 0
    assert box.files() == firmware_files() | {
        "boot.py.old": BLINK["boot.py"],
        "main.py.old": BLINK["main.py.old"],
        "main.py.old1": BLINK["main.py"],
    }


@pytest.mark.parametrize(
    ("platform", "minor", "said"),
    [("esp32", 25, "is no Pico (esp32)"), ("rp2", 19, "1.19, and needs 1.24")],
)
def test_the_wrong_board_or_an_old_micropython_is_left_alone(blank_box, run, platform, minor, said):
    disguise = f"""
import sys
class Sys:
    platform = {platform!r}
    class implementation:
        version = (1, {minor}, 0)
sys.modules["sys"] = Sys
"""
    files = {"boot.py": disguise.encode()}
    box = blank_box().load(files)
    status, _, error = run(box, "flash", "--yes")
    box.advance(200_000)
    assert (status, box.files()) == (1, files)
    assert said in error


def test_a_device_without_micropython(blank_box, run):
    box = blank_box()
    box.hung = True
    status, out, error = run(box, "flash")
    assert (status, out) == (1, "")
    assert "Hold BOOTSEL" in error


def test_a_copy_that_fails_leaves_no_main_to_start_half_a_program(blank_box, run):
    box = blank_box().load({"slaptable/pico/chip.py/in the way": b"", "main.py": MAIN})
    status, _, error = run(box, "flash")
    box.advance(200_000)
    assert (status, len(error.splitlines())) == (1, 2)
    assert "run `slaptable flash` again" in error
    assert "main.py" not in box.files()


def test_a_cable_pulled_while_copying(blank_box):
    box = blank_box()
    with box.as_the_clock(), pytest.raises(flash.SlaptableError, match="Copying to"):
        flash.flash(box.port, may_replace=bool, report=lambda _: box.unplug())


def test_firmware_that_does_not_answer_afterwards_is_a_failure(blank_box, run, monkeypatch):
    monkeypatch.setattr(flash, "firmware_files", lambda: {"main.py": b"pass\n"})
    status, _, error = run(blank_box(), "flash")
    assert status == 1
    assert "was copied, but has not answered" in error


def test_it_says_how_to_stop_the_service_that_has_the_port(monkeypatch, capsys):
    monkeypatch.setattr("slaptable.store.paths.service_is_running", lambda: True)
    assert main(["flash"]) == 1
    assert "systemctl stop slaptable" in capsys.readouterr().err


def test_it_will_not_guess_between_two_picos(usb, capsys):
    usb.add_pico("one")
    usb.add_pico("two")
    assert main(["flash"]) == 1
    assert "Choose one with --port" in capsys.readouterr().err
