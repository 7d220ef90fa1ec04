"""How the service comes to open the table. tests/box does the same on a booted system."""

import subprocess
import sys

import pytest

from slaptable.app import appliance, launch
from slaptable.boards import chip
from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.store.config import config_path, save_wiring
from slaptable.system import cache, status
from slaptable.system.screens import screen_speakers
from slaptable.wiring.model import PI_WIRING, PICO_WIRING
from tests.support.saving import save_config


def plug_in(root, connector, state="connected"):
    path = root / f"sys/class/drm/card1-{connector}/status"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{state}\n")


class Pi:
    """Its consoles, and the table that the service opens."""

    number = 7

    def __init__(self, root, monkeypatch):
        self.root, self.front, self.text = root, 1, ""
        self.opened, self.failure = [], None
        for folder in ("run", "cache", "dev"):
            (root / folder).mkdir()
        (root / "dev/ttyACM0").touch()
        monkeypatch.setattr(paths, "SERVICE_RUNTIME", root / "run")
        monkeypatch.setenv("RUNTIME_DIRECTORY", str(root / "run"))
        monkeypatch.setattr(cache, "FOLDER", root / "cache")
        monkeypatch.setattr(cache, "BOOT_ID", root / "boot_id")
        monkeypatch.setattr(appliance, "own_console", lambda: self)
        monkeypatch.setattr(chip, "pi_model", lambda: "Raspberry Pi 4 Model B")
        monkeypatch.setattr(launch, "play", self._play)
        plug_in(root, "HDMI-A-1")
        self.boot("first")

    @property
    def in_front(self):
        return self.front == self.number

    def switch_to(self, number):
        self.front = number

    def say(self, words):
        self.text = words

    def boot(self, boot_id):
        (self.root / "boot_id").write_text(boot_id)
        (self.root / "run" / status.FILE_NAME).unlink(missing_ok=True)

    def start(self, meanwhile=lambda: pytest.fail("it waited")):
        return appliance.Appliance(self.root, sleep=lambda seconds: meanwhile()).run()

    def _play(self, board, options, watchdog, boot):
        boot.wait_for_devices(usb_serial=board.choice.name == "pico")
        assert self.in_front
        self.opened.append((board, options))
        if self.failure:
            raise self.failure


@pytest.fixture
def pi(tmp_path, monkeypatch, own_folders):
    return Pi(tmp_path, monkeypatch)


def test_the_table_opens_when_the_tv_is_switched_on(pi, systemd, caplog):
    plug_in(pi.root, "HDMI-A-1", "disconnected")
    evening = ["disconnected"] * 99 + ["connected"]
    pi.start(lambda: plug_in(pi.root, "HDMI-A-2", evening.pop(0)))
    assert (evening, len(pi.opened)) == ([], 1)
    assert systemd()[:2] == ["READY=1", "WATCHDOG=1"]
    assert [line.partition("\n")[0] for line in caplog.messages] == [
        "Waiting for a screen to be switched on."
    ]


def test_in_a_boot_it_waits_for_the_real_screen_and_then_for_udev_and_says_nothing(pi, caplog):
    def make(path):
        (pi.root / path).parent.mkdir(parents=True, exist_ok=True)
        (pi.root / path).touch()

    make("run/udev/control")
    make("dev/dri/card1")
    plug_in(pi.root, "HDMI-A-1", "unknown")
    plug_in(pi.root, "Unknown-1")
    steps = [
        lambda: (make("run/udev/queue"), make("run/udev/data/c226")),
        lambda: plug_in(pi.root, "HDMI-A-1"),
        (pi.root / "run/udev/queue").unlink,
    ]
    pi.start(lambda: steps.pop(0)())
    assert (steps, len(pi.opened), caplog.messages) == ([], 1, [])


def test_a_device_that_never_settles_does_not_keep_the_table_shut(pi):
    (pi.root / "run/udev").mkdir()
    (pi.root / "run/udev/queue").touch()
    pi.start(lambda: None)
    assert len(pi.opened) == 1


def test_the_speakers_are_those_of_the_socket_with_a_screen(tmp_path):
    for card in ("Headphones", "vc4hdmi0", "vc4hdmi1"):
        (tmp_path / "proc/asound" / card).mkdir(parents=True)
    plug_in(tmp_path, "HDMI-A-1", "disconnected")
    assert screen_speakers(tmp_path) is None
    plug_in(tmp_path, "HDMI-A-2")
    assert screen_speakers(tmp_path) == "sysdefault:CARD=vc4hdmi1"


def test_a_mistake_in_a_first_configuration_is_said_once_and_waited_out(pi, caplog):
    config_path().parent.mkdir()
    config_path().write_text('board = "peco"')
    edits = ['board = "peco"'] * 99 + ['board = "pico"']
    texts = set()
    pi.start(lambda: (texts.add(pi.text), config_path().write_text(edits.pop(0))))
    assert (edits, len(pi.opened)) == ([], 1)
    assert caplog.text.count("peco") == 1
    assert ["peco" in text for text in texts] == [True]


def test_a_damaged_configuration_is_named_and_left_and_the_last_good_one_is_used(pi):
    save_config("pico", PICO_WIRING)
    pi.start()
    damaged = config_path().read_bytes().replace(b"slap", b"sl\xffp", 1)
    config_path().write_bytes(damaged)
    pi.start()
    (good_board, _), (board, options) = pi.opened
    assert board == good_board
    assert str(config_path()) in options.notices[0]
    assert config_path().read_bytes() == damaged


def test_only_the_first_start_after_a_boot_is_a_switching_on(pi):
    pi.start()
    pi.start()
    pi.boot("second")
    pi.start()
    assert [options.switched_on for _, options in pi.opened] == [True, False, True]


def test_a_failure_is_on_the_console_and_for_the_doctor_and_is_logged_once(pi, caplog):
    pi.failure = SlaptableError("Nothing can draw.\nTry this.")
    assert [pi.start() for _ in range(3)] == [1, 1, 1]
    assert pi.text == "Nothing can draw.\nTry this.\n\nFor a login, press Ctrl+Alt+F2."
    assert [status.published().trouble] == caplog.messages == [str(pi.failure)]


def test_a_bug_is_shown_too_and_keeps_its_traceback(pi):
    pi.failure = KeyError("oops")
    with pytest.raises(KeyError):
        pi.start()
    assert "oops" in pi.text


def test_a_death_that_python_never_saw_is_reported_by_the_next_start(pi, caplog):
    pi.failure = KeyboardInterrupt()  # passes every handler, as a segmentation fault does
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            pi.start()
    assert pi.text.startswith("The table died as it was starting.")
    assert caplog.messages == [status.published().trouble]


def test_a_restart_that_was_asked_for_reports_nothing(pi, caplog):
    assert (pi.start(), pi.start(), caplog.messages) == (0, 0, [])


def test_a_pico_behind_a_slow_hub_is_waited_for(pi):
    save_config("pico", PICO_WIRING)
    (port := pi.root / "dev/ttyACM0").unlink()
    pi.start(port.touch)
    assert port.exists()


def test_a_pin_that_only_the_board_lacks_is_a_mistake_like_any_other(pi):
    save_wiring(None, PI_WIRING)
    pi.start()
    config_path().write_text(config_path().read_text().replace("22", "28"))
    assert pi.start() == 0
    assert pi.opened[1][0].wiring == PI_WIRING


def test_a_restart_leaves_a_login_alone(pi):
    pi.failure = SlaptableError("Busy.")
    pi.start()
    pi.failure, pi.front = None, 2
    fronts = []
    pi.start(lambda: (fronts.append(pi.front), pi.switch_to(7)))
    assert (fronts, len(pi.opened)) == ([2], 2)


def test_the_real_table_reports_to_systemd_and_stops_cleanly_and_quietly(systemd, tmp_path):
    plug_in(tmp_path, "DSI-1")
    save_config("mock")
    program = (
        "import pathlib, slaptable.app.appliance as a; exit(a.Appliance(pathlib.Path()).run())"
    )
    command = [sys.executable, "-c", program]
    pipes = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as table:
        try:
            assert set(systemd(at_least=2)) == {"READY=1", "WATCHDOG=1"}
        finally:
            table.terminate()
        assert (table.stderr.read(), table.wait()) == ("", 0)
