"""An owner's first evening, from a blank card. Run it by name: `pytest tests/box/evening.py`.

The steps share one box, and run in order.
"""

import base64
import json
import re
import time
from contextlib import suppress

from slaptable.store.config import load_config
from slaptable.table.events import Verdict
from slaptable.table.files.replay import replay
from slaptable.ui.draw.palette import DANGER, FELT_EDGE, INK, PAPER
from slaptable.wiring.model import PI_WIRING
from tests.box.edid import a_4k_tv
from tests.box.machine import until
from tests.box.owner import HOME, likeness, share_of
from tests.box.players import Players
from tests.box.shop import RELEASED
from tests.rig.usb import creation, report_of
from tests.support.browser import read_qr_code

CONNECTOR = "/sys/class/drm/card0-Virtual-1"
GRAPHICS = "cat /sys/kernel/debug/dri/0/state"
INSTALL_S = 3000
PLACES = ("red", "blue", "green", "yellow")
A_SPEAKER = {"name": "usb-speaker", "driver": "usb-audio", "audiodev": "speaker"}


def shows_the_splash(picture):
    return 0.9 < share_of(picture, FELT_EDGE, within=2) < 0.995


def shows_a_notice(picture):
    return share_of(picture, DANGER, within=4) > 0.001


def has_a_pointer(box):
    return "crtc=(null)" not in re.search(r"plane-1\n.*", box.root(GRAPHICS))[0]


def has_a_picture(box):
    return "active=1" in box.root(GRAPHICS)


def card_in_the_middle(picture):
    return share_of(picture.subsurface(picture.get_rect().scale_by(0.3, 0.4)), PAPER) > 0.02


def step_through_the_menu(owner):
    return lambda: owner.press("red flip")


def test_the_install_runs_as_the_guide_says(box):
    box.switch_on()
    said = box.owner("git clone /mnt/shop/slaptable.git && slaptable/install.sh", limit_s=INSTALL_S)
    assert said.strip().endswith("After `sudo reboot` the table opens by itself.")


def test_after_a_reboot_come_the_splash_and_the_button_finder(owner, box):
    box.shut_down("reboot")
    box.switch_on()
    owner.sees("splash", shows_the_splash, limit_s=400, every_s=0.1)
    owner.waits_for_the_table()
    owner.sees_the_first_screen("finder")
    assert not has_a_pointer(box)


def test_the_buttons_are_found_and_the_menu_comes(owner, box):
    assert not owner.hears("card", lambda: None)
    assert owner.hears("card", lambda: owner.press("red slap"))
    owner.press(*[f"{place} {kind}" for place in PLACES for kind in ("slap", "flip")][1:], "menu")
    owner.sees_lamps("red slap")
    saved = box.folder / "config.toml"
    saved.write_text(box.root(f"cat {HOME}/config.toml"))
    assert load_config(saved).wiring == PI_WIRING
    owner.sees_the_first_screen("menu")


def test_a_whole_game_is_played_on_bouncing_buttons(owner, box):
    players = Players(owner)
    players.sit_down()
    owner.sees("empty-table", lambda shot: not card_in_the_middle(shot))
    assert owner.hears("card", lambda: players.play_until(lambda: players.presses))
    table = owner.sees("first-card", card_in_the_middle)
    players.play_until(lambda: players.races == 2)
    races = players.races
    players.play_wildly()
    owner.sees("scorecard", lambda shot: likeness(shot, table) < 0.5)
    owner.sees_lamps("red slap")

    saved = players.saved_game()
    game = replay(saved)
    assert game.referee.winner == 0
    verdicts = [(slap.seat, slap.verdict) for slap in game.slaps[: 2 * races]]
    assert verdicts == [(0, Verdict.WON), (1, Verdict.LATE)] * races != []
    assert sum(entry.action != "shown" for entry in saved.inputs) == players.presses
    until(owner.records, "the records")
    assert {name: r["wins"] for name, r in owner.records().items()} == {"Fox": 1, "Owl": 0}


def test_the_log_is_short_and_the_doctor_reports_what_the_table_found(owner):
    assert len(owner.log()) <= 20
    assert "ALSA" not in str(owner.log())
    findings = owner.asks_the_doctor()
    assert re.fullmatch(
        r"ok 800×480 at \d+ Hz, drawn by opengles2, through kmsdrm", findings["Display"]
    )
    assert findings["Sound"] == "ok the default output, through alsa"
    assert findings["Service"] == "ok running"


def test_a_game_outlives_a_power_cut(owner, box):
    players = Players(owner)
    players.start(lambda: owner.press("red slap"))  # Rematch
    players.play_until(lambda: players.presses >= 6)
    before = players.saved_game().inputs
    time.sleep(5)  # the last quarter of a second may be lost, and this card is slow
    box.cut_the_power()
    owner.switch_on()
    owner.sees_the_first_screen("cut-short")
    owner.press("red slap")
    players.play_until(lambda: players.presses >= 10)
    assert players.saved_game().inputs[: len(before)] == before
    players.play_wildly()
    until(lambda: owner.records()["Fox"]["wins"] == 2, "the second win in the records")


def test_a_renderer_that_draws_nothing_gives_way_to_one_that_draws(owner):
    with owner.service_changed("Environment=SDL_RENDER_DRIVER=opengl"):
        owner.waits_for_the_table()
        owner.sees_the_first_screen("second-renderer")
        assert "drawn by opengles2" in owner.asks_the_doctor()["Display"]


def test_with_no_way_to_draw_the_console_and_the_doctor_say_why(owner, box):
    with owner.service_changed("Environment=SDL_VIDEO_EGL_DRIVER=/nowhere"):
        owner.reads_on_the_console("no-renderer", "no renderer works")
        assert owner.asks_the_doctor()["Display"].startswith("FAIL The screen could not be opened")
        box.key("ctrl-alt-f2")
        owner.reads_on_the_console("login-beside-a-failure", "login:")
        until(lambda: "another console" in owner.log()[-2], "the restarted table to stand back")
        assert box.root("cat /sys/class/tty/tty0/active") == "tty2\n"
        box.key("ctrl-alt-f7")
        between_tries = "systemctl show -p SubState slaptable | grep -q stop-post"
        box.root(f"until {between_tries}; do sleep 0.5; done; systemctl stop slaptable")
        owner.reads_on_the_console("stopped-while-failing", "login:")
        box.root("test ! -e /run/slaptable")
    box.root("systemctl start slaptable")
    owner.waits_for_the_table()


def test_failing_on_a_busy_pin_is_not_taken_for_switching_on(owner, box):
    untouched = f"grep untouched_starts {HOME}/settings.json"
    before = box.root(untouched)
    hog = "import gpiod, signal; pin = gpiod.request_lines('/dev/gpiochip0', {22: None}, 'hog')"
    box.root(f"""systemctl stop slaptable
        systemd-run -qu hog /opt/slaptable/bin/python -c "{hog}; signal.pause()"
        until grep -q hog /sys/kernel/debug/gpio; do sleep 1; done
        systemctl start --no-block slaptable""")
    until(lambda: "hog" in box.root("cat /run/slaptable/status.json", check=False), "the failure")
    owner.sees("busy-pin", lambda shot: share_of(shot, INK) > 0.01)
    restarts = "systemctl show --value -p NRestarts slaptable"
    until(lambda: int(box.root(restarts)) >= 2, "two restarts", 300, every_s=2)
    box.root("systemctl stop hog")
    owner.waits_for_the_table()
    owner.sees_the_first_screen("after-a-busy-pin")
    assert box.root(untouched) == before
    assert sum("hog" in line for line in owner.log()) == 1


def test_a_damaged_configuration_does_not_keep_the_table_shut(owner, box):
    box.root(f"sed -i s/slap/sl%p/ {HOME}/config.toml && systemctl restart slaptable")
    owner.sees_lamps("red slap", "green slap")
    assert "config.toml" in owner.log()[-3]
    owner.sees("damaged-configuration", shows_a_notice)
    box.root(f"sed -i s/sl%p/slap/ {HOME}/config.toml && systemctl restart slaptable")


def test_phones_need_the_owners_leave_and_their_secret_stays_out_of_the_log(owner, box):
    listening = "grep -c ' 0A ' /proc/net/tcp"
    owner.choose("People, phones, game night", "Phones")
    owner.sees("phones-barred", shows_a_notice)
    assert box.root(listening, check=False) == "0\n"
    box.root("slaptable install --phones && systemctl restart slaptable")
    owner.waits_for_the_table()
    owner.sees_the_first_screen("phones-allowed")
    assert box.root(listening, check=False) == "0\n"
    owner.choose("People, phones, game night", "Phones")
    address = read_qr_code(owner.sees("phones", read_qr_code))
    fetch = f"import urllib.request as r; print(r.urlopen('{address}').read().decode())"
    assert "Take a place" in box.root(f'/opt/slaptable/bin/python -c "{fetch}"')
    assert address.rpartition("/")[2] not in box.root("journalctl -b -q -o cat")
    box.root("systemctl restart slaptable")
    owner.waits_for_the_table()


def test_the_service_hears_a_usb_joystick_that_is_plugged_in(owner, box):
    menu = owner.sees_the_first_screen("before-the-joystick")
    events = [creation(), report_of(0), report_of()]
    writes = "; sleep 4; ".join(f"base64 -d <<<{base64.b64encode(e).decode()} >&3" for e in events)
    box.root(f"modprobe uhid; exec 3<>/dev/uhid; {writes}; exec 3>&-")
    owner.sees("usb-questions", lambda shot: likeness(shot, menu) < 0.6)
    assert "New: Arcade" in str(owner.log())
    box.key("esc")


def test_a_keyboard_reaches_a_login_and_the_table_hears_nothing_of_it(owner, box):
    menu = owner.sees_the_first_screen("before-the-login")
    box.key("ctrl-alt-f2")
    owner.reads_on_the_console("login", "login:")
    owner.sees_lamps()
    box.key(*"pi", "ret")
    owner.reads_on_the_console("password", "Password:")
    box.key(*"raspberry", "ret")
    owner.reads_on_the_console("logged-in", "pi@table")
    box.key("ctrl-alt-f7")
    owner.sees("after-the-login", lambda shot: likeness(shot, menu) > 0.99)


def test_stopped_it_leaves_a_login_and_the_doctor_opens_the_screen_itself(owner, box):
    box.root("systemctl stop slaptable")
    owner.reads_on_the_console("stopped", "login:")
    findings = owner.asks_the_doctor()
    assert findings["Display"].startswith("ok 800×480")
    assert findings["Sound"].startswith("ok")


def test_left_alone_it_sleeps_and_the_waking_press_does_nothing_else(owner, box):
    sooner = "import slaptable.ui.window.standby as s; s.SLEEP_AFTER_US = 20_000_000"
    program = f"{sooner}; import slaptable.app.appliance as a; a.main()"
    with owner.service_changed("ExecStart=", f'ExecStart=/opt/slaptable/bin/python -c "{program}"'):
        owner.waits_for_the_table()
        menu = owner.sees_the_first_screen("before-sleep")
        for wake in (lambda: owner.press("red slap"), lambda: box.root("box-touch.py 0.2 0.2")):
            until(lambda: not has_a_picture(box), "the screen to go off", every_s=1)
            assert not owner.lamps()
            wake()
            owner.sees("awake", lambda shot: likeness(shot, menu) > 0.99, limit_s=15)
            assert has_a_picture(box)
        assert owner.hears("card", step_through_the_menu(owner))


def test_a_mouse_that_moves_brings_a_pointer(owner, box):
    box.plug_in("mouse", "usb-mouse")
    nudge = [{"type": "rel", "data": {"axis": "x", "value": 9}}]
    until(lambda: box.monitor("input-send-event", events=nudge) or has_a_pointer(box), "a pointer")


def test_a_4k_tv_gets_60_hz(owner, box):
    edid = base64.b64encode(a_4k_tv()).decode()
    box.root(f"mkdir -p /lib/firmware && base64 -d <<<{edid} >/lib/firmware/tv.bin")
    owner.reboot((3840, 2160), kernel_line="drm.edid_firmware=tv.bin")
    owner.sees_the_first_screen("4k-tv", size=(1920, 1080))
    assert 'mode: "1920x1080": 60 ' in box.root(GRAPHICS)
    owner.press("red flip")  # or the next start has a notice about buttons that nobody touches
    box.root("systemctl stop slaptable")
    until(lambda: 'mode: "3840x2160": 30 ' in box.root(GRAPHICS), "the console's own mode")


def test_a_late_screen_gets_the_table_and_no_sound_is_owned_up_to(owner, box):
    box.shut_down()
    box.switch_on(sound_card=False, kernel_line="video=Virtual-1:d")
    until(lambda: "Waiting for a screen" in str(owner.log()), "the log to say why", 300, 2)
    assert owner.asks_the_doctor()["Display"].startswith("FAIL No screen answers")
    box.root(f"echo on >{CONNECTOR}/status")
    owner.sees("late-screen-and-silent", shows_a_notice, limit_s=300)
    owner.sees_the_first_screen("late-screen")
    assert json.loads(box.root(f"cat {HOME}/settings.json"))["untouched_starts"] < 2
    assert owner.log()[-1] == "No sound output works, so the table is silent."
    assert owner.asks_the_doctor()["Sound"].startswith("warn No output opens")


def test_sound_follows_a_speaker_that_is_plugged_in_unplugged_and_plugged_in(owner, box):
    for _ in range(2):
        box.plug_in(**A_SPEAKER)
        until(lambda: owner.hears("speaker", step_through_the_menu(owner)), "the speaker")
        box.unplug(A_SPEAKER["name"])
        until(lambda: "silent" in owner.log()[-1], "a notice")
    assert "ALSA lib" not in str(owner.log())


def test_a_default_output_that_will_not_open_gives_way_to_one_that_will(owner, box):
    box.plug_in(**A_SPEAKER)
    with owner.service_changed("Environment=AUDIODEV=hw:9"):
        owner.waits_for_the_table()
        until(lambda: owner.hears("speaker", step_through_the_menu(owner)), "the speaker")
        assert "USB" in owner.asks_the_doctor()["Sound"]
    box.root("systemctl restart slaptable")
    owner.waits_for_the_table()


def test_the_service_menu_shuts_the_box_down(owner, box):
    with suppress(ConnectionResetError):  # it may go off with the button still down
        owner.choose("More", "Service", "Shut down")
    until(lambda: not box.is_on, "the box to go off", 200)
    owner.switch_on()
    assert "powering down" in box.root("journalctl -b -1 -u systemd-logind").lower()


def test_an_update_from_the_release_keeps_its_records(owner, box):
    box.owner(
        f"""set -e; cd slaptable; sudo systemctl stop slaptable; git reset -q --hard {RELEASED}
        sudo find {HOME} /var/cache/slaptable -mindepth 1 ! -name config.toml -delete
        ./install.sh; sudo systemctl start slaptable""",
        limit_s=INSTALL_S,
    )
    owner.sees_lamps("red slap")
    assert share_of(box.screen("released"), "black") == 1  # which is why the renderer is tested
    players = Players(owner)
    players.sit_down(presses_to_join=1)
    players.play_wildly()
    records = until(owner.records, "the records")

    box.owner("cd slaptable && git pull -q && ./install.sh", limit_s=INSTALL_S)
    owner.waits_for_the_table()
    owner.sees_the_first_screen("updated")
    owner.sees_lamps("red slap", "green slap")
    assert owner.records() == records


def test_uninstalling_leaves_a_login_and_the_records(owner, box):
    records = box.root(f"sha256sum {HOME}/games/*.jsonl")
    box.owner("slaptable/install.sh --uninstall")
    box.shut_down("reboot")
    box.switch_on()
    owner.reads_on_the_console("uninstalled", "login:")
    assert box.root(f"sha256sum {HOME}/games/*.jsonl && test -s {HOME}/records.sqlite") == records
    assert not box.root("find /etc /opt /usr/local /var/cache -iname '*slaptable*'")
    assert "slaptable" not in box.root("cat /boot/firmware/config.txt")
