"""Running the system's own programs."""

import shlex
import subprocess
from collections.abc import Sequence

from slaptable.errors import SlaptableError


def run_program(command: Sequence[str], timeout_s: float | None = None) -> str:
    """Returns its stdout. A failure raises SlaptableError, with the last line of its stderr."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout_s,
        )
    except OSError as error:
        raise SlaptableError(f"Cannot run {command[0]}: {error.strerror}.") from error
    except subprocess.TimeoutExpired as error:
        raise SlaptableError(f"{command[0]} gave no answer in {timeout_s:g} s.") from error
    if done.returncode:
        last_words = done.stderr.strip().rpartition("\n")[2] or f"status {done.returncode}"
        raise SlaptableError(f"`{shlex.join(command)}` failed: {last_words}")
    return done.stdout
