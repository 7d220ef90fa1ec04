"""Whatever a phone, a device or an edited file says, the table neither crashes nor stalls."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.boards.phones.handset import MOST_WAIT_US
from slaptable.boards.phones.source import PhoneSource
from slaptable.boards.usb.source import UsbSource
from slaptable.session.night.standings import standings
from slaptable.session.practice.drill import weaknesses
from slaptable.store.documents.documents import CONTROLLERS, NIGHT, PEOPLE
from slaptable.store.documents.settings import SETTINGS
from slaptable.wiring.phones import FromPhone, Heard
from slaptable.wiring.usb import Controllers, KnownDevice, UsbDevice, UsbHub
from tests.support.clock import FakeClock
from tests.support.devices import FakeBus

NUMBERS = st.integers(-2, 5) | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
WORDS = st.sampled_from(["slap", "red slap", "menu", "double", "level", "custom", "human", "fox"])
LEAVES = st.none() | st.booleans() | NUMBERS | WORDS | st.text(max_size=4)
SAMPLES = {
    CONTROLLERS: {"known": [{"model": "a", "port": "b", "buttons": {"1": "red slap"}}]},
    PEOPLE: {
        "known": [
            {"key": "a", "name": "A", "level": 3, "best_drill_us": 4, "reactions_us": [300_000]}
            | {"drills": [{"by_pattern": {"double": [2, 900_000, 1, 1]}, "bad_slaps": 1}]}
        ],
        "forgotten": ["b"],
    },
    SETTINGS: {"places": [{"sitter": "custom", "custom_ms": 400}, {"sitter": "level", "level": 9}]},
    NIGHT: {
        "guests": [{"key": "a"}],
        "games": [[{"key": "a", "place": 0, "cards": 3, "won": True}]],
    },
}


def mutated(value):
    """The same shape, with any part swapped for anything."""
    if isinstance(value, dict):
        same = st.fixed_dictionaries({key: mutated(part) for key, part in value.items()})
    elif isinstance(value, list):
        same = st.tuples(*map(mutated, value)).map(list)
    else:
        same = st.just(value)
    return st.integers(0, 5).flatmap(lambda roll: same if roll else LEAVES)


@settings(max_examples=300)
@given(st.one_of(*(st.tuples(st.just(kind), mutated(sample)) for kind, sample in SAMPLES.items())))
def test_an_edited_document_is_repaired_or_refused_and_can_then_be_used(edited):
    kind, document = edited
    if not isinstance(document, dict):
        return
    try:
        content = kind.repair(document, [])
    except ValueError:
        assert kind is NIGHT
        return
    if kind is CONTROLLERS:
        assert all(known.controls == list(filter(None, known.controls)) for known in content.known)
    elif kind is PEOPLE:
        for person in content.known:
            assert all(need > 0 for need in weaknesses(person.drills, ["double", "tens"]).values())
    elif kind is NIGHT:
        assert len(standings(content)) <= len(content.guests)
    else:
        assert all(0 <= place.level <= 40 for place in content.settings.places)


TIMES = st.floats(0, 1e12) | st.floats(0, 3000)
MESSAGES = st.one_of(
    st.none(),
    st.fixed_dictionaries({"type": st.just("hello"), "token": st.text(max_size=2)}),
    st.fixed_dictionaries(
        {"type": st.just("beat"), "now": TIMES, "echo": st.integers(0, 2 * 10**9)}
    ),
    st.fixed_dictionaries(
        {"type": st.just("finger"), "at": TIMES, "button": st.just("slap"), "down": st.booleans()}
    ),
)


class Wire(list):
    address = ""

    def take(self):
        return [self.pop() for _ in self]

    def send(self, *_):
        pass

    hang_up = send


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, 1), MESSAGES, st.integers(0, 400_000)), max_size=30))
def test_no_phone_can_stall_the_table_or_press_outside_its_place_or_its_time(messages):
    clock, wire = FakeClock(), Wire()
    source = PhoneSource(wire, clock)
    for connection, message, after_us in [(0, {"type": "hello"}, 0), *messages]:
        clock.advance(after_us)
        wire.append(Heard(clock(), connection, message and msgspec.convert(message, FromPhone)))
        before_us = source.horizon_us
        for press in source.poll():
            assert before_us <= press.at_us <= clock()
            assert (press.control.place, press.by_phone) == (2, True)
        assert max(before_us, clock() - MOST_WAIT_US) <= source.horizon_us <= clock()
        if source.guests[0].place is None:
            source.give_place(source.guests[0], 2)


@given(st.lists(st.tuples(st.sampled_from("+-vvv^^^"), st.integers(0, 2), st.integers(0, 70_000))))
def test_usb_buttons_go_down_and_up_by_turns_and_none_is_left_down(steps):
    clock, devices = FakeClock(), [UsbDevice("a", port=port) for port in "123"]
    bus, known = FakeBus(clock), [KnownDevice("a", port=p, buttons={0: "red slap"}) for p in "12"]
    source, downs = UsbSource(UsbHub(bus, Controllers(known=known)), clock), []
    for act, number, after_us in [*steps, *(("-", n, 60_000) for n in (0, 1, 2, 2, 2))]:
        device = devices[number]
        if act == "-":
            bus.unplug(device)
        elif act == "+" and device not in bus.devices:
            bus.plug(device)
        elif act in "v^":
            bus.report(device, 0, down=act == "v")
        clock.advance(after_us)
        downs += [press.down for press in source.poll()]
    source.close()
    assert downs == [True, False] * (len(downs) // 2)
