"""The virtual box: a computer under QEMU's software emulation, and what one can do to it."""

import base64
import json
import os
import re
import select
import shlex
import shutil
import signal
import socket
import subprocess
import time
import uuid
from contextlib import suppress
from pathlib import Path

import pygame

from tests.box import shop

_LINE = "/sys/devices/platform/gpio-sim.0/gpiochip0/sim_gpio{}"
_KERNEL_LINE = "fsck.repair=yes console=tty1 quiet panic=-1 mitigations=off cryptomgr.notests"
_QEMU = {
    "amd64": ("qemu-system-x86_64 -machine i8042=off -cpu Nehalem", "console=ttyS0 tsc=reliable"),
    "arm64": (
        "qemu-system-aarch64 -machine virt -cpu cortex-a72",
        "console=ttyAMA0 initcall_blacklist=pl061_gpio_driver_init",  # or that is gpiochip0
    ),
}
# One arcade button's edges as it closed, and a worse switch's as it opened.
_CLOSING_US = (0, 8, 12, 268, 560, 564, 572)
_OPENING_US = (0, 900, 4_000)


def until(condition, what, limit_s=120, every_s=0.2):
    """The box runs in real time, so wait for what it does. The limit only ends a failure."""
    give_up = time.monotonic() + limit_s
    while not (answer := condition()):
        assert time.monotonic() < give_up, f"waited in vain for {what}"
        time.sleep(every_s)
    return answer


def bouncing(pin, at_us=0, hold_us=120_000):
    """The edges of one press, as (at_us, pin, level)."""
    return [(at_us + us, pin, n % 2) for n, us in enumerate(_CLOSING_US)] + [
        (at_us + hold_us + us, pin, 1 - n % 2) for n, us in enumerate(_OPENING_US)
    ]


class VirtualBox:
    """Its card, screenshots, recorded sound and console log are kept in `folder`."""

    def __init__(self, folder, system):
        self.folder, self.system = folder, system
        self._blank = shop.blank_card(system)
        self._agent = None

    def put_in_a_blank_card(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        shop.stock_repository(self.folder / "shop")
        shop.stock_wheels(self.folder / "shop", self.system)
        for disk in ("root", "boot"):
            create = ["qemu-img", "create", "-qf", "qcow2", "-F", "raw", "-b"]
            files = [self._blank / f"{disk}.img", self.folder / f"{disk}.qcow2"]
            subprocess.run(create + files, check=True)

    def switch_on(self, screen=(800, 480), *, sound_card=True, kernel_line="", options="-smp 1"):
        """A reboot switches it off, to be switched on again from here.

        With a second processor QEMU 7.2 now and then runs code that the kernel has since patched,
        and the kernel panics.
        """
        assert not self.is_on
        qemu, console = _QEMU[self.system.arch]
        here, blank = shlex.quote(str(self.folder)), shlex.quote(str(self._blank))
        shared = "local,security_model=none,readonly=on"
        command = f"""
            {qemu} -accel tcg -m 1024 -nodefaults -nic none -display none -no-reboot
            -daemonize -pidfile {here}/qemu.pid -qmp unix:{here}/qmp,server=on,wait=off
            -kernel {blank}/vmlinuz -initrd {blank}/initramfs -serial file:{here}/console.log
            -append '{console} {_KERNEL_LINE} {kernel_line}'
            -drive file={here}/root.qcow2,if=virtio -drive file={here}/boot.qcow2,if=virtio
            -virtfs {shared},mount_tag=debs,path={blank}/debs
            -virtfs {shared},mount_tag=shop,path={here}/shop
            -chardev socket,id=agent,path={here}/agent,server=on,wait=off
            -device virtio-serial-pci -device virtserialport,chardev=agent,name=agent
            -device virtio-gpu-pci,xres={screen[0]},yres={screen[1]} -device virtio-rng-pci
            -device qemu-xhci -device usb-kbd
            -audiodev wav,id=speaker,path={here}/speaker.wav {options}
        """
        if sound_card:
            command += f"""
                -audiodev wav,id=card,path={here}/card.wav
                -device intel-hda -device hda-output,audiodev=card
            """
        subprocess.run(shlex.split(command), check=True)
        self._agent = None

    @property
    def is_on(self):
        return self._pid() is not None

    def cut_the_power(self):
        """Whatever the system had not written to the card is lost."""
        if pid := self._pid():
            process = os.pidfd_open(pid)
            os.kill(pid, signal.SIGKILL)
            select.select([process], [], [])  # until its last thread has let go of the card
            os.close(process)

    def shut_down(self, how="poweroff"):
        with suppress(ConnectionResetError):
            self.root(f"systemctl {how}")
        until(lambda: not self.is_on, "the box to go off", 200)

    def root(self, script, limit_s=300, check=True):
        """Run a script once the system is up, and return what it prints."""
        if self._agent is None:
            link = self._connect("agent")
            self._agent = link, link.makefile("rb")
        link, lines = self._agent
        link.settimeout(limit_s)
        tag = uuid.uuid4().hex
        link.sendall(b"%s %s\n" % (tag.encode(), base64.b64encode(script.encode())))
        said = ""
        for line in lines:
            said += line.decode(errors="replace")
            if end := re.search(rf"{tag} (\d+)\n", said):
                assert end[1] == "0" or not check, f"`{script}` failed:\n{said}"
                return said[: end.start()]
        raise ConnectionResetError(f"The box went off during `{script}`:\n{said}")

    def owner(self, script, **options):
        return self.root(f"su --login pi -c {shlex.quote(script)}", **options)

    def drive(self, edges):
        lines = "\n".join(" ".join(map(str, edge)) for edge in sorted(edges))
        self.root(f"exec inject >/dev/null <<END\n{lines}\nEND")

    def press(self, *pins, hold_s=0.12, gap_s=0.8):
        for pin in pins:
            self.drive(bouncing(pin, hold_us=round(hold_s * 1e6)))
            time.sleep(gap_s)

    def high(self, pins):
        """Which of these pins are high, as a lit lamp's is."""
        levels = self.root("cat " + " ".join(f"{_LINE.format(pin)}/value" for pin in pins))
        return {pin for pin, level in zip(pins, levels.split(), strict=True) if level == "1"}

    def key(self, *chords, gap_s=0.3):
        """By QEMU's names for keys: ret, esc, ctrl-alt-f2."""
        for chord in chords:
            keys = [{"type": "qcode", "data": name} for name in chord.split("-")]
            self.monitor("send-key", keys=keys)
            time.sleep(gap_s)

    def plug_in(self, name, driver, **properties):
        self.monitor("device_add", id=name, driver=driver, **properties)

    def unplug(self, name):
        self.monitor("device_del", id=name)

    def screen(self, name=None):
        """What the graphics card sends out, less the pointer. Given a name, it is kept."""
        kind = "png" if name else "ppm"  # compressing it would slow the box down
        path = self.folder / f"{name or 'latest'}.{kind}"
        self.monitor("screendump", filename=str(path), format=kind)
        return pygame.image.load(path)

    def monitor(self, command, /, **arguments):
        requests = {"execute": "qmp_capabilities"}, {"execute": command, "arguments": arguments}
        with self._connect("qmp") as link, link.makefile("rw") as stream:
            for request in requests:
                print(json.dumps(request), file=stream, flush=True)
                reply = next(r for r in map(json.loads, stream) if "return" in r or "error" in r)
                assert "error" not in reply, reply
        return reply["return"]

    def _connect(self, name):
        link = socket.socket(socket.AF_UNIX)
        link.settimeout(60)
        link.connect(str(self.folder / name))
        return link

    def _pid(self):
        pid_file = self.folder / "qemu.pid"
        try:
            pid = int(pid_file.read_text())
            return pid if bytes(pid_file) in Path(f"/proc/{pid}/cmdline").read_bytes() else None
        except OSError:
            return None
