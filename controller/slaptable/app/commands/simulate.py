"""`slaptable simulate`"""

import json
import random
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

import click

from slaptable.app.commands.arguments import rules_option, seats_option
from slaptable.table.deal import Seat, Speed

if TYPE_CHECKING:
    from slaptable.table.setup import Setup
    from slaptable.table.sim.simulate import Summary

MAX_GAMES = 10_000_000


@click.command()
@seats_option(people=False, default="standard,standard")
@rules_option()
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    default=1000,
    show_default=True,
    help="How many games to play.",
)
@click.option("--seed", type=int, help="The same seed gives the same figures.  [default: any]")
@click.option(
    "--speed",
    type=click.Choice([speed.value for speed in Speed], case_sensitive=False),
    help="The pace of flips.  [default: the preset's]",
)
@click.option(
    "--even/--no-even",
    default=None,
    help="Whether handicaps even the seats up.  [default: only for family]",
)
@click.option(
    "--cores",
    "--jobs",
    type=click.IntRange(1, 256),
    help="How many cores to use.  [default: all]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def simulate(
    seats: tuple[Seat, ...],
    preset: str,
    games: int,
    seed: int | None,
    speed: str | None,
    even: bool | None,
    cores: int | None,
    as_json: bool,
) -> None:
    """Play whole games between computers, with no screen."""
    from slaptable.table.players.handicaps import even_up
    from slaptable.table.setup import set_up
    from slaptable.table.sim.simulate import Summary, available_cores, play_games

    setup = set_up(preset, seats)
    if speed:
        setup = setup._replace(speed=Speed(speed))
    if even is not None:
        setup = setup._replace(seats=even_up(seats) if even else seats)
    if seed is None:
        seed = random.randrange(1_000_000)

    summary = Summary.of(setup)
    with (
        closing(play_games(setup, games, seed, cores or available_cores())) as outcomes,
        click.progressbar(
            outcomes, games, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as progress,
    ):
        for outcome in progress:
            summary.add(outcome)
    if as_json:
        click.echo(json.dumps(_as_data(summary, setup) | {"rules": preset, "seed": seed}))
    else:
        click.echo(f"{preset.capitalize()} rules, {setup.speed} speed, seed {seed}\n")
        click.echo("\n".join(_as_text(summary, setup)))


def _as_data(summary: "Summary", setup: "Setup") -> dict[str, object]:
    return {
        "games": summary.games,
        "unfinished": summary.unfinished,
        "wins": summary.wins,
        "slaps_won": summary.slaps_won,
        "mean_flips": summary.mean_flips,
        "mean_minutes": summary.mean_minutes,
        "flips_per_pattern": summary.flips_per_pattern,
        "seats": [seat.player for seat in setup.seats],
        "handicaps_ms": [seat.handicap_ms for seat in setup.seats],
        "speed": setup.speed.value,
    }


def _as_text(summary: "Summary", setup: "Setup") -> Iterator[str]:
    from slaptable.app.commands.columns import columns
    from slaptable.table.match import ENDLESS_HOURS

    races = sum(summary.slaps_won) or 1
    rows = [("Seat", "Player", "Handicap", "Games won", "", "Races won", "")]
    for seat, wins, slaps in zip(setup.seats, summary.wins, summary.slaps_won, strict=True):
        won = (f"{wins:,}", f"{wins / summary.games:.1%}", f"{slaps:,}", f"{slaps / races:.1%}")
        rows.append((seat.label, seat.player, f"{seat.handicap_ms} ms", *won))
    yield from columns(rows, left=2)
    yield ""
    yield f"Games: {summary.games:,}"
    if summary.unfinished:
        yield f"Stopped with no winner after {ENDLESS_HOURS} hours of play: {summary.unfinished:,}"
    if summary.mean_flips and summary.mean_minutes:
        length = f"{summary.mean_flips:,.0f} flips, {summary.mean_minutes:,.1f} minutes"
        yield f"Mean length of a finished game: {length}"
    if summary.flips_per_pattern:
        yield f"Flips per pattern: {summary.flips_per_pattern:.1f}"
