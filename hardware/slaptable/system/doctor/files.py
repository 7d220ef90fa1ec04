"""Checks on the data folder. They only read, so the table may be running."""

import os
import shutil
import stat
import sys
from pathlib import Path
from typing import Any

from slaptable.store import paths
from slaptable.store.documents.document_file import DocumentKind
from slaptable.store.documents.documents import CONTROLLERS, NIGHT, PEOPLE
from slaptable.store.documents.settings import SETTINGS
from slaptable.store.games.folder import GAMES, MARKS
from slaptable.store.records import database
from slaptable.system.doctor.finding import Finding, Grade

FULL_MB, LOW_MB = 5, 100
_MAKE_ROOM = "Delete old games from {}, or on a Pi run `sudo apt clean`."


def free_disk(data: Path) -> Finding:
    free_mb = shutil.disk_usage(_nearest_existing(data)).free // 10**6
    if free_mb < LOW_MB:
        grade = Grade.FAIL if free_mb < FULL_MB else Grade.WARN
        return Finding(grade, f"Only {free_mb} MB is free.", _MAKE_ROOM.format(data / GAMES))
    return Finding(Grade.OK, f"{free_mb:,} MB")


def saved_files(data: Path) -> Finding:
    if trouble := _write_trouble(data):
        return trouble
    for kind in (SETTINGS, PEOPLE, NIGHT, CONTROLLERS):
        if trouble := _document_trouble(data, kind):
            return trouble
    (players, _), warning = database.read_totals(data)
    if warning:
        return Finding(Grade.WARN, warning, "Start the table to put that right.")
    if aside := [*data.glob("*.damaged*"), *data.glob(f"{GAMES}/*.damaged*")]:
        return Finding(
            Grade.WARN,
            f"Damaged files were set aside ({len(aside)}), such as {aside[0]}.",
            "Delete them if you do not want them. If more appear, replace the card or disk.",
        )
    return Finding(Grade.OK, f"readable and writable; players in the records: {len(players)}")


def _document_trouble(data: Path, kind: DocumentKind[Any]) -> Finding | None:
    path = data / kind.file_name
    try:
        _, bad = kind.read(data)
    except ValueError as damage:
        return Finding(
            Grade.WARN,
            f"{path} is damaged: {damage}.",
            "Fix it, or the table will set it aside and use the last that it saved.",
        )
    if bad:
        return Finding(
            Grade.WARN,
            f"{path} has {kind.what} that cannot be used: {', '.join(bad)}.",
            "Fix them, or the table will use the defaults for those, and keep the rest.",
        )
    return None


def _write_trouble(data: Path) -> Finding | None:
    folder = _nearest_existing(data)
    if not folder.is_dir():
        return Finding(Grade.FAIL, f"{folder} is a file, not a folder.", "Move it out of the way.")
    if sys.platform != "win32" and os.statvfs(folder).f_flag & os.ST_RDONLY:
        return Finding(
            Grade.FAIL,
            f"{folder} is on a read-only disk, so nothing is saved.",
            "Reboot. If it stays read-only, the card is probably worn out: replace it.",
        )
    shared = data == paths.SERVICE_HOME
    locations = (data / GAMES, data / MARKS, data / database.FILE_NAME)
    for path in (folder, *filter(Path.exists, locations)):
        if not os.access(path, os.W_OK) or (shared and not _group_may_write(path, data)):
            return Finding(
                Grade.FAIL,
                f"{path} cannot be written{' by both you and the service' if shared else ''}.",
                "Run `sudo slaptable install`, then log in again."
                if shared
                else "Make it yours again, or set SLAPTABLE_HOME to another folder.",
            )
    return None


def _group_may_write(path: Path, folder: Path) -> bool:
    found = path.stat()
    return found.st_gid == folder.stat().st_gid and bool(found.st_mode & stat.S_IWGRP)


def _nearest_existing(path: Path) -> Path:
    path = path.absolute()
    return next(location for location in (path, *path.parents) if location.exists())
