"""What holds in any game, however and whenever play is stopped.

Each seed is one game through the whole program. `STOP_SEEDS=500 pytest` plays more of them.
"""

import json
import os
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner

from slaptable.app.commands.replay import replay as replay_command
from slaptable.rules.cards import DECK, parse_cards
from slaptable.rules.house_rules import Rules
from slaptable.session.attribution import Attribution
from slaptable.table.deal import HUMAN, Deal, Seat, Speed
from slaptable.table.events import NEVER, Flipped, Judged, Verdict
from slaptable.table.files.game_file import read_game
from slaptable.table.files.replay import replay
from slaptable.table.scorecard import RACED
from slaptable.wiring.model import PI_WIRING
from tests.support.evening import MISHAPS, Evening
from tests.support.party import SLAP_ONLY, unrendered

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("STOP_SEEDS", 30)))
EVERY_SEED = pytest.mark.parametrize("seed", SEEDS)


class Gamble:
    """Red slaps Blue's card without looking at it, and stops play in any way around that moment."""

    def __init__(self, seed):
        rng = Random(seed)
        self._seed = seed
        self._blue = Seat(1, rng.choice([HUMAN, "expert", "beginner"]))
        self._red = Seat(0, handicap_ms=rng.choice([0, 0, 100, 1500]))
        self._rules = Rules(time_limit_s=rng.choice([0, 600]), sit_out=rng.random() < 0.3)
        self._answering_a_jack = rng.random() < 0.3
        moments_ms = (rng.randrange(rng.choice([180, 400, 3500])) for _ in range(rng.randint(1, 3)))
        self._mishaps = sorted((ms, rng.choice(MISHAPS)) for ms in moments_ms)
        self._after_the_count = rng.random() < 0.3  # or else after the card lands
        self._delay_ms = rng.choice([130, 130, 200, rng.randrange(3500)])

    def verdict(self, *, pattern, stops):
        """On Red's slap, or None if the table did not take it."""
        red = "2C JC 4C 6C" if self._answering_a_jack else "2C 7C 4C 6C"
        blue = "9H 9S 3H 5H" if pattern else "9H TS 3H 5H"
        deal = Deal(self._rules, (self._red, self._blue), (parse_cards(red), parse_cards(blue)))
        with TemporaryDirectory() as folder, Evening(Path(folder), deal, Random(self._seed)) as it:
            while it.game.referee.flips < 4:
                if it.playing and not it.game.referee.in_flight:
                    it.push(turn := it.game.referee.game.turn, "flip")
                    it.party.wait(20)
                    it.push(turn, "flip", down=False)
                it.tick()
            informed = self._play(it, list(self._mishaps) if stops else [])
            slaps = [slap.verdict for slap in replay(it.saved).slaps if slap.seat == 0]
        return slaps[0] if slaps and not informed else None

    def _play(self, it, mishaps):
        flipped_ms, slap_ms, has_stopped = it.ms, None, False
        after_the_count = self._after_the_count and bool(mishaps)
        while slap_ms is None or it.ms < slap_ms:
            if not it.party.at_table:
                has_stopped = True
                it.go_on(hand_over=1 if self._seed % 4 == 0 else None)
            elif mishaps and it.ms >= flipped_ms + mishaps[0][0]:
                getattr(it, mishaps.pop(0)[1])()
            it.tick()
            ready = it.playing and has_stopped if after_the_count else not it.game.visible.face_down
            if slap_ms is None and (ready or it.ms > flipped_ms + 15_000):
                slap_ms = it.ms + self._delay_ms
        # Once an owed pile has been taken there is nothing to burn on, stop or no stop.
        informed = it.game.visible.hint and self._answering_a_jack
        it.party.press("red slap").wait(1600)
        return informed


@EVERY_SEED
def test_a_blind_slap_that_could_have_won_is_penalised_as_it_would_be_with_no_stop(seed):
    gamble, penalties = Gamble(seed), (Verdict.EARLY, Verdict.FALSE)
    with unrendered():
        if gamble.verdict(pattern=False, stops=False) in penalties:
            penalised = gamble.verdict(pattern=False, stops=True) in penalties
            assert penalised or gamble.verdict(pattern=True, stops=True) is not Verdict.WON


def any_deal(rng):
    ranks = [*rng.sample("23456789T", rng.choice([3, 4])), rng.choice("JQKA")]
    deck = rng.sample([card for card in DECK if str(card)[0] in ranks], 16)
    places = sorted(rng.sample(range(4), rng.randint(2, 4)))
    others = rng.choices([HUMAN, "easy", "rival", "200-2900"], [4, 1, 1, 4], k=len(places) - 1)
    players = [HUMAN, *others]
    seats = tuple(
        Seat(place, player, handicap_ms=rng.choice([0, 0, 400, 1500]))
        for place, player in zip(places, players, strict=True)
    )
    rules = Rules(
        burn=rng.randint(1, 3),
        sit_out=rng.random() < 0.2,
        put_out=rng.random() < 0.5,
        time_limit_s=rng.choice([0, 0, 30]),
        dead_heat_us=rng.choice([0, 100, 20_000]),
    )
    stacks = tuple(tuple(deck[seat :: len(seats)]) for seat in range(len(seats)))
    return Deal(rules, seats, stacks, speed=rng.choice(list(Speed)))


def raced_slaps(saved):
    """The seat, the card's number and the reaction, for each slap on a pattern."""
    cards = 0
    for event in replay(saved).events:
        cards += isinstance(event, Flipped)
        if isinstance(event, Judged) and event.verdict in RACED:
            yield event.seat, cards, event.reaction_us


def verdicts_of(scorecard):
    """Each with the stamp at which it was given."""
    piles = {(held.at_us, held.counts) for held in scorecard.holdings[1:]}
    slaps = ((race, slap) for race in scorecard.races for slap in race.slaps)
    return piles | {(max(race.at_us, slap.at_us), slap) for race, slap in slaps}


class Onlooker:
    """Watches a whole game with a stopwatch of its own, while it plays and interrupts it."""

    def __init__(self, seed):
        self._rng = rng = Random(seed)
        self.deal = any_deal(rng)
        self.mishaps = Counter()
        self.given = set()  # the verdicts that had reached the disk at each kill
        self.timed = set()  # people's slaps, on cards that no stop had touched
        self.unsettled = 0  # pauses
        self.people = {seat for seat, s in enumerate(self.deal.seats) if s.player == HUMAN}
        self.last_people = set(self.people)
        self._shown_us = {}  # by the card's number, on the wall's clock
        self._stopped_on = set()
        self._lines_on_disk = 1  # from before this run of the program, so no power cut takes them
        self._let_go_ms, self._free_ms = {}, defaultdict(int)
        wiring = SLAP_ONLY if rng.random() < 0.2 else PI_WIRING
        with (
            unrendered(),
            TemporaryDirectory() as folder,
            Evening(Path(folder), self.deal, rng, wiring, self._look) as self._it,
        ):
            it = self._it
            self._play(until_ms=rng.choice([20_000, 120_000]))
            self.saved, self.referee, self.scorecard = it.saved, it.game.referee, it.game.scorecard
            self.saw_the_end = "Rematch" in it.party.rows
            self.records = {player.name: player for player in it.party.store.hall_of_fame}
            printed = CliRunner().invoke(replay_command, [str(it.path), "--json"])
            self.replayed = json.loads(printed.output)
        del self._it  # or every game's pictures are kept

    def _play(self, until_ms):
        it, rng = self._it, self._rng
        while not it.over:
            if it.party.at_table:
                self._press_buttons()
                self._perhaps_interrupt()
                it.tick()
                continue
            self._let_go(by_ms=float("inf"))
            ways_out = {"End the game", "Give it up", "Skip to the result"} & it.party.rows.keys()
            enough = it.ms > until_ms or it.game.referee.due_us != NEVER  # a pile is falling due
            if rng.random() < 0.1:
                self._interrupt("kill")
            elif enough and ways_out and not it.party.inputs.outage:
                it.choose(rng.choice(sorted(ways_out)))
                if "Skip to the result" in ways_out:
                    self.last_people = set(it.game.humans)
            else:
                it.go_on(rng.choice([None, None, rng.randrange(len(self.deal.seats))]))

    def _press_buttons(self):
        it, rng = self._it, self._rng
        cards, flips = it.game.referee.game, it.game.referee.flips
        self._let_go(it.ms)
        for seat in it.game.humans:
            impatient = cards.chances and it.game.now_us - it.game.referee.shown_us > 2_000_000
            keen = cards.patterns or impatient or it.game.now_us <= it.game.referee.rest_until_us
            if rng.random() < (0.015 if keen else 0.0007) and self._press(seat, "slap"):
                if flips in self._shown_us and flips not in self._stopped_on:
                    self.timed.add((seat, flips, it.party.now_us - self._shown_us[flips]))
            elif rng.random() < 0.04:
                self._press(seat, "flip")

    def _press(self, *button):
        it = self._it
        if it.ms < self._free_ms[button]:
            return False
        self._let_go_ms[button] = it.ms + (3500 if self._rng.random() < 0.01 else 60)
        self._free_ms[button] = self._let_go_ms[button] + 200
        it.push(*button)
        return True

    def _let_go(self, by_ms):
        for button in [button for button, ms in self._let_go_ms.items() if ms <= by_ms]:
            del self._let_go_ms[button]
            self._it.push(*button, down=False)

    def _perhaps_interrupt(self):
        """At any moment, but most often when something hangs in the balance."""
        game, referee, rng = self._it.game, self._it.game.referee, self._rng
        if 0 < game.now_us - game.scorecard.holdings[-1].at_us <= 20_000 and not game.paused:
            if rng.random() < 0.25:
                self._interrupt("kill")
            return
        tense = referee.race or referee.game.patterns or referee.game.challenger is not None
        if rng.random() < (0.005 if tense or referee.in_flight else 0.001):
            self._interrupt(rng.choice(MISHAPS))

    def _interrupt(self, mishap):
        self.mishaps[mishap] += 1
        it = self._it
        taken_up = it.party.at_table or "Resume it" not in it.party.rows  # since the last kill
        if mishap == "kill" and taken_up:
            it.kill(self._lose_the_last_moment)
        else:
            getattr(it, mishap)()

    def _lose_the_last_moment(self):
        """As a power cut may, for lines of the last quarter of a second."""
        it = self._it
        lines, kept_us = it.path.read_bytes().splitlines(keepends=True), it.game.now_us + 1
        while not it.game.paused and len(lines) > self._lines_on_disk and self._rng.random() < 0.4:
            last = json.loads(lines[-1])
            if last["at_us"] < it.game.now_us - 250_000 or last["input"] in ("handover", "stopped"):
                break
            lines.pop()
            kept_us = json.loads(lines[-1]).get("at_us", 0)
        it.path.write_bytes(b"".join(lines))
        self._lines_on_disk = len(lines)
        self.given |= {given for given in verdicts_of(it.game.scorecard) if given[0] < kept_us}
        saved = read_game(it.path)
        self.timed &= set(raced_slaps(saved))
        flips = replay(saved).referee.flips
        self._shown_us = {card: us for card, us in self._shown_us.items() if card <= flips}
        self._stopped_on = {card for card in self._stopped_on if card < flips} | {flips}

    def _look(self):
        it = self._it
        game, referee = it.game, it.game.referee
        if it.playing:
            self.last_people = set(game.humans)
            self.people |= self.last_people
            if not game.visible.face_down:
                self._shown_us.setdefault(referee.flips, it.party.now_us)
        elif game.paused:
            self._stopped_on.add(referee.flips)
            fresh = referee.game.pile and game.now_us - referee.shown_us < 3_000_000
            self.unsettled += bool(referee.race or (fresh and not game.visible.face_down))


watched = cache(Onlooker)


def person_at(game, seat):
    holders = (seats[seat] for _, seats in game.saved.seatings)
    (name,) = {holder.label for holder in holders if holder.player == HUMAN}
    return name


@EVERY_SEED
def test_no_pause_finds_a_race_open_or_a_card_fresh(seed):
    assert watched(seed).unsettled == 0


@EVERY_SEED
def test_no_verdict_that_reached_the_disk_is_undone(seed):
    game = watched(seed)
    assert game.given <= verdicts_of(replay(game.saved).scorecard)


@EVERY_SEED
def test_the_records_hold_just_the_reactions_timed_from_a_cards_first_showing(seed):
    game = watched(seed)
    true_us = defaultdict(list)
    for seat, _, reaction_us in game.timed & set(raced_slaps(game.saved)):
        if reaction_us < 5_000_000:
            true_us[person_at(game, seat)].append(reaction_us)
    recorded = {n: (p.slaps, p.fastest_us, p.mean_us) for n, p in game.records.items() if p.slaps}
    assert recorded == {n: (len(us), min(us), sum(us) // len(us)) for n, us in true_us.items()}


@EVERY_SEED
def test_the_table_the_replay_and_the_records_agree(seed):
    game = watched(seed)
    winner = game.replayed["winner"]
    if game.saw_the_end:
        assert winner == game.referee.winner
        for seat, replayed in enumerate(game.replayed["seats"]):
            assert replayed["stack"] == list(map(str, game.referee.game.stacks[seat]))
            assert replayed["out"] == (seat in game.referee.game.out)
            for figure in replayed.keys() - {"stack", "out"}:
                assert replayed[figure] == getattr(game.scorecard.seats[seat], figure)
    played = {person_at(game, seat): 1 for seat in game.people if winner is not None}
    assert {name: p.games for name, p in game.records.items() if p.games} == played
    winners = [name for name, p in game.records.items() if p.wins]
    if winner not in game.last_people:
        assert winners == []
    elif all(seats[winner].player == HUMAN for _, seats in game.saved.seatings):
        assert winners == [person_at(game, winner)]
    else:  # a computer may have gained cards for them
        assert winners in ([], [person_at(game, winner)])


def test_these_games_have_something_of_everything():
    games = list(map(watched, SEEDS))
    mishaps = sum((game.mishaps for game in games), Counter())
    assert min(mishaps[mishap] for mishap in MISHAPS) >= 10
    assert sum(len(game.given) for game in games) >= 50
    assert sum(len(game.saved.seatings) - 1 for game in games) >= 10
    attributions = [Attribution(game.saved.deal) for game in games]
    for game, attribution in zip(games, attributions, strict=True):
        replay(game.saved, attribution.observe)
    assert sum(len(attribution.untimed) for attribution in attributions) >= 10
    assert sum(player.slaps for game in games for player in game.records.values()) >= 20
    assert {game.replayed["winner"] is None for game in games} == {True, False}
