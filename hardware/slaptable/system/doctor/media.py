"""Checks on the screen and the sound, from what the table itself finds when it opens them."""

import sys
from ctypes.util import find_library
from functools import cached_property
from pathlib import Path

import msgspec

from slaptable.boards import chip
from slaptable.errors import SlaptableError
from slaptable.store import paths
from slaptable.system import status
from slaptable.system.doctor.finding import REINSTALL, Finding, Grade
from slaptable.system.programs import run_program
from slaptable.system.screens import connectors
from slaptable.system.status import SEE_THE_LOG

_PATIENCE_S = 60
_UNSEEN, _UNHEARD = ("offscreen", "dummy", "evdev"), ("dummy", "disk")
_KMSDRM_LIBRARIES = ("drm", "gbm", "EGL", "GLESv2")


class MediaChecks:
    def __init__(self, root: Path) -> None:
        self._root = root

    def display(self) -> Finding:
        on_pi = chip.pi_model() is not None
        if on_pi and (trouble := _pi_screen_trouble(self._root)):
            return trouble
        found = self._found
        if found.screen is None:
            cause, _, fix = found.trouble.partition("\n")
            if on_pi and (missing := [f"lib{n}" for n in _KMSDRM_LIBRARIES if not find_library(n)]):
                fix = f"The system lacks {', '.join(missing)}. {REINSTALL}"
            return Finding(Grade.FAIL, cause, fix or SEE_THE_LOG)
        if found.screen.driver in _UNSEEN:
            cause = f"SDL has only its {found.screen.driver} driver, which shows nothing."
            return Finding(Grade.FAIL, cause, "Run the table with SDL_VIDEODRIVER not set.")
        return Finding(Grade.OK, str(found.screen))

    def sound(self) -> Finding:
        found = self._found
        if found.screen is None and paths.service_is_running():
            return Finding(Grade.NOT_APPLICABLE, "not until the table is open")
        if found.sound is None:
            fix = "Plug in a USB speaker, or use a screen with speakers."
            return Finding(Grade.WARN, "No output opens, so the table plays in silence.", fix)
        if found.sound.driver in _UNHEARD:
            cause = f"SDL has only its {found.sound.driver} driver, so the table plays in silence."
            return Finding(Grade.WARN, cause, "Unset SDL_AUDIODRIVER.")
        return Finding(Grade.OK, str(found.sound))

    @cached_property
    def _found(self) -> status.ServiceStatus:
        if not paths.service_is_running():
            return _try_in_another_process()
        found = status.published()
        if found and (found.trouble or (self._root / "proc" / str(found.pid)).exists()):
            return found
        return status.ServiceStatus(trouble="The service has not opened the table.")


def _try_in_another_process() -> status.ServiceStatus:
    """A graphics or sound driver may crash or hang."""
    try:
        said = run_program([sys.executable, "-P", "-m", "slaptable.app.media"], _PATIENCE_S)
    except SlaptableError as error:
        reason = str(error).rpartition("` failed: ")[2].rstrip(".")
        return status.ServiceStatus(
            trouble=f"SDL cannot start: {reason}.\nInstall slaptable again."
        )
    return msgspec.json.decode(said.splitlines()[-1], type=status.ServiceStatus)


def _pi_screen_trouble(root: Path) -> Finding | None:
    if not (sockets := connectors(root)):
        return Finding(
            Grade.FAIL,
            "The kernel's display driver is not loaded.",
            "Put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt, then reboot.",
        )
    if not any(sockets.values()):
        return Finding(
            Grade.FAIL,
            f"No screen answers on {', '.join(sockets)}.",
            "Switch the screen on, choose its input, and check the lead.",
        )
    return None
