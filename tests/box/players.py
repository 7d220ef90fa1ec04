"""Red and Green at the virtual box. They go by its lamps, and by the cards in its game file."""

import time

from slaptable.table.files.game_file import read_game
from slaptable.table.files.replay import replay
from tests.box.machine import bouncing, until
from tests.box.owner import HOME, pin

SEATS = ("red", "green")
RED_IS_AHEAD_US = 15_000
BETWEEN_CARDS_S = 10
SLAPS_AT_A_GO, SLAPS_APART_US = 7, 700_000  # a sooner slap would count as the same one


class Players:
    def __init__(self, owner):
        self.owner, self.box = owner, owner.box
        self.presses = self.races = 0

    def saved_game(self):
        """The newest."""
        copy = self.box.folder / "game.jsonl"
        text = self.box.root(f'cat "$(ls -t {HOME}/games/*.jsonl | head -n 1)"')
        copy.write_text(text[: text.rindex("\n") + 1])
        return read_game(copy)

    def sit_down(self, presses_to_join=2):
        """From the first menu. Green takes the computer's place."""
        self.owner.press(*["green slap"] * presses_to_join, gap_s=2)
        time.sleep(3)  # in case anybody else wants to join
        self.owner.sees_lamps("red slap", "green slap")
        self.start(lambda: self.owner.press("red slap"))

    def start(self, choose):
        before = self.box.root(f"ls {HOME}/games", check=False)
        choose()
        until(lambda: self.box.root(f"ls {HOME}/games", check=False) != before, "a new game file")

    def play_until(self, done):
        while (referee := self._look()).winner is None and not done():
            self._take_a_turn(referee)

    def play_wildly(self):
        """Green slaps at everything, until put out. Cards still come, or the table would pause."""
        card_is_due_s = 0
        while (referee := self._look()).winner is None:
            game = referee.game
            if game.pile and not game.pattern_holds_play() and time.monotonic() < card_is_due_s:
                slaps = range(min(max(len(game.stacks[1]), 1), SLAPS_AT_A_GO))
                self._press(*(bouncing(pin("green slap"), n * SLAPS_APART_US) for n in slaps))
                time.sleep(SLAPS_APART_US / 1e6)
            else:
                self._take_a_turn(referee)
                card_is_due_s = time.monotonic() + BETWEEN_CARDS_S

    def _take_a_turn(self, referee):
        game = referee.game
        if game.pattern_holds_play():
            time.sleep(0.2)
            self._press(bouncing(pin("red slap")), bouncing(pin("green slap"), RED_IS_AHEAD_US))
            self.races += 1
        else:
            if not game.pile:
                time.sleep(1.5)  # the replay has let the timers run out; the table has yet to
            button = f"{SEATS[game.turn]} flip"
            self.owner.sees_lamps(button)
            self._press(bouncing(pin(button)))

    def _press(self, *presses):
        self.box.drive([edge for press in presses for edge in press])
        self.presses += len(presses)

    def _look(self):
        """The referee as the file has it, once all that was pressed is there and shown."""

        def caught_up():
            saved = self.saved_game()
            referee = replay(saved).referee
            pressed = sum(entry.action != "shown" for entry in saved.inputs)
            return pressed >= self.presses and not referee.in_flight and referee

        return until(caught_up, "the game file to have every press", every_s=0.1)
