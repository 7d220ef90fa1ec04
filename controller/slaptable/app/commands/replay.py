"""`slaptable replay`"""

from pathlib import Path

import click

from slaptable.errors import SlaptableError


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--last", is_flag=True, help="The newest finished game, in place of FILE.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option("--watch", is_flag=True, help="Play the game on screen.")
def replay(file: Path | None, last: bool, as_json: bool, watch: bool) -> None:
    """Judge a game file again: its verdicts and scorecard."""
    import json

    from slaptable.app.commands.replay_report import as_data, as_text
    from slaptable.table.files.game_file import read_game
    from slaptable.table.files.replay import replay as judge

    if as_json and watch:
        raise click.UsageError("--json and --watch do not go together; choose one")
    if last == (file is not None):
        raise click.UsageError("give either a FILE or --last; `slaptable games` lists the files")
    file = file or _last_finished()
    saved = read_game(file)
    if saved.foreign_lines:  # added by another program, or a misspelt input
        first, count = saved.foreign_lines[0], len(saved.foreign_lines)
        _note(file, first, f"not a flip, shown or slap, so it is left out ({count} such in all)")
    if saved.torn_line:
        _note(file, saved.torn_line, "the last line was cut short, and is left out")
    if watch:
        from slaptable.app import launch

        launch.watch(saved)
    elif as_json:
        click.echo(json.dumps(as_data(judge(saved))))
    else:
        click.echo("\n".join(as_text(saved)))


def _last_finished() -> Path:
    from slaptable.store.games.folder import GameFolder
    from slaptable.store.history.listing import games_in_files
    from slaptable.store.paths import folders

    folder = folders().data
    for game in games_in_files(folder, lambda why: click.echo(f"slaptable: {why}", err=True)):
        if game.winner is not None:
            return GameFolder(folder).path(game.name)
    raise SlaptableError(f"There is no finished game in {GameFolder(folder).folder}.")


def _note(file: Path, line: int, words: str) -> None:
    click.echo(f"slaptable: {file}, line {line}: {words}", err=True)
