"""Makes a Raspberry Pi boot into the table, and undoes that. Plans only: nothing here acts."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path, PurePosixPath

from slaptable.boards import chip
from slaptable.errors import SlaptableError
from slaptable.store.config import load_config
from slaptable.store.paths import SERVICE_HOME
from slaptable.system import boot_config, cache, steps
from slaptable.system.steps import Step
from slaptable.wiring.board_table import PICO
from slaptable.wiring.model import POWER_PIN

UNIT = "etc/systemd/system/slaptable.service"
SYSTEM_FILES = {
    "sysusers.conf": "etc/sysusers.d/slaptable.conf",
    "tmpfiles.conf": "etc/tmpfiles.d/slaptable.conf",
    "udev.rules": "etc/udev/rules.d/70-slaptable.rules",
    "polkit.rules": "etc/polkit-1/rules.d/50-slaptable.rules",
    "slaptable.service": UNIT,
}
PHONES_ALLOWED = f"{UNIT}.d/phones.conf"
OWNERS_GROUPS = ("slaptable", "gpio", "dialout")
_HOME = SERVICE_HOME.as_posix()
_ENABLED = "etc/systemd/system/multi-user.target.wants/slaptable.service"
_COMMAND = "usr/local/bin/slaptable"
_BOOT_CONFIGS = ("boot/firmware/config.txt", "boot/config.txt")
_DEFAULT_TARGET = "etc/systemd/system/default.target"
_EARLIER_TARGET = "etc/slaptable.earlier-target"
_CONSOLE = "/lib/systemd/system/multi-user.target"
_HIDDEN_FROM_SERVICE = ("/home", "/root", "/tmp")


def check_this_system(*, uninstall: bool) -> None:
    """What must hold before the running system is changed."""
    if not uninstall:
        if chip.pi_model() is None:
            raise SlaptableError(
                "This is not a Raspberry Pi, and installing would take over its screen at boot.\n"
                "Just run `slaptable` to play here, or see the steps with --dry-run."
            )
        if sys.maxsize < 2**32:
            raise SlaptableError(
                "This system is 32-bit, and the GPIO library has no build for it.\n"
                "Write Raspberry Pi OS (64-bit) to the card with Raspberry Pi Imager."
            )
        for path in (Path(sys.executable), Path(sys.executable).resolve(), Path(__file__)):
            if any(map(path.is_relative_to, _HIDDEN_FROM_SERVICE)):
                raise SlaptableError(
                    f"The service may not read {path}.\n"
                    "Run ./install.sh in the clone, which puts slaptable in /opt."
                )
    if sys.platform != "linux" or os.geteuid() != 0:
        raise SlaptableError("This changes the system. Run it on the Pi, with sudo.")


def plan_install(
    root: Path, python: Path, owner: str | None, phones: bool | None = None
) -> Iterator[Step]:
    """`owner` is the account that may use the service's files. `phones` None changes nothing."""
    if owner is not None and not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,30}", owner):
        raise SlaptableError(f"{owner!r} is not a name that systemd accepts for an account.")
    if python.is_relative_to(root):
        python = "/" / python.relative_to(root)
    for name, location in SYSTEM_FILES.items():
        yield from steps.write(root / location, _system_file(name, python, owner))
    if phones is False:
        yield from steps.remove_with_folder(root / PHONES_ALLOWED)
    elif phones or (root / PHONES_ALLOWED).exists():
        yield from steps.write(root / PHONES_ALLOWED, _system_file("phones.conf", python, owner))
    yield from steps.run(root, "systemd-sysusers", "slaptable.conf")
    yield from _shared_folder(root, owner)
    yield from _boot_config(root, owner)
    yield from _boot_to_console(root)
    if (root / _COMMAND).is_symlink() or not (root / _COMMAND).exists():
        yield from steps.link(root / _COMMAND, python.with_name("slaptable").as_posix())
    yield from steps.link(root / _ENABLED, f"/{UNIT}")
    yield from steps.run(root, "systemctl", "daemon-reload")
    yield from steps.run(root, "systemctl", "try-restart", "--no-block", "slaptable")
    yield from steps.run(root, "sync")


def plan_uninstall(root: Path) -> Iterator[Step]:
    """The records stay, and so does the account that owns them."""
    if (root / UNIT).exists():
        yield from steps.run(root, "systemctl", "stop", "slaptable")
    yield from steps.remove_with_folder(root / PHONES_ALLOWED)
    for location in (_ENABLED, *SYSTEM_FILES.values()):
        yield from steps.remove(root / location)
    if (root / _COMMAND).is_symlink():
        yield from steps.remove(root / _COMMAND)
    yield from steps.run(root, "rm", "-rf", cache.FOLDER.as_posix())
    if config := _find_boot_config(root):
        yield from steps.write(config, boot_config.without_block(config.read_bytes()))
    yield from _restore_boot_target(root)
    yield from steps.run(root, "systemctl", "daemon-reload")


def _system_file(name: str, python: Path, owner: str | None) -> bytes:
    text = (files("slaptable.system") / "files" / name).read_text(encoding="utf-8")
    if name == "sysusers.conf" and owner:
        text += "".join(f"m {owner} {group}\n" for group in OWNERS_GROUPS)
    return text.replace("@PYTHON@", f'"{python.as_posix().replace("%", "%%")}"').encode()


def _shared_folder(root: Path, owner: str | None) -> Iterator[Step]:
    home = root / _HOME.lstrip("/")
    is_new = not (home.is_dir() and any(home.iterdir()))
    yield from steps.create_folder(home)
    yield from steps.run(root, "systemd-tmpfiles", "--create", "slaptable.conf")
    if is_new:  # the owner may have wired the box and played before installing
        for folder in _owners_folders(root, owner):
            yield from steps.copy_files(folder, home)
    yield from steps.run(root, "chgrp", "-R", "slaptable", _HOME)  # for files put back by hand
    yield from steps.run(root, "chmod", "-R", "g+rwX", _HOME)


def _owners_folders(root: Path, owner: str | None) -> list[Path]:
    bases = (".config", ".local/share")
    return [root / "home" / owner / base / "slaptable" for base in bases] if owner else []


def _find_boot_config(root: Path) -> Path | None:
    return next(
        (root / location for location in _BOOT_CONFIGS if (root / location).is_file()), None
    )


def _boot_config(root: Path, owner: str | None) -> Iterator[Step]:
    if (config := _find_boot_config(root)) is None:
        yield Step(f"no power button: there is no {root / _BOOT_CONFIGS[0]}")
        return
    text = config.read_bytes()
    user = "I2C" if boot_config.uses_i2c(text) else None
    if _power_pin_is_wired(root, owner):
        user = "the table's wiring"  # or slapping that button would switch the box off
    if user:
        yield Step(f"no power button on GPIO{POWER_PIN}: {user} needs that pin")
    yield from steps.write(config, boot_config.with_block(text, power_button=not user))


def _power_pin_is_wired(root: Path, owner: str | None) -> bool:
    """By the service's configuration or, before the first install, by its owner's."""
    folders = [root / _HOME.lstrip("/"), *_owners_folders(root, owner)]
    for path in (folder / "config.toml" for folder in folders):
        with suppress(SlaptableError):
            config = load_config(path)
            if config.wiring is None or config.kind is PICO:
                return False
            return POWER_PIN in (*config.wiring.buttons.values(), *config.wiring.lamps.values())
    return False


def _boots_to_console(root: Path) -> bool:
    target = steps.link_target(root / _DEFAULT_TARGET) or ""
    return PurePosixPath(target).name == PurePosixPath(_CONSOLE).name


def _boot_to_console(root: Path) -> Iterator[Step]:
    if not _boots_to_console(root):
        earlier = steps.link_target(root / _DEFAULT_TARGET) or ""
        yield from steps.write(root / _EARLIER_TARGET, f"{earlier}\n".encode())
        yield from steps.link(root / _DEFAULT_TARGET, _CONSOLE)


def _restore_boot_target(root: Path) -> Iterator[Step]:
    note = root / _EARLIER_TARGET
    if note.exists() and _boots_to_console(root):
        if earlier := note.read_text(encoding="utf-8").strip():
            yield from steps.link(root / _DEFAULT_TARGET, earlier)
        else:
            yield from steps.remove(root / _DEFAULT_TARGET)
    yield from steps.remove(note)
