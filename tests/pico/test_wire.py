from pathlib import Path
from random import Random
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable.boards.pico.handshake import greet
from slaptable.boards.pico.messages import LineReader, encode
from slaptable.pico import wire

field = st.integers(0, wire.FIELD_MAX)
messages = st.one_of(
    st.tuples(st.just(kind), st.lists(field, min_size=count, max_size=count))
    for kind, count in [
        (wire.HELLO, 1),
        (wire.START, 6),
        (wire.POLL, 3),
        (wire.RESEND, 2),
        (wire.IDENTITY, 5),
        (wire.CHANGES, 3),
        (wire.CHANGES, wire.MAX_FIELDS),
        (wire.TIME, 4),
        (wire.GONE, 2),
    ]
)
LONGEST = encode(wire.CHANGES, *[wire.FIELD_MAX] * wire.MAX_FIELDS)


def sealed(body):
    return b"#%s*%08x\r\n" % (body, crc32(body))


def test_a_line_is_ascii_hex_under_a_crc():
    assert encode(wire.CHANGES, 0xA1, 7, 2**30 + 255) == sealed(b"C a1 7 ff")


def test_the_example_in_the_manual_is_sound_but_for_the_line_that_is_cut_short():
    page = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")
    example = page.split("```")[1].replace("\n", "\r\n").encode()
    assert "".join(kind for kind, _ in LineReader().feed(example)) == "HISPTCCRC"


def test_the_longest_line_fits():
    assert len(LONGEST) <= wire.MAX_LINE


@given(st.lists(st.tuples(st.binary(max_size=300), messages)), st.integers(1, 200))
def test_every_line_is_found_among_garbage_however_the_stream_is_cut(pieces, cut):
    stream = b"".join(junk + encode(kind, *fields) for junk, (kind, fields) in pieces)
    reader = LineReader()
    found = [m for at in range(0, len(stream), cut) for m in reader.feed(stream[at : at + cut])]
    assert found == [message for _, message in pieces]


def test_no_flipped_bit_or_missing_byte_gets_through():
    for at in range(len(LONGEST)):
        head, tail = LONGEST[:at], LONGEST[at + 1 :]
        for middle in [b"", *(bytes([LONGEST[at] ^ 1 << bit]) for bit in range(8))]:
            assert LineReader().feed(head + middle + tail) == []


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"C",
        b"C 1 2",
        b"C 1 2 3 4",
        b"C 1 2 -3",
        b"C 1 2 40000000",
        b"C 1 2 x",
        b"Z 1",
        b"H ",
        b"H 0x1",
        b"H 1_0",
    ],
)
def test_a_good_crc_does_not_excuse_a_bad_line(body):
    assert LineReader().feed(sealed(body)) == []


@given(st.binary(max_size=60) | st.text("TCH 01af-_x", max_size=30).map(str.encode))
def test_whatever_is_under_a_good_crc_is_dropped_or_in_range(body):
    for _, fields in LineReader().feed(sealed(body)):
        assert all(0 <= number <= wire.FIELD_MAX for number in fields)


def test_a_device_that_never_ends_a_line_fills_no_memory():
    reader = LineReader()
    for _ in range(100):
        reader.feed(b"x" * 10_000)
    assert len(reader._partial) <= wire.MAX_LINE
    assert reader.feed(encode(wire.HELLO, 1)) == [(wire.HELLO, [1])]


@given(field, st.integers(-(2**29), 2**29 - 1))
def test_distances_hold_across_the_wrap(start, distance):
    assert wire.since((start + distance) % 2**30, start) == distance


def test_the_firmware_reads_a_rough_stream_as_the_host_does(emulated_box):
    rng = Random(5)
    makers = [
        lambda: rng.randbytes(rng.randrange(60)),
        lambda: b"x" * 300,
        lambda: LONGEST[: rng.randrange(len(LONGEST))],
        lambda: sealed(b"H" + b" 1" * rng.choice([0, 2, 40])),
        lambda: sealed(b"H " + bytes(rng.choices(b"0019afgAF -", k=rng.randrange(10)))),
        *[lambda: encode(wire.HELLO, rng.getrandbits(rng.randrange(31)))] * 3,
    ]
    stream = b"".join(rng.choice(makers)() for _ in range(200)).replace(b"\x03", b"")
    box = emulated_box()
    link = box.open_link(box.port)
    greet(link)
    link.wait(50_000)
    link.read()

    answers = b""
    for at in range(0, len(stream), 100):
        link.write(stream[at : at + 100])
        link.wait(5_000)
        answers += link.read()
    link.wait(400_000)
    answers += link.read()
    link.close()

    greeted = [fields[0] for kind, fields in LineReader().feed(stream) if kind == wire.HELLO]
    assert len(greeted) > 60
    assert [fields[0] for _, fields in LineReader().feed(answers)] == greeted
