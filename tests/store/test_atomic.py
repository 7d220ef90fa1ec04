import errno
import os
import stat
import sys

import pytest

from slaptable.store.safe_files import set_aside, write_atomically
from tests.support.saving import failing_disk, snapshot

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path):
    write_atomically(tmp_path / "new" / "file", b"old")
    with failing_disk(errno.ENOSPC), pytest.raises(OSError, match="Disk trouble"):
        write_atomically(tmp_path / "new" / "file", b"new")
    assert snapshot(tmp_path) == {"new/file": b"old"}


@posix
def test_the_data_is_synced_before_it_takes_the_name_and_the_folder_after(tmp_path, monkeypatch):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    synced = []

    def fsync(descriptor):
        found = os.fstat(descriptor)
        what = "folder" if stat.S_ISDIR(found.st_mode) else found.st_size
        synced.append((what, path.read_bytes()))

    monkeypatch.setattr(os, "fsync", fsync)
    write_atomically(path, b"newer")
    assert synced == [(5, b"old"), ("folder", b"newer")]


@posix
def test_a_link_stays_a_link_and_the_file_keeps_its_mode(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", b"new")
    assert snapshot(tmp_path) == {"real": b"new", "link": "real"}
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o600


@posix
def test_a_device_or_pipe_behind_a_link_is_never_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    with pytest.raises(OSError, match="not an ordinary file"):
        write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "pipe").is_fifo()


def test_a_second_damaged_file_does_not_replace_the_first(tmp_path):
    for text in (b"first", b"second"):
        (tmp_path / "file").write_bytes(text)
        set_aside(tmp_path / "file")
    assert snapshot(tmp_path) == {"file.damaged": b"first", "file.damaged-2": b"second"}
