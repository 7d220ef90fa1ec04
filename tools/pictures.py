"""Makes the pictures in docs/pictures by playing a game: `python -m tools.pictures`."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from slaptable.session.settings import Layout
from slaptable.session.start_options import StartOptions
from tests.support.party import Party

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
_SIZE = (1024, 576)
_PEOPLE = {"red": 395.0, "blue": 412.7}


def take_pictures(party: Party, folder: Path) -> None:
    party.step_us = 1000
    party.join("blue").choose("Green", "Yellow", "Yellow", "Yellow", "Rules")
    party.choose("More", "Time limit", "Back")
    party.select("Play").until(lambda: party.rows["Play"] != "…").wait(4100)
    party.screenshot(folder / "menu.png")

    game = party.choose("Play").game
    party.play(_PEOPLE, lambda: _shows_a_full_pile(party))
    party.screenshot(folder / "table.png")
    races = game.scorecard.races
    seen = len(races)
    party.play(_PEOPLE, lambda: len(races) > seen and races[-1].slaps[0].seat == 0)
    party.wait(900).screenshot(folder / "photo-finish.png")
    party.step_us = 10_000
    party.play_unevenly(Random(1), **_PEOPLE)
    party.wait(2100).screenshot(folder / "scorecard.png")

    party.settings.layout = Layout.FLAT
    party.choose("Rematch").play(_PEOPLE, lambda: _shows_a_full_pile(party))
    party.screenshot(folder / "flat.png")


def _shows_a_full_pile(party: Party) -> bool:
    referee = party.game.referee
    return len(referee.game.pile) > 5 and bool(referee.game.chances) and not referee.in_flight


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as home, Party(Path(home), StartOptions(seed=3), size=_SIZE) as party:
        take_pictures(party, FOLDER)


if __name__ == "__main__":
    main()
