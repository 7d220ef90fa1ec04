"""Times power-on to menu on the virtual box, for the last release and for this version.

Run it as `python -m tests.box.boot_time`. The system's share ends when the graphics driver has the
screen, in a boot with the table's service masked: nothing can show a menu sooner.
"""

import argparse
import shutil
import time
from functools import partial
from statistics import median

from slaptable.ui.draw.palette import ACCENT
from tests.box import shop
from tests.box.machine import VirtualBox, until
from tests.box.owner import Owner, share_of

INSTALL_S = 3000
CURE_FOR_THE_RELEASE = "systemd.setenv=SDL_RENDER_DRIVER=opengles2"


def has_the_screen(picture):
    return picture.size == (800, 480)


def shows_the_menu(picture):
    """Its first row is lit."""
    return has_the_screen(picture) and share_of(picture.subsurface(30, 62, 400, 30), ACCENT) > 0.8


def install(box, commit):
    """With the usual wiring, and booted once, as it is on any evening but the first."""
    box.switch_on()
    box.owner(
        f"""set -e; [ -d slaptable ] || git clone -q /mnt/shop/slaptable.git
        cd slaptable; git fetch -q; git reset -q --hard {commit}; ./install.sh""",
        limit_s=INSTALL_S,
    )
    box.shut_down()
    while not unless_spoiled(box, partial(first_evening, box)):
        pass


def first_evening(box):
    box.switch_on(kernel_line=CURE_FOR_THE_RELEASE, options="-smp 2")  # Mesa's cache goes by that
    box.root("until systemctl -q is-active slaptable; do sleep 1; done; sleep 5")
    if not shows_the_menu(box.screen()):
        box.press(22, 5, 23, 6, 24, 16, 25, 26, 4)
    Owner(box).sees("menu", shows_the_menu)
    Owner(box).press("red flip")
    box.shut_down()
    return True


def unless_spoiled(box, boot):
    """None if QEMU spoils the boot, as it now and then does with two processors."""
    try:
        return boot()
    except (OSError, StopIteration):
        if "int3" not in (box.folder / "console.log").read_text(errors="replace"):
            raise
        return None
    finally:
        box.cut_the_power()


def seconds_until(box, is_there, kernel_line=""):
    """On two processors, since a Pi has several."""

    def boot():
        began = time.monotonic()
        box.switch_on(kernel_line=kernel_line, options="-snapshot -smp 2")
        until(lambda: is_there(box.screen()), "the screen", 600)
        return time.monotonic() - began

    return unless_spoiled(box, boot) or seconds_until(box, is_there, kernel_line)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=shop.SYSTEMS, default="debian13")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    folder, system = shop.ROOT / "build/boot-time" / options.system, shop.SYSTEMS[options.system]
    released, now = VirtualBox(folder / "released", system), VirtualBox(folder / "now", system)
    if not (released.folder / "menu.png").exists():
        released.put_in_a_blank_card()
        install(released, shop.RELEASED)
    shutil.rmtree(now.folder, ignore_errors=True)
    shutil.copytree(released.folder, now.folder, ignore=shutil.ignore_patterns("qmp", "agent"))
    shop.stock_repository(now.folder / "shop")
    install(now, "origin/main")

    boots = {
        "system alone": (now, has_the_screen, "systemd.mask=slaptable.service"),
        "released": (released, shows_the_menu, CURE_FOR_THE_RELEASE),
        "now": (now, shows_the_menu),
    }
    rounds = [[seconds_until(*boot) for boot in boots.values()] for _ in range(options.rounds)]
    system_s = median(times[0] for times in rounds)
    for name, times in zip(boots, zip(*rounds, strict=True), strict=True):
        spread = f"({min(times):.1f} to {max(times):.1f})"
        print(f"{name:<14}{median(times):5.1f} s {spread}, ours {median(times) - system_s:.1f} s")


if __name__ == "__main__":
    main()
