import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slaptable.app.board_setup import board_setup
from slaptable.boards import chip
from slaptable.boards.open import BoardChoice
from slaptable.errors import SlaptableError
from slaptable.store.config import Config, config_path, load_config, save_wiring
from slaptable.wiring.model import PI_WIRING, PICO_WIRING, PlacePins, Rail, Wiring

TWO = "[red]\nslap = 22\n[green]\nslap = 24\n"
TWO_WIRING = Wiring({0: PlacePins(22), 2: PlacePins(24)})


@pytest.fixture
def written(tmp_path):
    def write(content):
        path = tmp_path / "box.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_no_file_is_no_configuration_but_a_named_one_must_exist(tmp_path):
    assert load_config(None) == Config()
    with pytest.raises(SlaptableError, match=r"Cannot read .*absent\.toml"):
        load_config(tmp_path / "absent.toml")


def test_slap_buttons_alone_are_a_whole_box(written):
    assert load_config(written(TWO)).wiring == TWO_WIRING


def test_a_file_from_notepad_in_any_letter_case(written):
    text = (
        '\ufeffBoard = "GPIOZERO"\nPin-Factory = "RPi.GPIO"\nCLOSES_TO = "3.3 V"\nMenu = "gp4"\n\n'
        '[RED]\nSlap = "GPIO22"\nFlip = "5"\n\n[Yellow]\nSLAP = 25\nSlap_Lamp = "BCM 27"\n'
    )
    places = {0: PlacePins(22, 5), 3: PlacePins(25, slap_lamp=27)}
    expected = Config("gpiozero", None, "rpigpio", Wiring(places, 4, Rail.SUPPLY))
    assert load_config(written(text.replace("\n", "\r\n"))) == expected


def test_settings_with_no_places_change_the_default_wiring(written):
    wiring = load_config(written('closes_to = "3v3"')).wiring
    assert wiring == Wiring(PI_WIRING.places, PI_WIRING.menu, Rail.SUPPLY)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO + "flip = 22", "line 5: GPIO22 is used twice: for Red's slap button and for Green's"),
        (TWO + "slap_lamp = 22", "line 5: GPIO22 is used twice"),
        (TWO + "flip = 40", "line 5: There is no GPIO40 for Green's flip button"),
        (TWO + "flip = -1", "line 5: green flip: '-1' is not a pin"),
        (TWO + "flip = true", "line 5: green flip: 'True' is not a pin"),
        (TWO + 'flip = "SDA"', "line 5: green flip: 'SDA' is not a pin"),
        (TWO + "flipp = 5", "line 5: Unknown key 'flipp'. Did you mean \"flip\"?"),
        (TWO + "SLAP = 5", "slap is given twice"),
        (TWO + "menu = 4", "line 5: Move menu to the top"),
        (TWO + "[purple]\nslap = 5", "line 5: Unknown key 'purple'"),
        (TWO + "[blue]\nflip = 5", "line 5: blue has no slap button"),
        (TWO + "flip = GPIO5", "at line 5"),
        ("[red]\nslap = 22", "at least two"),
        ('# board\nboard = "gpoid"', "line 2: Unknown board 'gpoid'. Did you mean \"gpiod\"?"),
        ("board = 3", "line 1: board must be a name in quotes"),
        ('pin_factory = "native"', "Unknown pin factory 'native'"),
        ('closes_to = "5v"', "line 1: Unknown closes_to '5v'"),
        ('board = "gpiod"\ncloses_to = "3.3v"\nmenu = 2\n' + TWO, "line 3: GPIO2 has a fixed pull"),
        ('board = "gpiod"\nmenu = 28\n' + TWO, "line 2: There is no GPIO28"),
        ('board = "pico"\n' + TWO, "line 5: A Pico has no free pin GP24"),
        ('board = "pico"\n' + TWO.replace("24", "2"), "within 8 consecutive pins"),
        ('board = "pico"\ncloses_to = "3.3v"', "must close to ground"),
        ("version = 2\nshiny = true", "line 1: This file is from a newer slaptable"),
        ("#" * 70_000, "limit of 64 KiB"),
        ("a = " + "[" * 30_000, "not valid TOML"),
        ("menu = 0x" + "f" * 9_000, "is not a pin"),
        (TWO.encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: ascii(value[-30:]),
)
def test_a_mistake_is_refused_by_name_in_two_lines(written, text, message):
    with pytest.raises(SlaptableError, match=re.escape(message)) as refusal:
        load_config(written(text))
    assert "box.toml" in str(refusal.value)
    assert str(refusal.value).count("\n") <= 1


_KEYS = [
    "version",
    "board",
    "port",
    "menu",
    "closes_to",
    "red",
    "red.slap",
    "blue.slap",
    "blue.flip",
]
_VALUES = ["1", "22", "23", "2.5", '""', '"pico"', '"GP2"', "[]", "{}", "{slap=3}", "1979-05-27"]
_LINES = st.builds("{} = {}".format, st.sampled_from(_KEYS), st.sampled_from(_VALUES))


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.one_of(st.binary(), st.lists(_LINES, max_size=4).map("\n".join)))
def test_any_file_is_read_or_refused(written, content):
    with suppress(SlaptableError):
        assert isinstance(load_config(written(content)), Config)


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", '"#".{} = 1'])
def test_a_dotted_key_of_40_kb_is_refused_before_it_is_parsed(written, line):
    with pytest.raises(SlaptableError, match="line 2: it has over 200 dots"):
        load_config(written("menu = 4\n" + line.format("a." * 20_000 + "a")))


def test_tables_within_tables_past_pythons_depth_are_no_pin(written):
    opening = "{" + "a." * 150 + "a = [\n"
    with pytest.raises(SlaptableError, match="is not a pin"):
        load_config(written("menu = " + opening * 80 + "]}" * 80))


def test_a_comment_may_have_any_number_of_dots(written):
    assert load_config(written("# " + "." * 999 + '\nboard = "mock"')) == Config("mock")


def test_saving_a_wiring_keeps_the_board_and_replaces_even_a_bad_wiring(written):
    path = written('board = "pico"\nport = "COM3"\n[red]\nslap = 99')
    save_wiring(path, PICO_WIRING)
    assert load_config(path) == Config("pico", "COM3", None, PICO_WIRING)


@pytest.mark.parametrize("text", ["version = 2", "board = "])
def test_a_newer_or_damaged_file_is_never_overwritten(written, text):
    path = written(text)
    with pytest.raises(SlaptableError):
        save_wiring(path, PI_WIRING)
    assert path.read_text() == text


def test_every_example_in_the_manual_is_accepted(written):
    manual = (Path(__file__).parents[2] / "docs/configuration.md").read_text(encoding="utf-8")
    configs = [
        load_config(written(text)) for text in re.findall(r"```toml\n(.*?)```", manual, re.S)
    ]
    assert configs[0].wiring == PI_WIRING


@pytest.mark.parametrize(
    ("model", "board"), [(b"Raspberry Pi 5 Model B Rev 1.0\0", "gpiod"), (b"Rock 5\0", "mock")]
)
def test_the_default_is_real_pins_on_a_pi_and_mock_elsewhere(tmp_path, monkeypatch, model, board):
    (tmp_path / "model").write_bytes(model)
    monkeypatch.setattr(chip, "DEVICE_TREE", tmp_path)
    assert board_setup(None, None, None, None) == (
        BoardChoice(board),
        PI_WIRING,
        False,
        config_path(),
    )


def test_the_command_line_goes_over_the_file(written):
    path = written('board = "pico"\nport = "COM3"')
    assert board_setup(None, path, None, None)[:2] == (BoardChoice("pico", "COM3"), PICO_WIRING)
    assert board_setup(None, path, "COM4", None).choice == BoardChoice("pico", "COM4")
    assert board_setup("mock", path, None, None).choice == BoardChoice("mock")
    assert board_setup(None, path, None, "LGPIO").choice == BoardChoice("gpiozero", None, "lgpio")


def test_the_saved_wiring_is_used_and_checked_for_the_board_chosen():
    save_wiring(None, TWO_WIRING)
    assert board_setup("gpiod", None, None, None)[1:3] == (TWO_WIRING, True)
    with pytest.raises(SlaptableError, match="GP24"):
        board_setup("pico", None, None, None)


def test_a_file_that_names_no_board_is_checked_for_the_one_that_is_found(written, monkeypatch):
    monkeypatch.setattr(chip, "pi_model", lambda: "Raspberry Pi 4")
    with pytest.raises(SlaptableError, match="There is no GPIO28"):
        board_setup(None, written(TWO.replace("24", "28")), None, None)


@pytest.mark.parametrize("use", [load_config, lambda: save_wiring(None, PI_WIRING)])
def test_a_folder_that_may_not_be_entered_is_named_and_not_taken_for_empty(monkeypatch, use):
    def refuse(*args, **options):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "exists", refuse)
        patch.setattr(Path, "open", refuse)
        with pytest.raises(SlaptableError, match=r"config\.toml: Permission denied"):
            use()
