"""The install, always under a scratch root."""

import configparser
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from slaptable.app.cli import main
from slaptable.boards import chip
from slaptable.boards.phones.network import LOCAL_NETWORKS
from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.system import boot_config, cache, steps
from slaptable.system.install import (
    PHONES_ALLOWED,
    SYSTEM_FILES,
    UNIT,
    check_this_system,
    plan_install,
)
from tests.support.needs import need
from tests.support.saving import snapshot

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="installs on Linux")

CONFIG = "boot/firmware/config.txt"
OWNERS_CONFIG = b"dtparam=audio=on\n#dtparam=i2c_arm=on\n# caf\xe9\n[pi4]\narm_boost=1"
DEFAULT_TARGET = "etc/systemd/system/default.target"


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """A card with the desktop image on it, and its owner at the keyboard."""
    root = tmp_path / "pi"
    put(root / CONFIG, OWNERS_CONFIG)
    put(root / "boot/config.txt", b"This file has moved.\n")
    put(root / "etc/passwd", b"root:x:0:0::/root:/bin/sh\nann:x:1000:1000::/home/ann:/bin/sh\n")
    put(root / "etc/group", b"root:x:0:\nann:x:1000:\nvideo:x:44:ann\n")
    (root / DEFAULT_TARGET).parent.mkdir(parents=True)
    (root / DEFAULT_TARGET).symlink_to("/lib/systemd/system/graphical.target")
    monkeypatch.setenv("SUDO_USER", "ann")
    monkeypatch.setattr(steps, "run_program", lambda command: pytest.fail(f"ran {command}"))
    return root


def install(root, *options):
    assert main(["install", "--root", str(root), *options]) == 0


def test_the_box_boots_into_the_table_and_not_the_desktop(pi):
    install(pi)
    made = snapshot(pi)
    assert made[DEFAULT_TARGET].endswith("/multi-user.target")
    assert made["etc/systemd/system/multi-user.target.wants/slaptable.service"] == f"/{UNIT}"
    assert made["usr/local/bin/slaptable"] == str(Path(sys.executable).with_name("slaptable"))
    assert made["boot/config.txt"] == b"This file has moved.\n"
    added = made[CONFIG].removeprefix(OWNERS_CONFIG + b"\n").splitlines()
    assert [line for line in added if not line.startswith(b"#")] == [
        b"[all]",
        b"dtparam=strict_gpiod",
        b"dtoverlay=gpio-shutdown,debounce=2000",
    ]


def test_the_service_is_unprivileged_offline_and_restarts(pi):
    install(pi)
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(pi / UNIT)
    service = unit["Service"]
    assert (service["User"], service["NoNewPrivileges"]) == ("slaptable", "yes")
    assert service["RestrictAddressFamilies"].split() == ["AF_UNIX", "AF_NETLINK"]
    assert "PrivateNetwork" not in service
    assert (service["Restart"], unit["Unit"]["StartLimitIntervalSec"]) == ("always", "0")
    assert int(service["WatchdogSec"]) > 0
    assert Path("/run", service["RuntimeDirectory"]) == paths.SERVICE_RUNTIME
    assert service["ReadWritePaths"] == f"-{paths.SERVICE_HOME} -{cache.FOLDER}"


@pytest.mark.parametrize("folder", ["venv", "my 100% venv"])
def test_systemd_finds_nothing_wrong_with_the_unit(pi, tmp_path, folder):
    need(shutil.which("systemd-analyze"), "systemd-analyze")
    python = tmp_path / folder / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    for step in plan_install(pi, python, "ann"):
        if step.act:
            step.act()
    verify = ["systemd-analyze", "verify", "--man=no", str(pi / UNIT)]
    done = subprocess.run(verify, capture_output=True, text=True)
    complaints = [line for line in done.stderr.splitlines() if "slaptable" in line]
    assert (done.returncode, complaints) == (0, [])


def test_the_service_the_owner_and_root_can_all_write_each_others_files(pi):
    need(shutil.which("systemd-sysusers") and shutil.which("systemd-tmpfiles"), "systemd")
    if os.geteuid() != 0:
        pytest.skip("only root can give a folder away")
    install(pi)
    for tool in (["systemd-sysusers"], ["systemd-tmpfiles", "--create"]):
        subprocess.run([*tool, f"--root={pi}", "slaptable.conf"], check=True, capture_output=True)
    rows = (line.split(":") for line in (pi / "etc/group").read_text().splitlines())
    groups = {name: (int(gid), set(members.split(","))) for name, _, gid, members in rows}
    for name in ("audio", "dialout", "gpio", "input", "render", "video"):
        assert "slaptable" in groups[name][1]
    assert "ann" in groups["slaptable"][1] & groups["video"][1]

    script = "umask 077; mkdir games; touch games/new"
    subprocess.run(["sh", "-c", script], cwd=pi / "var/lib/slaptable", check=True)
    made = (pi / "var/lib/slaptable/games/new").stat()
    assert (made.st_gid, stat.S_IMODE(made.st_mode)) == (groups["slaptable"][0], 0o664)


def test_once_installed_everyone_uses_the_services_folder(pi, monkeypatch):
    home = pi / "var/lib/slaptable"
    monkeypatch.delenv("SLAPTABLE_HOME")
    monkeypatch.setattr(paths, "SERVICE_HOME", home)
    assert home not in paths.folders()
    install(pi)
    assert paths.folders() == (home, home)


def test_a_dry_run_lists_the_steps_and_changes_nothing(pi, capsys):
    before = snapshot(pi)
    install(pi, "--dry-run")
    assert snapshot(pi) == before
    listed = capsys.readouterr().out
    install(pi)
    assert f"would write {pi / UNIT}" in listed
    assert listed.replace("would ", "") == capsys.readouterr().out


@pytest.mark.parametrize(("options", "verb"), [([], "write"), (["--uninstall"], "remove")])
def test_a_dry_run_needs_no_sudo_to_pass_polkits_closed_folder(
    pi, capsys, monkeypatch, options, verb
):
    rules = pi / SYSTEM_FILES["polkit.rules"]
    install(pi)
    with monkeypatch.context() as patch:  # as a user finds it, though the tests may run as root
        patch.setattr(os, "access", lambda path, mode: path != rules.parent)
        rules.rename(rules.with_suffix(".unseen"))
        install(pi, "--dry-run", *options)
    assert f"would {verb} {rules}" in capsys.readouterr().out


def test_the_owners_files_move_in_once_and_an_update_keeps_the_records(pi):
    put(pi / "home/ann/.config/slaptable/config.toml", b'board = "pico"')
    put(pi / "home/ann/.local/share/slaptable/games/old.jsonl", b"a game")
    install(pi)
    home = pi / "var/lib/slaptable"
    assert snapshot(home) == {"config.toml": b'board = "pico"', "games/old.jsonl": b"a game"}

    put(home / "config.toml", b'board = "gpiod"')
    put(home / "records.sqlite", b"records")
    before = snapshot(pi)
    (pi / UNIT).write_text("from an older release")
    install(pi)
    assert snapshot(pi) == before


@pytest.mark.parametrize("target", ["graphical.target", "multi-user.target", None])
def test_uninstalling_puts_back_every_byte_and_keeps_the_records(pi, target):
    (pi / DEFAULT_TARGET).unlink()
    if target:
        (pi / DEFAULT_TARGET).symlink_to(f"/usr/lib/systemd/system/{target}")
    put(pi / "var/lib/slaptable/records.sqlite", b"records")
    before = snapshot(pi)
    for options in ([], [], ["--uninstall"], ["--uninstall"]):
        install(pi, *options)
    assert snapshot(pi) == before


@pytest.mark.parametrize("config", [b"", b"a=1", b"a=1\n", b"a=1\r\nb=2\r\n", b"\xef\xbb\xbfa\n\n"])
def test_the_block_goes_in_once_and_comes_out_clean(config):
    once = boot_config.with_block(config)
    assert boot_config.with_block(once) == once
    assert boot_config.without_block(once) == config
    assert once.count(b"\r\n") in (0, once.count(b"\n"))


def test_lines_added_below_the_block_still_apply_to_every_model():
    config = boot_config.with_block(b"[pi4]\na=1\n") + b"b=2\n"
    assert boot_config.with_block(config) == config
    assert boot_config.without_block(config).split() == [b"[pi4]", b"a=1", b"[all]", b"b=2"]


@pytest.mark.parametrize(
    ("line", "gets_button"),
    [
        (b"dtoverlay=gpio-shutdown,gpio_pin=21", False),
        (b"dtparam=i2c_arm=on", False),
        (b"dtparam=audio=on,i2c=on,spi=on", False),
        (b"dtparam=i2c_arm=off", True),
        (b"dtparam=i2c_vc=on", True),
        (b"#dtoverlay=gpio-shutdown", True),
    ],
)
def test_gpio3_is_left_to_an_owner_who_has_other_plans(pi, line, gets_button):
    put(pi / CONFIG, line + b"\r\n")
    install(pi)
    added = (pi / CONFIG).read_bytes().removeprefix(line)
    assert (b"dtoverlay=gpio-shutdown" in added) == gets_button


@pytest.mark.parametrize("folder", ["var/lib/slaptable", "home/ann/.config/slaptable"])
@pytest.mark.parametrize(("board", "gets_button"), [("gpiod", False), ("pico", True)])
def test_a_slap_button_on_gpio3_does_not_become_the_power_button(pi, folder, board, gets_button):
    wiring = f'board = "{board}"\n[red]\nslap = 2\n[blue]\nslap = 3\n'
    put(pi / folder / "config.toml", wiring.encode())
    install(pi)
    assert (b"gpio-shutdown" in (pi / CONFIG).read_bytes()) == gets_button


def test_a_root_that_cannot_be_written_is_a_message(pi, capsys):
    put(pi / "etc/udev", b"a file")
    assert main(["install", "--root", str(pi)]) == 1
    assert f"Cannot use {pi / 'etc/udev'}" in capsys.readouterr().err


def test_an_odd_account_name_never_reaches_a_system_file(pi, monkeypatch):
    monkeypatch.setenv("SUDO_USER", "ann smith")
    before = snapshot(pi)
    assert main(["install", "--root", str(pi)]) == 1
    assert snapshot(pi) == before


@pytest.mark.parametrize(
    ("model", "bits", "python", "reason"),
    [
        (None, 64, "/opt/python", "not a Raspberry Pi"),
        ("Raspberry Pi 4", 32, "/opt/python", "32-bit"),
        ("Raspberry Pi 4", 64, "/home/ann/venv/python", "may not read /home/ann"),
    ],
)
def test_the_wrong_system_is_refused_with_the_reason(monkeypatch, model, bits, python, reason):
    monkeypatch.setattr(chip, "pi_model", lambda: model)
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    monkeypatch.setattr(sys, "executable", python)
    with pytest.raises(SlaptableError, match=reason):
        check_this_system(uninstall=False)


def test_phones_are_allowed_only_on_request_and_stay_so_through_an_update(tmp_path):
    def is_allowed(*options):
        assert main(["install", "--root", str(tmp_path), *options]) == 0
        return (tmp_path / PHONES_ALLOWED).exists()

    assert [is_allowed(), is_allowed("--phones"), is_allowed()] == [False, True, True]
    allowed = (tmp_path / PHONES_ALLOWED).read_text().partition("IPAddressAllow=")[2].split()
    assert sorted(allowed) == sorted(map(str, LOCAL_NETWORKS))
    assert [is_allowed("--no-phones"), is_allowed("--phones"), is_allowed("--uninstall")] == [
        False,
        True,
        False,
    ]
    assert not list((tmp_path / "etc").rglob("*slaptable*"))


def test_uninstalling_keeps_an_owners_own_changes_to_the_service(tmp_path):
    assert main(["install", "--root", str(tmp_path), "--phones"]) == 0
    (own := (tmp_path / PHONES_ALLOWED).with_name("override.conf")).touch()
    assert main(["install", "--root", str(tmp_path), "--uninstall"]) == 0
    assert list(own.parent.iterdir()) == [own]
