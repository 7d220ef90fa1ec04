"""`slaptable kit`, as a maker uses it."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable.app.cli import main
from slaptable.errors import SlaptableError
from slaptable.kit.folder import CHECKSUMS, write_folders
from slaptable.kit.sizes import TOUCH_DISPLAY_2, ScreenSize, parse_screen
from slaptable.store.config import config_path

pytestmark = pytest.mark.usefixtures("no_pictures")

TWO_PLACES = "[red]\nslap = 17\n[green]\nslap = 27\n"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "my box"


@pytest.fixture
def kit(out):
    return lambda *options: main(["kit", str(out), *map(str, options)])


def configure(text):
    config_path().parent.mkdir(parents=True)
    config_path().write_text(text)


def page(out):
    return (out / "custom" / "README.md").read_text(encoding="utf-8")


def test_standard_writes_the_standard_builds_whatever_is_wired(kit, out, capsys):
    configure(TWO_PLACES)
    assert kit("--standard") == 0
    assert sorted(path.name for path in out.iterdir()) == [
        "full",
        "pico",
        "quick",
        "quick-pi",
        "starter",
    ]
    said = capsys.readouterr()
    assert said.out.startswith(f"Quick box: {out / 'quick' / 'README.md'}")
    assert said.err == ""


def test_it_draws_the_tables_own_wiring(kit, out):
    configure(TWO_PLACES)
    assert kit() == 0
    assert "| pin 13 (GPIO27) | Green slap: NO |" in page(out)
    assert "Blue" not in page(out)


def test_with_no_wiring_it_names_each_part_that_is_too_big_for_the_bed(kit, out, capsys):
    assert kit("--bed", "280 x 500") == 0
    warnings = capsys.readouterr().err
    too_big = (
        "do not fit a 500 × 280 mm bed, and are on no sheet: base (396 × 396), lid (396 × 396)."
    )
    assert f"Full box: These parts {too_big}" in warnings
    assert "find a bed of 400 × 400 mm" in warnings
    assert "Quick box" not in warnings
    assert too_big in (out / "full" / "README.md").read_text(encoding="utf-8")
    assert (out / "full" / "cut" / "lid.dxf").exists()


@pytest.mark.parametrize("says_pico", ['board = "pico"', 'port = "COM3"'])
def test_a_picos_wiring_is_drawn_on_a_pico(kit, out, tmp_path, says_pico):
    (tmp_path / "box.toml").write_text(f"{says_pico}\n[red]\nslap = 6\n[blue]\nslap = 7\n")
    assert kit("--config", tmp_path / "box.toml") == 0
    assert "| pin 9 (GP6) | Red slap: NO |" in page(out)


def test_the_options_reach_the_box(kit, out):
    configure(TWO_PLACES)
    options = "--button-size 100 --button-hole 88 --thickness 8.8 --kerf 0 --screen 235x143x18"
    assert kit(*options.split()) == 0
    for words in ("Adafruit 1185", "88 mm hole", "8.8 mm birch", "kerf of 0 mm", "micro-HDMI"):
        assert words in page(out)


def test_the_command_on_a_page_writes_the_same_files_again(kit, out, monkeypatch):
    configure(TWO_PLACES)
    assert (
        kit(
            "--thickness",
            5.7,
            "--screen",
            "235 × 143 × 18",
            "--screen-current",
            400,
            "--bed",
            "500x700",
        )
        == 0
    )
    before = (out / "custom" / CHECKSUMS).read_text()
    config_path().unlink()
    monkeypatch.chdir(out / "custom")
    (command,) = (line for line in page(out).splitlines() if line.startswith("slaptable kit"))
    (out / "custom" / "cut" / "lid.dxf").unlink()
    assert main(command.split()[1:]) == 0
    assert (out / "custom" / CHECKSUMS).read_text() == before
    assert (out / "custom" / "cut" / "lid.dxf").exists()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--thickness 3", "The sheet thickness must be 4 to 10 mm, not 3."),
        ("--kerf nan", "The kerf must be 0 to 0.6 mm, not nan."),
        ("--button-hole 60", "The button hole must be 16 to 57 mm, not 60."),
        ("--screen 120x200x10", "The screen's width must be 140 to 400 mm, not 120."),
        ("--screen spi", "such as 235x143x18"),
        ("--bed A3", "such as 600x400"),
        ("--bed 60x40", "The bed's short side must be 100 to 5000 mm, not 40."),
        ("--screen-current 500", "Give its outline too"),
        ("--screen 235x143x18 --screen-current -1", "must be 0 to 10000 mA, not -1."),
        ("--config missing.toml", "Cannot read missing.toml"),
        ("--standard --config box.toml", "not both"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(kit, out, capsys, options, complaint):
    assert kit(*options.split()) != 0
    assert complaint in capsys.readouterr().err
    assert not out.exists()


@pytest.mark.parametrize(
    ("typed", "screen"),
    [
        (" Touch-Display-2", TOUCH_DISPLAY_2),
        ("None", None),
        ("235 × 143.5 X 18 mm", ScreenSize(235, 143.5, 18)),
    ],
)
def test_a_screen_as_people_type_it(typed, screen):
    assert parse_screen(typed) == screen


@given(st.text("0123456789x×. m-e") | st.text())
def test_any_other_screen_gets_a_message(typed):
    try:
        screen = parse_screen(typed)
    except SlaptableError as error:
        assert "mm" in str(error)  # noqa: PT017
    else:
        assert screen is None or screen.width >= screen.height


def test_without_the_drawing_libraries_it_says_how_to_get_them(out):
    script = (
        "import sys; sys.modules.update(shapely=None);"
        "from slaptable.app.cli import main; sys.exit(main(sys.argv[1:]))"
    )
    ran = subprocess.run([sys.executable, "-c", script, "kit", out], capture_output=True, text=True)
    assert ran.returncode == 1
    assert ran.stderr.splitlines()[1].endswith("-m pip install ezdxf reportlab schemdraw shapely")


def test_a_second_run_replaces_its_own_files_and_spares_the_rest(out):
    write_folders({out: {"top.dxf": b"old", "cut/cover.dxf": b"old", "stand.dxf": b"old"}})
    (out / "notes.txt").write_bytes(b"mine")
    (out / "stand.dxf").write_bytes(b"edited")
    write_folders({out: {"top.dxf": b"new"}})
    kept = {p.name: p.read_bytes() for p in out.rglob("*") if p.is_file() and p.name != CHECKSUMS}
    assert kept == {"top.dxf": b"new", "notes.txt": b"mine", "stand.dxf": b"edited"}


@pytest.mark.parametrize("written_before", [False, True])
def test_a_file_of_the_users_stops_every_build_until_forced(out, written_before):
    if written_before:
        write_folders({out / "b": {"README.md": b"old"}})
    (out / "b").mkdir(parents=True, exist_ok=True)
    (out / "b" / "README.md").write_bytes(b"mine")
    folders = {out / "a": {"README.md": b"new"}, out / "b": {"README.md": b"new"}}
    with pytest.raises(SlaptableError, match=r"your own .*README\.md"):
        write_folders(folders)
    assert not (out / "a").exists()
    assert (out / "b" / "README.md").read_bytes() == b"mine"
    write_folders(folders, force=True)
    assert (out / "b" / "README.md").read_bytes() == b"new"


def test_a_folder_that_cannot_be_written_is_a_message(out):
    out.write_text("a file")
    with pytest.raises(SlaptableError, match="Cannot write"):
        write_folders({out / "full": {"README.md": b"new"}})
