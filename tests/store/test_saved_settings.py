import codecs
import errno
import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable.rules.house_rules import Rules
from slaptable.session.settings import Layout, PlaceSettings, Settings
from slaptable.store.documents.settings import SETTINGS
from slaptable.table.files.game_file import NewerFormatError
from tests.support.drain import drain
from tests.support.saving import failing_disk, without_people


def name_at_red(store):
    return store.people.get(store.settings.places[0].person).name


def test_the_menus_choices_are_there_next_time(switch_on):
    store = switch_on()
    store.settings.volume = 2
    store.people.known[0].name = "Zoë"
    store.save_choices()
    store = switch_on()
    assert (store.settings.volume, name_at_red(store)) == (2, "Zoë")


def test_a_reset_reaches_whoever_holds_the_settings_and_the_file(switch_on):
    store = switch_on()
    held = store.settings
    held.rotation = 90
    store.save_choices()
    drain(store)
    store.reset_settings()
    assert without_people(held) == Settings()
    assert without_people(switch_on().settings) == Settings()


def test_a_file_saved_by_notepad_is_read(switch_on, folder):
    (folder / "settings.json").write_bytes(codecs.BOM_UTF8 + b'\r\n{\r\n"volume": 3\r\n}\r\n\r\n')
    assert without_people(switch_on().settings) == Settings(volume=3)


def test_letter_case_matters_only_in_names(switch_on, folder):
    meant = Settings(volume=3, sound_output="USB")
    typed = msgspec.json.encode(meant).upper().replace(b'"PERSON":""', b'"NAME":"ZOE"', 1)
    for word in (b"true", b"false", b"null"):
        typed = typed.replace(word.upper(), word)
    (folder / "settings.json").write_bytes(typed)
    store = switch_on()
    assert (without_people(store.settings), store.take_notices()) == (meant, [])
    assert name_at_red(store) == "ZOE"


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"volume": 3', b"\0" * 99, b"\xff", b"[]", b"{}" + b" " * 2**24],
    ids=lambda damage: repr(damage[:16]),
)
def test_a_damaged_file_is_set_aside_and_said_so(switch_on, folder, damage):
    (folder / "settings.json").write_bytes(damage)
    store = switch_on()
    assert without_people(store.settings) == Settings()
    assert store.take_notices() == ["Damaged settings set aside as settings.json.damaged."]
    store.save_choices()
    assert switch_on().take_notices() == []
    assert (folder / "settings.json.damaged").read_bytes() == damage


def chosen():
    places = [PlaceSettings("human"), PlaceSettings("expert"), PlaceSettings("rival")]
    rules = Rules(patterns=("double", "tens"), burn=2)
    return Settings(places=[*places, PlaceSettings()], rules=rules, volume=3, layout=Layout.FLAT)


def edited(path, value):
    """The chosen settings as a file's content, but for one value."""
    document = within = json.loads(msgspec.json.encode(chosen()))
    for step in path[:-1]:
        within = within[step]
    within[path[-1]] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("path", "typed", "read", "named"),
    [
        (["volume"], 11, 7, "volume"),
        (["layout"], "round", "upright", "layout"),
        (["preset"], None, "classic", "preset"),
        (["rotation"], 45, 0, "rotation"),
        (["rotation"], 0.0, 0, None),
        (["rotation"], 90.0, 90, None),
        (["volme"], 5, None, "volme"),
        (["rules", "burn"], 9, 1, "rules.burn"),
        (["rules", "patterns"], ["Tens", "tnes"], ["tens"], "pattern tnes"),
        (["places", 0, "name"], "e\N{COMBINING ACUTE ACCENT}" * 16, "é" * 16, None),
        (["places", 0, "name"], "x" * 17, "", "Red's name"),
        (["places", 1, "sitter"], "wizard", "empty", "Blue's sitter"),
        (["places", 1, "flip_key"], 2**40, None, "Blue's flip_key"),
        (["places", 3], 7, {}, "Yellow's place"),
    ],
)
def test_a_bad_setting_costs_that_alone_and_is_named_once(
    switch_on, folder, path, typed, read, named
):
    (folder / "settings.json").write_bytes(edited(path, typed))
    meant = msgspec.json.decode(edited(path, read), type=Settings)
    store = switch_on()
    assert without_people(store.settings) == meant
    assert store.take_notices() == ([f"Ignored in settings.json: {named}."] if named else [])
    store = switch_on()
    assert (without_people(store.settings), store.take_notices()) == (meant, [])
    kept = [aside.read_bytes() for aside in folder.glob("*.damaged")]
    assert kept == ([edited(path, typed)] if named else [])


def test_too_few_players_costs_a_seat_and_no_name(switch_on, folder):
    places = [{"sitter": "humam", "name": "Ann"}, {"sitter": "expert"}, {}, {}]
    (folder / "settings.json").write_text(json.dumps({"places": places}))
    store = switch_on()
    assert [place.sitter for place in store.settings.places] == [
        "human",
        "expert",
        "empty",
        "empty",
    ]
    assert name_at_red(store) == "Ann"
    assert store.take_notices() == ["Ignored in settings.json: Red's sitter."]


def test_a_file_that_is_no_longer_json_gives_way_to_the_last_one_saved(switch_on, folder):
    path = folder / "settings.json"
    path.write_bytes(msgspec.json.encode(chosen()))
    switch_on().close()
    path.write_bytes(path.read_bytes().replace(b'"volume":3', b'"volume":three'))
    assert without_people(switch_on().settings) == chosen()
    assert without_people(switch_on().settings) == chosen()


def test_deleting_the_file_starts_afresh(switch_on, folder):
    (folder / "settings.json").write_bytes(msgspec.json.encode(chosen()))
    switch_on().close()
    (folder / "settings.json").unlink()
    assert without_people(switch_on().settings) == Settings()


def test_a_bad_setting_on_a_full_disk_loses_no_other(switch_on, folder):
    (folder / "settings.json").write_bytes(edited(["volume"], 11))
    with failing_disk(errno.ENOSPC):
        switch_on().close()
    assert switch_on().settings.layout is Layout.FLAT


def test_a_file_from_a_newer_release_is_never_written(switch_on, folder):
    newer = b'{"version": 3, "volume": "loud"}'
    (folder / "settings.json").write_bytes(newer)
    store = switch_on()
    store.reset_settings()
    drain(store)
    assert "A newer slaptable wrote the settings" in store.take_notices()[0]
    assert store.unsaved == "Not saved: the settings need a newer slaptable."
    assert (folder / "settings.json").read_bytes() == newer


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(Settings.__struct_fields__), inner, max_size=3)
    ),
)


@given(content=JSON | st.binary())
def test_any_file_is_settings_or_damaged_or_newer(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "settings.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    with suppress(ValueError, NewerFormatError):
        assert 0 <= SETTINGS.read(path.parent)[0].settings.volume <= 10
