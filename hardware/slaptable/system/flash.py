"""Copies the firmware to a Pico that runs MicroPython, and checks that it answers."""

import io
import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import resources

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from slaptable.boards.pico import Greeting, greet_pico
from slaptable.boards.pico.link import PORT_ERRORS, SerialLink, ports_to_try
from slaptable.errors import SlaptableError

FOLDERS = ("slaptable", "slaptable/pico")
MAIN = b"from slaptable.pico.loop import run\n\nrun()\n"
START_UP_FILES = ("boot.py", "main.py")
OLDEST_MICROPYTHON = (1, 24)
PROMPT_TIMEOUT_S = 4
REBOOT_TIMEOUT_S = 15

# After a game the firmware's watchdog is still running, and it cannot be stopped.
FEED_THE_WATCHDOG = """
watchdog = machine.WDT(timeout=8000)
feeder = machine.Timer(period=1000, callback=lambda _: watchdog.feed())
"""

INSTALL_MICROPYTHON = (
    "Hold BOOTSEL while plugging it in, and copy MicroPython to it from micropython.org/download."
)


def firmware_files() -> dict[str, bytes]:
    """What goes where on the Pico. `main.py` comes last, when all that it imports is there."""
    modules = sorted(resources.files("slaptable.pico").iterdir(), key=lambda file: file.name)
    files = {f"{FOLDERS[-1]}/{m.name}": m.read_bytes() for m in modules if m.name.endswith(".py")}
    return files | {"main.py": MAIN}


def flash(
    port: str | None, may_replace: Callable[[str], bool], report: Callable[[str], None]
) -> Greeting:
    """Someone else's start-up files are set aside, and only if `may_replace` says yes."""
    device, *others = ports_to_try(port)
    if others:
        raise SlaptableError(
            f"There are Picos on {device} and {', '.join(others)}. Choose one with --port."
        )
    with _prompt_of(device) as pico:
        _check_micropython(pico, device)
        pico.exec(FEED_THE_WATCHDOG)
        if foreign := _foreign_files(pico):
            if not may_replace(f"The Pico on {device} has another program ({', '.join(foreign)})."):
                raise SlaptableError("Nothing was changed. Pass --yes to replace the program.")
            for name in foreign:
                report(f"Kept {name} on the Pico as {_set_aside(pico, name)}")
        _copy_firmware(pico, report)
    return _greet_after_reboot(port)


@contextmanager
def _prompt_of(device: str) -> Iterator[SerialTransport]:
    """Stops whatever the Pico is running, and restarts it afterwards."""
    SerialLink(device).close()  # mpremote does not say why a port will not open
    pico = None
    try:
        pico = SerialTransport(device, timeout=PROMPT_TIMEOUT_S)
        with redirect_stdout(io.StringIO()):  # it prints whatever it could not understand
            pico.enter_raw_repl(timeout_overall=PROMPT_TIMEOUT_S)
        yield pico
    except (TransportError, *PORT_ERRORS) as error:
        if pico and pico.in_raw_repl:
            raise SlaptableError(
                f"Copying to {device} failed: {str(error).strip().splitlines()[-1]}\n"
                "Check that the Pico has room, plug it in again and run `slaptable flash` again."
            ) from error
        raise SlaptableError(
            f"MicroPython does not answer on {device}.\n{INSTALL_MICROPYTHON}"
        ) from error
    finally:
        if pico:
            with suppress(TransportError, *PORT_ERRORS):
                if pico.in_raw_repl:
                    pico.exec_raw_no_follow("import machine,time;time.sleep(.1);machine.reset()")
            pico.serial.close()


def _check_micropython(pico: SerialTransport, device: str) -> None:
    pico.exec("import machine, os, sys")
    platform, version = pico.eval("(sys.platform, tuple(sys.implementation.version[:2]))")
    if platform != "rp2":
        raise SlaptableError(f"The board on {device} is no Pico ({platform}). Check --port.")
    if version < OLDEST_MICROPYTHON:
        has, needs = (".".join(map(str, parts)) for parts in (version, OLDEST_MICROPYTHON))
        raise SlaptableError(
            f"The Pico has MicroPython {has}, and needs {needs} or later.\n{INSTALL_MICROPYTHON}"
        )


def _foreign_files(pico: SerialTransport) -> list[str]:
    present = [name for name in START_UP_FILES if pico.fs_exists(name)]
    return [name for name in present if pico.fs_readfile(name).strip() not in (b"", MAIN.strip())]


def _set_aside(pico: SerialTransport, name: str) -> str:
    backups = (f"{name}.old{number or ''}" for number in itertools.count())
    backup = next(backup for backup in backups if not pico.fs_exists(backup))
    pico.exec(f"os.rename({name!r}, {backup!r})")
    return backup


def _copy_firmware(pico: SerialTransport, report: Callable[[str], None]) -> None:
    if pico.fs_exists("main.py"):  # or a copy that failed would start half of each version
        pico.fs_rmfile("main.py")
    for folder in FOLDERS:
        if not pico.fs_isdir(folder):
            pico.fs_mkdir(folder)
    for path, source in firmware_files().items():
        pico.fs_writefile(path, source)
        report(f"Copied {path}")


def _greet_after_reboot(port: str | None) -> Greeting:
    give_up_at = time.monotonic() + REBOOT_TIMEOUT_S
    while True:
        time.sleep(0.3)
        try:
            return greet_pico(port)
        except SlaptableError as error:
            if time.monotonic() > give_up_at:
                cause = str(error).splitlines()[0]
                raise SlaptableError(
                    f"The firmware was copied, but has not answered. {cause}\n"
                    "Plug the Pico in again, and check it with `slaptable buttons --board pico`."
                ) from error
