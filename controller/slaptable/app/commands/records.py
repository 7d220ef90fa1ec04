"""`slaptable records`: each player's games, wins and slaps."""

import json

import click

_HEADINGS = ("Player", "Games", "Wins", "Fastest", "Mean")
_JSON_KEYS = ("name", "games", "wins", "slaps", "fastest_us", "mean_us")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with times in µs.")
def records(as_json: bool) -> None:
    """List each player's games, wins, and fastest and mean slap."""
    from slaptable.app.commands.columns import columns, printable
    from slaptable.store.documents.documents import PEOPLE
    from slaptable.store.paths import folders
    from slaptable.store.records.database import read_totals

    totals, warning = read_totals(folders().data)
    players = PEOPLE.peek(folders().data).name_records(totals.players)
    if warning:
        click.echo(f"slaptable: {warning} Start the table to put that right.", err=True)
    if as_json:
        listed = [{key: getattr(player, key) for key in _JSON_KEYS} for player in players]
        click.echo(json.dumps({"version": 1, "players": listed}))
    elif not players:
        click.echo("No records yet: they start with the first game that a person finishes.")
    else:
        rows = [
            (printable(p.name), p.games, p.wins, _ms(p.fastest_us), _ms(p.mean_us)) for p in players
        ]
        click.echo("\n".join(columns([_HEADINGS, *rows])))


def _ms(us: int | None) -> str:
    return "-" if us is None else f"{us / 1000:.1f} ms"
