import os
import sys
import wave
from array import array

import pygame
import pytest

from slaptable.ui.sound import outputs, player
from slaptable.ui.sound.cues import Cue, recording
from slaptable.ui.sound.outputs import listed_outputs
from slaptable.ui.sound.player import Sounds
from tests.support.look import Watched, deal_of
from tools.sounds import RATE, synthesise


@pytest.fixture(autouse=True)
def _close_the_mixer():
    yield
    pygame.mixer.quit()


def opened(*settings, clock=lambda: 0):
    sounds = Sounds(*settings, clock=clock)
    sounds.notices = []
    sounds.on_change = sounds.notices.append
    sounds.prepare()
    return sounds


class Outputs:
    """Which outputs are there, and which of them will open. Each is really SDL's dummy."""

    def __init__(self, monkeypatch):
        self.listed, self.working, self.tried = [], set(), []
        real = pygame.mixer.init

        def init(rate, size, channels, buffer, name, **options):
            self.tried.append(name := name or os.environ.get("AUDIODEV", "default"))
            if name not in self.working:
                raise pygame.error("ALSA: Couldn't open audio device")
            real(rate, size, channels, buffer, **options)

        monkeypatch.delenv("AUDIODEV", raising=False)
        monkeypatch.setattr(pygame.mixer, "init", init)
        for module in (outputs, player):
            monkeypatch.setattr(module, "listed_outputs", lambda: list(self.listed))

    def plug_in(self, *names):
        self.listed += names
        self.working.update(names)

    def unplug(self, name):
        self.listed.remove(name)
        self.working.remove(name)


@pytest.fixture
def there(monkeypatch):
    return Outputs(monkeypatch)


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [sound for channel in channels if (sound := channel.get_sound())]


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_audible_unclipped_and_ends_without_a_click(cue):
    samples = synthesise(cue)
    assert 2000 < max(map(abs, samples)) <= 30_000
    assert abs(samples[-1]) < 100


def test_a_slap_is_loud_within_two_milliseconds():
    assert max(map(abs, synthesise(Cue.SLAP)[: RATE // 500])) > 20_000


def test_a_game_sounds_as_it_goes():
    table = Watched(deal_of("KC 2D 3D", "KH"), animations=False)
    table.flip().slap(0, after_ms=200).wait(600).flip().slap(0, after_ms=300).wait(10)
    flip = [Cue.FLIP, Cue.CHALLENGE]
    assert table.cues == [*flip, Cue.BURN, *flip, Cue.WIN, Cue.VICTORY]


def test_the_volume_sets_how_loud_and_zero_plays_nothing():
    sounds = opened(0)
    sounds.play(Cue.VICTORY)
    assert not playing()
    assert not sounds.silent
    sounds.configure(5, None)
    assert [sound.get_volume() for sound in sounds._sounds.values()] == [0.25] * len(Cue)


def test_an_output_that_has_gone_gives_way_to_the_default():
    sounds = opened(7, "An unplugged speaker")
    assert not sounds.silent
    assert "An unplugged speaker" not in listed_outputs()


def test_with_no_device_play_goes_on_and_a_device_can_come_later(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "nonesuch")
        sounds = opened(7)
        sounds.play(Cue.SLAP)
        assert sounds.silent
        assert listed_outputs() == []
    sounds.configure(8, None)
    assert not sounds.silent


def test_the_mixer_lags_by_under_6_ms_and_plays_a_cue_at_its_own_speed():
    sounds = opened(7)
    assert 256 <= outputs.BUFFER < 0.006 * pygame.mixer.get_init()[0]
    length_s = len(synthesise(Cue.VICTORY)) / RATE
    assert sounds._sounds[Cue.VICTORY].get_length() == pytest.approx(length_s, abs=0.001)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux waits for the screen's refresh")
def test_the_end_of_a_sound_calls_no_python():
    opened(7).play(Cue.VICTORY)
    pygame.mixer.stop()
    assert playing()  # pygame's callback, which needs the GIL, would have let go of it


def test_a_default_that_will_not_open_gives_way_to_a_usb_speaker_before_a_socket(there):
    there.listed = ["vc4-hdmi-0"]
    there.plug_in("Headphones", "Speaker, USB Audio")
    sounds = opened(7)
    assert sounds.output == "Speaker, USB Audio"
    assert player.listed_outputs() == ["vc4-hdmi-0", "Headphones", "Speaker, USB Audio"]


def test_the_chosen_speaker_is_left_and_come_back_to_with_a_notice_each_time(there):
    there.working.add("default")
    there.plug_in("Speaker")
    sounds = opened(7, "Speaker")
    for change in (there.unplug, there.plug_in):
        change("Speaker")
        sounds.prepare()
    assert sounds.notices == [
        "",
        "The chosen sound output is missing. Sound is on the default output.",
        "Sound is on Speaker.",
    ]


def test_silence_is_owned_up_to_once_and_nothing_is_tried_until_something_changes(there):
    there.listed = ["vc4-hdmi-0"]
    sounds = opened(7)
    for _ in range(5):
        sounds.prepare()
    assert sounds.notices == ["No sound output works, so the table is silent."]
    assert there.tried == ["default", "vc4-hdmi-0"]


@pytest.mark.parametrize(("free_at_s", "output"), [(5, outputs.DEFAULT), (99, "Headphones")])
def test_an_output_that_was_busy_is_tried_again_but_not_for_ever(there, free_at_s, output):
    there.plug_in("Headphones")
    now_s = 0
    sounds = opened(7, clock=lambda: now_s * 1_000_000)
    while (now_s := now_s + 1) < 200:
        if now_s == free_at_s:
            there.working.add("default")
        sounds.prepare()
    assert sounds.output == output


def test_in_a_game_a_new_speaker_waits_for_a_card_to_fly(there):
    sounds = opened(7)
    there.plug_in("Speaker")
    sounds.play(Cue.SLAP)
    assert sounds.silent
    sounds.play(Cue.FLIP)
    assert sounds.output == "Speaker"


def test_a_tv_that_is_switched_on_becomes_the_default_unless_the_owner_named_one(
    there, monkeypatch
):
    there.working = {"default", "hdmi", "own"}
    speakers = [None]
    sounds = opened(7, None, lambda: speakers[0])
    speakers[0] = "hdmi"
    sounds.prepare()
    monkeypatch.setenv("AUDIODEV", "own")
    sounds.reopen()
    sounds.prepare()
    assert there.tried == ["default", "hdmi", "own"]


@pytest.mark.parametrize("cue", Cue)
def test_the_shipped_sounds_are_what_their_recipes_make(cue):
    with wave.open(str(recording(cue))) as wav:
        shipped = array("h", wav.readframes(wav.getnframes()))
    assert max(abs(a - b) for a, b in zip(shipped, synthesise(cue), strict=True)) <= 1
