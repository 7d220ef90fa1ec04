"""What the Linux kernel knows of the screens, and of the sound that goes with them."""

from pathlib import Path

_HDMI_CARDS = {"HDMI-A-1": ("vc4hdmi0", "vc4hdmi"), "HDMI-A-2": ("vc4hdmi1",)}


def read_attribute(path: Path) -> str:
    """A file under /sys, or nothing if it has gone."""
    try:
        return path.read_text(encoding="ascii", errors="replace").strip()
    except OSError:
        return ""


def connectors(root: Path) -> dict[str, bool]:
    """Each socket for a screen, such as "HDMI-A-1", and whether a screen answers on it."""
    return {
        status.parent.name.partition("-")[2]: read_attribute(status) == "connected"
        for status in sorted(root.glob("sys/class/drm/card*-*/status"))
    }


def connected_screens(root: Path) -> list[str]:
    return [name for name, connected in connectors(root).items() if connected]


def screen_speakers(root: Path) -> str | None:
    """The ALSA device of an HDMI screen. A Pi's own default is often its headphone socket."""
    cards = (card for name in connected_screens(root) for card in _HDMI_CARDS.get(name, ()))
    # Not `hw:`, which on these cards takes only IEC958 frames.
    return next(
        (f"sysdefault:CARD={c}" for c in cards if (root / "proc/asound" / c).exists()), None
    )
