"""Two people at the real program, on the rig's kernel. They see only its lamps and its game file.

Red wins two races by 150 microseconds on the worse switch, the second while the program is frozen.
Then Blue slaps wildly until put out. Prints the game file.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from slaptable.errors import SlaptableError
from slaptable.table.files.game_file import read_game
from slaptable.table.match import Match
from slaptable.wiring.model import PI_WIRING, Button, Control
from tests.rig.bench import KernelBench, inject, level_of
from tests.rig.checks import SLAPTABLE
from tests.support.board_contract import BLUE, RED, tap

RACES = 2


@contextmanager
def running(*options):
    """The program, in a new home. It must end cleanly when asked to."""
    folder = tempfile.mkdtemp()
    os.environ.update(SLAPTABLE_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none")
    program = subprocess.Popen([SLAPTABLE, *options], stdout=sys.stderr)
    yield program, Path(folder)
    program.terminate()
    assert program.wait() == 0


class Onlooker:
    def __init__(self, program, home):
        self.program, self.home = program, home

    def until(self, condition):
        while not (answer := condition()):
            assert self.program.poll() is None, "the program left"
            time.sleep(0.02)
        return answer

    def game_file(self):
        return next(self.home.glob("games/*.jsonl"), None)

    def saved_game(self):
        try:
            return read_game(self.game_file() or self.home)
        except SlaptableError:
            return None


class Players(Onlooker):
    inputs = 0

    def lit(self, control):
        return level_of(PI_WIRING.lamps[control])

    def look(self):
        """The referee as the file has it, once all that was pressed is there and shown."""
        if not (saved := self.saved_game()):
            return None
        match = Match(saved.deal)
        match.restore(saved.inputs)
        if match.referee.race:
            match.referee.fire_timer()
        pressed = sum(entry.action != "shown" for entry in saved.inputs)
        return match.referee if pressed == self.inputs and not match.referee.in_flight else None

    def flip(self, seat):
        control = Control(seat, Button.FLIP)
        self.until(lambda: self.lit(control))
        assert not self.lit(Control(1 - seat, Button.FLIP))
        inject(tap(KernelBench, control, bounce=(0, 50, 900)))
        self.inputs += 1

    def race(self, frozen):
        time.sleep(0.2)
        if frozen:
            self.program.send_signal(signal.SIGSTOP)
        inject(
            tap(KernelBench, RED, bounce=(0, 20, 1_500, 2_000, 4_000)) + tap(KernelBench, BLUE, 150)
        )
        if frozen:
            time.sleep(1)
            self.program.send_signal(signal.SIGCONT)
        self.inputs += 2
        self.until(lambda: self.lit(RED))
        assert not self.lit(BLUE)

    def play(self):
        races = 0
        while (referee := self.until(self.look)).winner is None:
            game = referee.game
            if game.pattern_holds_play():
                races += 1
                self.race(frozen=races == RACES)
            elif races >= RACES and game.pile and game.owed_to != 1:
                time.sleep(0.47)  # a sooner slap would count as the same one
                inject(tap(KernelBench, BLUE))
                self.inputs += 1
            else:
                self.flip(game.owed_to if game.turn is None else game.turn)


if __name__ == "__main__":
    with running("--board", "gpiod", "--seats", "human,human", "--seed", "1") as (table, home):
        players = Players(table, home)
        players.play()
    print(players.game_file().read_text())
