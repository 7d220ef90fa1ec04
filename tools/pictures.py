"""Makes the pictures in docs/pictures by playing a game: `python -m tools.pictures`."""

from collections import deque
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from slaptable.session.settings import Layout
from slaptable.session.start_options import StartOptions
from tests.support.drain import drain
from tests.support.party import Party, unrendered

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
_SIZE, _MOVING_SIZE = (1024, 576), (854, 480)
_PEOPLE = {"red": 395.0, "blue": 412.7}
_FRAME_US = 40_000


class Camera(Party):
    """Keeps the screen as it is every 25th of a second."""

    def __init__(self, folder: Path) -> None:
        self._frame = 0
        self.film: deque[Image.Image] = deque(maxlen=150)
        super().__init__(folder, StartOptions(seed=3), size=_MOVING_SIZE)

    def turn(self) -> None:
        super().turn()
        if self.now_us // _FRAME_US != self._frame:
            self._frame = self.now_us // _FRAME_US
            canvas = self.window.canvas
            self.film.append(
                Image.frombytes("RGB", canvas.size, pygame.image.tobytes(canvas, "RGB"))
            )


def seat_four(party: Party) -> None:
    party.join("blue").choose("Yellow", "Yellow", "Yellow")


def film_a_race(party: Camera, path: Path) -> None:
    """The first that two people lead, on a pile of some size."""
    seat_four(party)
    races = party.choose("Play").game.scorecard.races
    party.play(_PEOPLE, lambda: races and len(races[-1].pile) > 5 and races[-1].slaps[0].seat == 0)
    party.wait(1400)
    sample = Image.new("RGB", (_MOVING_SIZE[0], 3 * _MOVING_SIZE[1]))
    for row, number in enumerate((-45, -33, -1)):
        sample.paste(party.film[number], (0, row * _MOVING_SIZE[1]))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in party.film
    )
    times_ms = [_FRAME_US // 1000] * len(rest) + [2000]
    first.save(path, save_all=True, append_images=rest, duration=times_ms, loop=0)


def take_pictures(party: Party, folder: Path) -> None:
    rng = Random(1)
    with unrendered():
        party.choose("Play")
        for game in range(12):
            party.play_unevenly(rng, red=640 - 14 * game + rng.uniform(-25, 25))
            drain(party.store)
            party.choose(next(iter(party.rows)) if game < 11 else "Menu")
    party.choose("Lessons", "Progress", "Fox").wait(4100).screenshot(folder / "progress.png")
    party.choose("Back", "Back", "Back").select("Green").wait(9000).screenshot(folder / "menu.png")

    seat_four(party)
    party.choose("More", "Time limit", "Back", "Play").play_unevenly(rng, **_PEOPLE)
    party.wait(2100).screenshot(folder / "scorecard.png")
    party.settings.layout = Layout.FLAT
    party.choose("Rematch").play(_PEOPLE, lambda: _shows_a_full_pile(party))
    party.screenshot(folder / "flat.png")


def _shows_a_full_pile(party: Party) -> bool:
    referee = party.game.referee
    return len(referee.game.pile) > 5 and bool(referee.game.chances) and not referee.in_flight


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as home,
        Party(Path(home), StartOptions(seed=3), size=_SIZE, ahead=True) as party,
    ):
        take_pictures(party, FOLDER)
    with TemporaryDirectory() as home, Camera(Path(home)) as camera:
        film_a_race(camera, FOLDER / "race.gif")


if __name__ == "__main__":
    main()
