"""The standings. They go by how well people did, not by how often they played."""

from typing import NamedTuple

from slaptable.session.night.night import Guest, Night


class Standing(NamedTuple):
    key: str
    here: bool
    games: int
    wins: int
    score: int | None  # out of 100; none before a first game


def standings(night: Night) -> list[Standing]:
    """The best first. Those who left without playing are left out."""
    rows = (_standing(night, guest) for guest in night.guests)
    shown = (row for row in rows if row.games or row.here)
    return sorted(
        shown,
        key=lambda row: (row.key != night.champion, not row.games, -(row.score or 0), -row.wins),
    )


def _standing(night: Night, guest: Guest) -> Standing:
    finishes = [finish for game in night.games for finish in game if finish.key == guest.key]
    # One middling game is added to everybody's, so that a single lucky game tops no steady record.
    mean = (sum(finish.beaten for finish in finishes) + 0.5) / (len(finishes) + 1)
    wins = sum(finish.won for finish in finishes)
    return Standing(
        guest.key, guest.here, len(finishes), wins, round(100 * mean) if finishes else None
    )
