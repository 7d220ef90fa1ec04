"""`slaptable replay`"""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option("--watch", is_flag=True, help="Play the game on screen.")
def replay(file: Path, as_json: bool, watch: bool) -> None:
    """Judge a game file again: its verdicts and scorecard."""
    import json

    from slaptable.app.commands.replay_report import as_data, as_text
    from slaptable.table.files.game_file import read_game
    from slaptable.table.files.replay import replay as judge

    if as_json and watch:
        raise click.UsageError("--json and --watch do not go together; choose one")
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


def _note(file: Path, line: int, words: str) -> None:
    click.echo(f"slaptable: {file}, line {line}: {words}", err=True)
