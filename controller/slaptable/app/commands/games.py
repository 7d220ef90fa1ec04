"""`slaptable games`: past games, newest first."""

import json

import click

from slaptable.app.commands.columns import clock, columns, printable
from slaptable.session.progress.past_games import PastGame
from slaptable.store.documents.documents import PEOPLE
from slaptable.store.games.folder import GameFolder
from slaptable.store.history.listing import every_game
from slaptable.store.paths import folders
from slaptable.table.deal import HUMAN, Seat

_HEADINGS = ("Played", "Players", "Result", "File", "Length")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with times in µs.")
def games(as_json: bool) -> None:
    """List past games, newest first."""
    folder = folders().data
    people, files = PEOPLE.peek(folder), GameFolder(folder)
    found = list(every_game(folder, lambda why: click.echo(f"slaptable: {why}", err=True)))
    now = {seat: people.as_now(seat) for seat in {seat for game in found for seat in game.seats}}
    listed = [(game, [now[seat] for seat in game.seats]) for game in found]
    if as_json:
        entries = [{"file": str(files.path(g.name)), **_as_data(g, seats)} for g, seats in listed]
        click.echo(json.dumps({"version": 1, "games": entries}))
    elif listed:
        rows = [_HEADINGS, *(_as_row(game, seats) for game, seats in listed)]
        click.echo("\n".join([*columns(rows, left=4), "", f"The files are in {files.folder}"]))
    else:
        click.echo(f"No games yet: they are kept in {files.folder}")


def _as_data(game: PastGame, seats: list[Seat]) -> dict[str, object]:
    return {
        "played": game.played.partition(".")[0],
        "players": [seat.label for seat in seats],
        "seats": [seat.player for seat in seats],
        "cards": game.counts,
        "ending": game.ending,
        "winner": game.winner,
        "length_us": game.length_us,
        "closest_us": game.closest and game.closest.margin_us,
    }


def _as_row(game: PastGame, seats: list[Seat]) -> tuple[str, ...]:
    names = [printable(s.label) + ("" if s.player == HUMAN else f" ({s.player})") for s in seats]
    result = game.ending if game.winner is None else f"{printable(seats[game.winner].label)} won"
    played = game.played[:16].replace("T", " ")
    return played, ", ".join(names), result, f"{game.name}.jsonl", clock(game.length_us)[:-4]
