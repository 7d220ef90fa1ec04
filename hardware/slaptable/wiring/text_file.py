"""Reading a file that a person may have typed or chosen, up to a limit on its size."""

from pathlib import Path

from slaptable.errors import SlaptableError


def read_capped(path: Path, max_bytes: int) -> bytes:
    """The file, or just enough of it to tell that it is over the limit."""
    with path.open("rb") as file:
        return file.read(max_bytes + 1)


def read_text(path: Path, max_bytes: int) -> str:
    try:
        data = read_capped(path, max_bytes)
    except OSError as error:
        raise SlaptableError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > max_bytes:
        limit = f"{max_bytes >> 20} MiB" if max_bytes >> 20 else f"{max_bytes >> 10} KiB"
        raise SlaptableError(f"{path} is over the limit of {limit}. Is it the right file?")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SlaptableError(
            f"{path}, line {line}: this is not UTF-8 text. Save the file again as UTF-8."
        ) from error
