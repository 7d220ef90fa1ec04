from itertools import accumulate
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable.boards.debounce import Debouncer
from slaptable.wiring.driver import Reading
from slaptable.wiring.signals import Contact, Edge

A, B, C = 22, 23, 24


def closing(*times, pin=A, at=0):
    return [Edge(at + us, pin, i % 2) for i, us in enumerate(times)]


def opening(*times, pin=A, at=0):
    return [Edge(at + us, pin, 1 - i % 2) for i, us in enumerate(times)]


def debouncer(held=()):
    return Debouncer({pin: int(pin not in held) for pin in (A, B, C)}, pressed_level=0)


def hear(edges, step_us=50, held=()):
    """Each contact, with the time at which it was reported."""
    subject, heard = debouncer(held), []
    waiting = sorted(edges, key=lambda edge: edge.at_us)
    for now_us in range(0, waiting[-1].at_us + 60_000 + step_us, step_us):
        due = [edge for edge in waiting if edge.at_us < now_us]
        del waiting[: len(due)]
        horizon_us = subject.horizon_us
        for contact in subject.feed(Reading(due, now_us)):
            assert contact.at_us >= horizon_us
            heard.append((contact, now_us))
        assert max(horizon_us, now_us - 20_000) <= subject.horizon_us <= now_us
    return heard


def presses(edges, **how):
    return sorted((c.at_us, c.pin) for c, _ in hear(edges, **how) if c.closed)


def test_an_arcade_buttons_press_has_its_first_edge_and_is_told_before_the_bounce_ends():
    ((contact, told_us),) = hear(closing(0, 8, 12, 268, 560, 564, 572, at=1_000), step_us=1)
    assert contact == Contact(1_000, A, closed=True)
    assert told_us == 1_000 + 12 + 101


def test_a_second_pulse_proves_the_first_was_no_lone_spike():
    (press, told_us), _ = hear(closing(0, 20, 3_000, 3_020), step_us=1)
    assert (press.at_us, told_us) == (0, 3_001)


def test_a_first_edge_counts_whatever_its_label():
    assert presses([Edge(0, A, 1), Edge(900, A, 0), Edge(200, B, 0)]) == [(0, A), (200, B)]


def test_an_edge_that_two_merged_into_is_a_spike():
    assert hear([Edge(0, A, 1)]) == []


@pytest.mark.parametrize(("width_us", "count"), [(0, 0), (100, 0), (101, 1), (3_000, 1)])
def test_a_pulse_is_noise_up_to_100_microseconds(width_us, count):
    assert len(presses(closing(0, width_us))) == count


def test_a_spike_lends_no_stamp_to_the_press_after_it():
    assert presses(closing(0, 100, 8_100) + closing(4_000, pin=B)) == [(4_000, B), (8_100, A)]


def test_a_dropout_in_a_held_button_is_neither_release_nor_press():
    assert [c for c, _ in hear(closing(0, 20_000, 20_100, 40_000, 42_000))] == [Contact(0, A, True)]


@pytest.mark.parametrize("lag_us", [-10, 0, 10])
@pytest.mark.parametrize("width_us", [2, 50, 100])
def test_spikes_induced_at_every_edge_of_a_neighbour_are_noise(lag_us, width_us):
    bounce = (0, 300, 1_000, 2_500, 4_000, 8_000, 11_000)
    real = closing(*bounce, at=1_000) + opening(*bounce, at=80_000)
    echoes = [e for edge in real for e in closing(0, width_us, pin=B, at=edge.at_us + lag_us)]
    assert presses(real + echoes) == [(1_000, A)]


def test_twin_switches_with_the_same_feeble_bounce_are_not_taken_for_echoes():
    feeble = (0, 50, 5_000, 5_050, 10_000, 10_050, 12_000)
    assert presses(closing(*feeble) + closing(*feeble, pin=B, at=5)) == [(0, A), (5, B)]


def test_a_button_held_from_the_start_must_be_let_go_first():
    edges = opening(0, 500, 900, 30_000, 34_000, at=1_000) + closing(100_000)
    assert presses(edges, held={A}) == [(100_000, A)]


@pytest.mark.parametrize("closed_us", [101, 4_000, 300_000])
@pytest.mark.parametrize("open_us", [6_000, 24_000, 50_000])
def test_dropouts_and_rebounds_of_up_to_50_ms_are_one_press_with_one_release(open_us, closed_us):
    times = list(accumulate([0, 9_000, open_us, closed_us, open_us, closed_us]))
    assert [contact for contact, _ in hear(closing(*times))] == [
        Contact(0, A, closed=True),
        Contact(times[-1] + 50_000, A, closed=False),
    ]


def test_a_short_rebound_is_not_taken_for_a_jolt_from_the_spike_that_it_induces():
    edges = closing(0, 9_000, 50_000, 51_000, 90_000) + closing(49_990, 50_010, pin=B)
    assert presses(edges) == [(0, A)]


def test_a_line_that_was_open_for_over_50_ms_is_pressed_anew():
    assert presses(closing(0, 9_000, 59_001)) == [(0, A), (59_001, A)]


@pytest.mark.parametrize("at_us", [20_000, 45_000, 58_950])
def test_a_spike_after_a_release_does_not_swallow_the_next_press(at_us):
    edges = closing(0, 9_000, at_us, at_us + 100, 67_100)
    assert presses(edges) == [(0, A), (67_100, A)]


def test_nor_does_a_jolt():
    edges = closing(0, 9_000, 45_000, 47_000, 60_000) + closing(44_000, pin=B)
    assert presses(edges) == [(0, A), (44_000, B), (60_000, A)]


JOLTS = [(0, 1_000), (0, 2_000), (0, 900, 5_000, 6_100), (0, 50, 300, 350), (0, 400, 5_400, 5_800)]
LONG_RATTLE = [at + us for at in range(0, 25_000, 5_400) for us in (0, 400)]


@pytest.mark.parametrize("jolt", [*JOLTS, LONG_RATTLE])
@pytest.mark.parametrize("after_us", [1, 2_000, 20_000])
@pytest.mark.parametrize("slap", [(0,), (0, 3_000), (0, 20, 4_000)])
def test_a_jolt_of_up_to_2_ms_within_20_ms_of_a_press_is_none(slap, after_us, jolt):
    assert presses(closing(*slap) + closing(*jolt, pin=B, at=after_us)) == [(0, A)]


@pytest.mark.parametrize(("after_us", "closed_us"), [(20_001, 101), (1, 2_001), (20_000, 3_000)])
def test_a_later_or_longer_closure_is_a_press(after_us, closed_us):
    edges = closing(0) + closing(0, closed_us, pin=B, at=after_us)
    assert presses(edges) == [(0, A), (after_us, B)]


@pytest.mark.parametrize("jolt", JOLTS)
def test_after_6_ms_of_quiet_a_jolt_lends_no_stamp(jolt):
    real_us = 50 + jolt[-1] + 6_000
    edges = closing(0) + closing(*jolt, pin=B, at=50) + closing(real_us, pin=B)
    assert presses(edges) == [(0, A), (real_us, B)]


def test_a_slap_is_told_and_passed_by_the_horizon_while_its_jolt_is_still_in_doubt():
    subject = debouncer()
    assert subject.feed(Reading([Edge(0, A, 0)], 101)) == [Contact(0, A, True)]
    assert subject.feed(Reading([Edge(2_000, B, 0)], 3_000)) == []
    assert subject.horizon_us == 2_000


def test_a_second_slap_is_told_as_soon_as_it_outlasts_a_jolt():
    _, second = hear(closing(0) + closing(150, pin=B), step_us=1)
    assert second == (Contact(150, B, True), 150 + 2_001)


def test_a_slap_just_as_a_neighbour_is_let_go_is_told_at_once():
    heard = hear(closing(0, 30_000) + closing(30_049, pin=B))
    assert (Contact(30_049, B, True), 30_150) in heard


def test_any_number_of_spikes_from_a_chattering_neighbour_are_noise():
    chatter = closing(*range(0, 100_000, 500))
    echoes = [e for edge in chatter for e in closing(10, 110, pin=B, at=edge.at_us)]
    assert presses(chatter + echoes) == [(0, A)]


def test_a_chattering_line_neither_delays_nor_hides_a_neighbours_press():
    heard = hear(closing(*range(0, 100_000, 70)) + closing(50_000, pin=B))
    assert (Contact(50_000, B, True), 50_150) in heard


def test_edges_of_different_lines_may_come_in_any_order():
    subject = debouncer()
    subject.feed(Reading([Edge(1_150, B, 0)], 500))
    assert subject.feed(Reading([Edge(1_000, A, 0)], 4_000)) == [
        Contact(1_000, A, True),
        Contact(1_150, B, True),
    ]


def test_an_edge_from_behind_the_horizon_is_stamped_at_it_and_counted():
    subject = debouncer()
    subject.feed(Reading([], 5_000))
    assert subject.feed(Reading([Edge(1_000, A, 0)], 6_000)) == [Contact(5_000, A, True)]
    assert subject.lines[A].stats.late_edges == 1


def test_after_an_outage_fresh_levels_release_and_hold_but_never_press():
    subject = debouncer()
    subject.feed(Reading([Edge(0, A, 0), Edge(19_990, C, 0)], 20_000))
    contacts = subject.feed(Reading([], 900_000, levels={A: 1, B: 0, C: 1}))
    assert contacts == [Contact(900_000, A, closed=False)]
    assert [line.closed for line in subject.lines.values()] == [False, True, False]


@st.composite
def bounces(draw):
    """An odd number of edges within 12 ms, with no gap over 5 ms."""
    times = [0]
    gaps = st.one_of(st.integers(1, 150), st.integers(1, 5_000))
    for away, back in draw(st.lists(st.tuples(gaps, gaps), max_size=8)):
        if times[-1] + away + back <= 12_000:
            times += [times[-1] + away, times[-1] + away + back]
    return times


slaps = st.tuples(st.integers(0, 3_000), bounces(), bounces())


@given(
    st.lists(st.tuples(slaps, slaps), min_size=1, max_size=3), st.sampled_from([97, 999, 50_000])
)
def test_any_bounce_at_eight_a_second_gives_each_press_once_at_its_first_edge(races, step_us):
    edges, expected = [], []
    for number, race in enumerate(races):
        for pin, (delay_us, down, up) in zip((A, B), race, strict=True):
            at_us = number * 125_000 + delay_us
            edges += closing(*down, pin=pin, at=at_us) + opening(*up, pin=pin, at=at_us + 55_000)
            expected.append((at_us, pin))
    assert presses(edges, step_us=step_us) == sorted(expected)


@given(bounces(), st.integers(0, 1_000))
def test_wrong_labels_before_the_last_change_nothing(times, seed):
    rng = Random(seed)
    edges = [Edge(us, A, rng.randrange(2)) for us in times[:-1]] + [Edge(times[-1], A, 0)]
    assert presses(edges, step_us=500) == [(0, A)]


stamps = st.integers(0, 30_000) | st.integers(0, 150_000)
any_edges = st.lists(st.tuples(stamps, st.sampled_from([A, B, C]), st.integers(0, 1)))


@given(any_edges)
def test_whatever_comes_a_slow_reader_hears_the_same_as_a_quick_one(noise):
    edges = sorted({Edge(*row) for row in noise} | {Edge(0, A, 0)})
    quick, slow = (sorted(c for c, _ in hear(edges, step_us)) for step_us in (310, 300_000))
    assert quick == slow


@given(any_edges)
def test_whatever_comes_each_line_alternates_and_ends_as_its_last_edge_says(noise):
    edges = sorted({Edge(*row) for row in noise} | {Edge(0, A, 0)})
    contacts = [contact for contact, _ in hear(edges, step_us=700)]
    for pin in (A, B, C):
        states = [contact.closed for contact in contacts if contact.pin == pin]
        assert states == [i % 2 == 0 for i in range(len(states))]
        last = [1, *(edge.level for edge in edges if edge.pin == pin)][-1]
        assert len(states) % 2 == (last == 0)
