import io
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from slaptable.app.board_setup import board_setup
from slaptable.app.cli import main
from slaptable.boards import chip
from slaptable.boards.pico import Greeting
from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.store.config import save_wiring
from slaptable.system import status
from slaptable.system.doctor import buttons, computer, examine, media
from slaptable.system.doctor.finding import Grade
from slaptable.system.install import UNIT
from slaptable.system.status import Opened
from slaptable.wiring.model import PI_WIRING, PICO_WIRING
from tests.support.saving import save_config

OK, WARN, FAIL, NOT_APPLICABLE = Grade
OPEN = status.ServiceStatus(Opened("1920×1080 at 60 Hz", "kmsdrm"), Opened("USB Audio", "alsa"))


def answer(value):
    if isinstance(value, Exception):
        raise value
    return value


class Box:
    """A healthy Pi 4 whose service is running, to be spoiled in one way at a time."""

    def __init__(self, root, monkeypatch):
        self.root, self.home = root, paths.folders().data
        self.model = "Raspberry Pi 4 Model B Rev 1.4"
        self.chip = Path("/dev/gpiochip0")
        self.held = {22: '"slaptable"'}
        self.throttled = "throttled=0x0\n"
        self.libraries = {"drm", "gbm", "EGL", "GLESv2"}
        self.tried = OPEN
        self.free_mb = 9000
        self.pico = Greeting("/dev/ttyACM0", 1, 7, "RP2040")
        self.put("sys/class/drm/card1-HDMI-A-1/status", "connected\n")
        self.put(UNIT, "")
        self.put(f"proc/{OPEN.pid}/status", "")
        self.service_found(OPEN)
        save_wiring(None, PI_WIRING)
        for module, name, stand_in in (
            (paths, "SERVICE_RUNTIME", root / "run"),
            (chip, "pi_model", lambda: self.model),
            (chip, "find_chip", lambda: answer(self.chip)),
            (chip, "holders", lambda _, pins: {p: self.held[p] for p in pins if p in self.held}),
            (buttons, "find_ports", list),
            (buttons, "greet_pico", lambda port: answer(self.pico)),
            (computer, "run_program", lambda *_: answer(self.throttled)),
            (media, "run_program", lambda *_: encode(answer(self.tried)).decode()),
            (media, "find_library", lambda name: name in self.libraries),
            (shutil, "disk_usage", lambda _: SimpleNamespace(free=self.free_mb * 10**6)),
        ):
            monkeypatch.setattr(module, name, stand_in)

    def put(self, place, text):
        (self.root / place).parent.mkdir(parents=True, exist_ok=True)
        (self.root / place).write_text(text)

    def stop_service(self):
        shutil.rmtree(self.root / "run")

    def service_found(self, found):
        self.put(f"run/{status.FILE_NAME}", encode(found).decode())

    def findings(self):
        return dict(examine(partial(board_setup, None, None, None, None), self.root))

    def assert_only(self, name, status, *words):
        unwell = {n: found for n, found in self.findings().items() if found.grade in (WARN, FAIL)}
        assert {n: found.grade for n, found in unwell.items()} == {name: status}
        assert unwell[name].fix
        for word in words:
            assert word in f"{unwell[name].detail} {unwell[name].fix}"


@pytest.fixture
def box(tmp_path, monkeypatch, own_folders):
    return Box(tmp_path / "pi", monkeypatch)


def test_a_healthy_box_passes_while_its_service_has_the_pins_and_the_screen(box):
    box.tried = SlaptableError("busy")
    findings = box.findings()
    assert findings.pop("Serial port").grade is NOT_APPLICABLE
    assert findings.pop("USB buttons").grade is NOT_APPLICABLE
    assert {found.grade for found in findings.values()} == {OK}
    assert findings["Display"].detail == "1920×1080 at 60 Hz, through kmsdrm"
    assert findings["Sound"].detail == "USB Audio, through alsa"


@pytest.mark.parametrize("model", ["3 Model B Plus", "400", "5 Model B", "Zero 2 W"])
def test_every_supported_model_passes(box, model):
    box.model = f"Raspberry Pi {model} Rev 1.0"
    assert box.findings()["Pi model"].grade is OK


@pytest.mark.parametrize(
    ("part", "value", "name", "status", "words"),
    [
        ("model", "Raspberry Pi Zero W Rev 1.1", "Pi model", FAIL, "too old"),
        ("chip", SlaptableError("No permission.\nJoin gpio."), "GPIO chip", FAIL, "Join gpio"),
        ("held", {5: '"onewire"'}, "Busy pins", FAIL, 'GPIO5 is held by "onewire"'),
        ("held", {8: '"spi0 CS0"'}, "Busy pins", WARN, "GPIO8"),
        ("throttled", "throttled=0x50005\n", "Power", FAIL, "Under-voltage now"),
        ("throttled", "throttled=0x50000\n", "Power", WARN, "since boot"),
        ("throttled", SlaptableError("no vcgencmd"), "Power", WARN, "cannot be read"),
        ("free_mb", 60, "Free disk", WARN, "60 MB"),
        ("free_mb", 0, "Free disk", FAIL, "Delete old games"),
    ],
)
def test_each_fault_is_named_with_its_mend(box, part, value, name, status, words):
    setattr(box, part, value)
    box.assert_only(name, status, words)


def test_under_voltage_is_found_without_vcgencmd(box):
    box.throttled = SlaptableError("no vcgencmd")
    box.put("sys/class/hwmon/hwmon2/name", "rpi_volt\n")
    box.put("sys/class/hwmon/hwmon2/in0_lcrit_alarm", "1\n")
    box.assert_only("Power", FAIL, "official supply")


def test_a_screen_that_is_off_is_told_from_a_missing_driver(box):
    box.put("sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")
    box.assert_only("Display", FAIL, "No screen answers on HDMI-A-1")
    shutil.rmtree(box.root / "sys")
    box.assert_only("Display", FAIL, "vc4-kms-v3d")


def test_no_sound_is_only_a_warning(box):
    box.service_found(replace(OPEN, sound=None))
    box.assert_only("Sound", WARN, "silence")


def test_a_service_that_cannot_draw_fails_though_every_library_is_there(box):
    box.service_found(status.ServiceStatus(trouble="Nothing can draw.\nTry this."))
    box.assert_only("Display", FAIL, "Nothing can draw. Try this.")
    box.libraries = {"drm", "gbm"}
    box.assert_only("Display", FAIL, "lacks libEGL, libGLESv2")


@pytest.mark.parametrize("gone", ["proc", f"run/{status.FILE_NAME}"])
def test_a_service_that_has_died_or_said_nothing_is_not_taken_on_trust(box, gone):
    (box.root / gone).rename(box.root / "elsewhere")
    box.assert_only("Display", FAIL, "has not opened", "journalctl")


def test_a_driver_that_crashes_the_trial_is_a_finding(box):
    box.stop_service()
    box.tried = SlaptableError("`python` failed: status -11")
    assert box.findings()["Display"][:2] == (FAIL, "SDL cannot start: status -11.")


def test_a_stopped_or_missing_service_is_pointed_out(box):
    box.stop_service()
    box.assert_only("Service", WARN, "systemctl start slaptable")
    (box.root / UNIT).unlink()
    box.assert_only("Service", WARN, "./install.sh")


def test_a_bad_configuration_names_its_line_and_the_other_checks_go_on(box):
    (box.home / "config.toml").write_text('version = 1\nboard = "abacus"\n')
    findings = box.findings()
    assert findings["Configuration"].grade is FAIL
    assert "line 2" in findings["Configuration"].detail
    assert findings["Power"].grade is OK


def test_a_configuration_that_may_not_be_read_is_a_finding(box):
    findings = dict(examine(partial(answer, PermissionError(13, "Permission denied")), box.root))
    assert findings["Configuration"].grade is FAIL
    assert "Permission denied" in findings["Configuration"].detail


def test_a_box_with_no_wiring_is_sent_to_the_table(box):
    (box.home / "config.toml").unlink()
    box.assert_only("Configuration", WARN, "press each button")


def test_the_pico_is_greeted_unless_the_service_has_it(box):
    save_config("pico", PICO_WIRING)
    assert "systemctl stop slaptable" in box.findings()["Serial port"].fix
    box.stop_service()
    assert "RP2040" in box.findings()["Serial port"].detail
    box.pico = SlaptableError("No Pico.\nPlug it in.")
    assert box.findings()["Serial port"] == (FAIL, "No Pico.", "Plug it in.")


@pytest.mark.parametrize(
    ("name", "text", "status", "words"),
    [
        ("settings.json", "{", WARN, "is damaged"),
        ("settings.json", '{"version": 3}', FAIL, "newer slaptable"),
        ("settings.json", '{"volume": 11}', WARN, "cannot be used: volume"),
        ("records.sqlite", "rubbish" * 99, FAIL, "is damaged"),
        ("settings.json.damaged", "{", WARN, "set aside"),
    ],
)
def test_saved_files_are_judged_but_not_touched(box, name, text, status, words):
    (box.home / name).write_text(text)
    box.assert_only("Saved files", status, words)
    assert (box.home / name).read_text() == text


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_records_put_back_by_hand_that_the_service_cannot_write_are_found(box, monkeypatch):
    monkeypatch.setattr(paths, "SERVICE_HOME", box.home)
    box.home.chmod(0o775)
    (box.home / "records.sqlite").touch(0o644)
    box.assert_only("Saved files", FAIL, "records.sqlite", "sudo slaptable install")


def test_on_a_laptop_it_says_what_does_not_apply_and_where_the_files_are(box, capsys):
    box.model = None
    box.stop_service()
    assert main(["doctor"]) == 0
    lines = capsys.readouterr().out.splitlines()
    skipped = {line[6:20].strip() for line in lines if line.startswith("n/a")}
    assert skipped >= {"Pi model", "GPIO chip", "Busy pins", "Serial port", "Power"}
    assert lines[-2].split(maxsplit=1) == ["Records", str(box.home / "records.sqlite")]


def test_a_folder_that_the_output_cannot_spell_is_no_error(box, monkeypatch):
    monkeypatch.setenv("SLAPTABLE_HOME", str(box.root / "小明"))
    pipe = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe, "cp1252"))
    main(["doctor"])
    assert str(box.root / "??" / "games").encode("cp1252", "replace") in pipe.getvalue()


def test_the_real_sdl_is_asked_without_importing_pygame_here():
    program = (
        "import sys; from slaptable.app.cli import main;"
        "from slaptable.boards import chip; chip.pi_model = lambda: None;"
        "from slaptable.store import paths; paths.service_is_running = lambda: False;"
        "print(main(['doctor']), main(['records']), 'pygame' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "SDL has only its dummy driver, which shows nothing" in done.stdout
    assert "SDL has only its dummy driver, so the table plays in silence" in done.stdout
    assert done.stdout.endswith("1 0 False\n")
    assert done.stderr == "slaptable: Failed: Display. The fixes are above.\n"
