"""The changes that an install is made of. Each says what it is, so a dry run can list them."""

import os
import shlex
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from slaptable.store.safe_files import make_folder, sync_folder, write_atomically
from slaptable.system.programs import run_program


class Step(NamedTuple):
    words: str
    act: Callable[[], object] | None = None  # None for a remark


def write(path: Path, data: bytes) -> Iterator[Step]:
    if _is_hidden(path) or not path.is_file() or path.read_bytes() != data:
        yield Step(f"write {path}", lambda: write_atomically(path, data))


def link_target(path: Path) -> str | None:
    return path.readlink().as_posix() if path.is_symlink() else None


def link(path: Path, target: str) -> Iterator[Step]:
    def act() -> None:
        make_folder(path.parent)
        draft = path.with_name(f".{path.name}.draft")
        draft.unlink(missing_ok=True)
        draft.symlink_to(target)
        draft.replace(path)
        sync_folder(path.parent)

    if link_target(path) != target:
        yield Step(f"link {path} to {target}", act)


def remove(path: Path) -> Iterator[Step]:
    if _is_hidden(path) or path.is_symlink() or path.exists():
        yield Step(f"remove {path}", path.unlink)


def remove_with_folder(path: Path) -> Iterator[Step]:
    """The folder goes too, unless something else is in it."""
    is_alone = path.parent.is_dir() and set(path.parent.iterdir()) <= {path}
    yield from remove(path)
    if is_alone:
        yield Step(f"remove {path.parent}", path.parent.rmdir)


def _is_hidden(path: Path) -> bool:
    """Debian lets only root look in polkit's folder, and a dry run needs no sudo."""
    return path.parent.is_dir() and not os.access(path.parent, os.X_OK)


def create_folder(path: Path) -> Iterator[Step]:
    if not path.is_dir():
        yield Step(f"create {path}", lambda: make_folder(path))


def copy_files(source: Path, target: Path) -> Iterator[Step]:
    def act() -> None:
        # Not copytree, whose folders would keep their owner's permissions and not the target's.
        for file in filter(Path.is_file, source.rglob("*")):
            copy = target / file.relative_to(source)
            make_folder(copy.parent)
            shutil.copyfile(file, copy)

    if source.is_dir():
        yield Step(f"copy {source} into {target}", act)


def run(root: Path, *command: str) -> Iterator[Step]:
    """Programs act on the running system, so for any other root they are only named."""
    if is_running_system(root):
        yield Step(f"run {shlex.join(command)}", lambda: run_program(command))
    else:
        yield Step(f"left to run on that system: {shlex.join(command)}")


def is_running_system(root: Path) -> bool:
    return root.resolve() == Path("/")
