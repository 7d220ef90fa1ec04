"""Checks on the screen and the sound, from what the table itself finds when it opens them."""

import sys
from ctypes.util import find_library
from functools import cached_property
from pathlib import Path

import msgspec

from slaptable.boards import chip
from slaptable.errors import SlaptableError
from slaptable.service import status
from slaptable.service.doctor.finding import REINSTALL, Finding, Status
from slaptable.service.programs import run_program
from slaptable.service.screens import connectors
from slaptable.store import paths

_PATIENCE_S = 60
_UNSEEN, _UNHEARD = ("offscreen", "dummy", "evdev"), ("dummy", "disk")
_KMSDRM_LIBRARIES = ("drm", "gbm", "EGL", "GLESv2")
_SEE_THE_LOG = "See `journalctl -u slaptable -b`."


class Media:
    def __init__(self, root: Path) -> None:
        self._root = root

    def display(self) -> Finding:
        on_pi = chip.pi_model() is not None
        if on_pi and (trouble := _pi_screen_trouble(self._root)):
            return trouble
        found = self._found
        if found.screen is None:
            cause, _, mend = found.trouble.partition("\n")
            if on_pi and (missing := [f"lib{n}" for n in _KMSDRM_LIBRARIES if not find_library(n)]):
                mend = f"The system lacks {', '.join(missing)}. {REINSTALL}"
            return Finding(Status.FAIL, cause, mend or _SEE_THE_LOG)
        if found.screen.driver in _UNSEEN:
            cause = f"SDL has only its {found.screen.driver} driver, which shows nothing."
            return Finding(Status.FAIL, cause, "Run the table with SDL_VIDEODRIVER not set.")
        return Finding(Status.OK, str(found.screen))

    def sound(self) -> Finding:
        found = self._found
        if found.screen is None and paths.service_is_running():
            return Finding(Status.NOT_APPLICABLE, "not until the table is open")
        if found.sound is None:
            mend = "Plug in a USB speaker, or use a screen with speakers."
            return Finding(Status.WARN, "No output opens, so the table plays in silence.", mend)
        if found.sound.driver in _UNHEARD:
            cause = f"SDL has only its {found.sound.driver} driver, so the table plays in silence."
            return Finding(Status.WARN, cause, "Unset SDL_AUDIODRIVER.")
        return Finding(Status.OK, str(found.sound))

    @cached_property
    def _found(self) -> status.Status:
        if not paths.service_is_running():
            return _try_in_another_process()
        found = status.published()
        if found and (found.trouble or (self._root / "proc" / str(found.pid)).exists()):
            return found
        return status.Status(trouble="The service has not opened the table.")


def _try_in_another_process() -> status.Status:
    """A graphics or sound driver may crash or hang."""
    try:
        said = run_program([sys.executable, "-P", "-m", "slaptable.app.try_media"], _PATIENCE_S)
    except SlaptableError as error:
        reason = str(error).rpartition("` failed: ")[2].rstrip(".")
        return status.Status(trouble=f"SDL cannot start: {reason}.\nInstall slaptable again.")
    return msgspec.json.decode(said.splitlines()[-1], type=status.Status)


def _pi_screen_trouble(root: Path) -> Finding | None:
    if not (sockets := connectors(root)):
        return Finding(
            Status.FAIL,
            "The kernel's display driver is not loaded.",
            "Put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt, then reboot.",
        )
    if not any(sockets.values()):
        return Finding(
            Status.FAIL,
            f"No screen answers on {', '.join(sockets)}.",
            "Switch the screen on, choose its input, and check the lead.",
        )
    return None
