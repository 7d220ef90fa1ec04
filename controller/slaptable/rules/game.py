"""Where every card is, whose turn it is, and who is owed the pile."""

from collections import deque
from collections.abc import Iterable, Sequence

from slaptable.rules.cards import ACE, JACK, KING, QUEEN, TEN, Card
from slaptable.rules.house_rules import Rules
from slaptable.rules.patterns import PATTERNS

CHANCES = {JACK: 1, QUEEN: 2, KING: 3, ACE: 4}


class Game:
    """The cards on the table. At any time one seat has the turn or is owed the pile."""

    def __init__(
        self, rules: Rules, stacks: Sequence[Iterable[Card]], first: int, burned: Iterable[Card]
    ) -> None:
        self.rules = rules
        self.stacks = [deque(stack) for stack in stacks]  # top card first
        self.pile: list[Card] = []  # bottom card first, as is `burned`
        self.burned = deque(burned)
        self.patterns: tuple[str, ...] = ()  # the patterns that the top card completes
        self.turn: int | None = first
        self.owed_to: int | None = None
        self.challenger: int | None = None
        self.chances = 0
        self.laid_by = first
        self.out: set[int] = set()
        self.sitting_out: set[int] = set()
        self.seats = range(len(stacks))
        # For each seat, all the seats clockwise from it, itself last.
        self.clockwise_from = [(*self.seats[s + 1 :], *self.seats[: s + 1]) for s in self.seats]
        self._tests = [(name, PATTERNS[name].cards, PATTERNS[name].test) for name in rules.in_force]

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.stacks))

    def may_slap(self, seat: int) -> bool:
        if seat in self.out or seat in self.sitting_out:
            return False
        return self.rules.slap_back_in or bool(self.stacks[seat])

    def pattern_holds_play(self) -> bool:
        return bool(self.patterns) and any(map(self.may_slap, self.seats))

    def one_slip_from_out(self, seat: int) -> bool:
        """Whether a bad slap would put this seat out."""
        exposed = self.rules.put_out and not self.stacks[seat] and seat != self.owed_to
        return exposed and self.may_slap(seat)

    def lay(self, seat: int) -> Card:
        """Move the top card of the seat whose turn it is to the pile."""
        pile, stack = self.pile, self.stacks[seat]
        card = stack.popleft()
        pile.append(card)
        self.laid_by = seat
        self.patterns = ()
        for name, cards, test in self._tests:
            if len(pile) >= cards and test(pile):
                self.patterns += (name,)

        if card.rank in CHANCES:
            self.challenger, self.chances = seat, CHANCES[card.rank]
            self._pass_turn(seat)
        elif self.challenger is None:
            self._pass_turn(seat)
        elif card.rank == TEN and self.rules.ten_ends_challenge:
            self.challenger, self.chances = None, 0
            self._pass_turn(seat)
        else:
            self.chances -= 1
            if not self.chances:
                self.turn, self.owed_to = None, self.challenger
            elif not stack:
                self._pass_turn(seat)
        return card

    def penalise(self, seat: int) -> int:
        """Charge a seat for a bad slap, and return how many cards it burned."""
        stack = self.stacks[seat]
        if self.one_slip_from_out(seat):
            self.out.add(seat)
            if seat == self.challenger:
                self.challenger, self.chances = None, 0
            return 0
        if self.rules.sit_out or not stack:
            self.sitting_out.add(seat)
        count = min(self.rules.burn, len(stack))
        for _ in range(count):
            self.burned.appendleft(stack.popleft())
        if seat == self.turn and not stack:
            self._pass_turn(seat)
        return count

    def heir_of(self, seat: int) -> int | None:
        """Who gets the pile for this seat's bad slap, if that is its penalty."""
        if not (self.rules.give_away and self.stacks[seat]):
            return None
        heirs = (self.challenger, self.laid_by, *self.clockwise_from[seat])
        return next(heir for heir in heirs if heir not in (None, seat, *self.out))

    def give_pile(self, seat: int) -> int:
        """Put the pile under a seat's stack, and return how many cards that was."""
        count = len(self.burned) + len(self.pile)
        self.stacks[seat] += self.burned
        self.stacks[seat] += self.pile
        self.burned.clear()
        self.pile.clear()
        self.patterns = ()
        self.turn, self.owed_to = seat, None
        self.challenger, self.chances = None, 0
        self.sitting_out.clear()
        if not self.rules.slap_back_in:
            self.out.update(other for other in self.seats if not self.stacks[other])
        return count

    def _pass_turn(self, seat: int) -> None:
        for other in self.clockwise_from[seat]:
            if self.stacks[other] and other != self.challenger:
                # The turn can only come back to the seat that laid if it alone has cards.
                if other == self.laid_by and not self.rules.slap_back_in:
                    break
                self.turn = other
                return
        claimant = self.laid_by if self.challenger is None else self.challenger
        heirs = (claimant, *self.clockwise_from[claimant])
        self.turn, self.owed_to = None, next(heir for heir in heirs if heir not in self.out)
