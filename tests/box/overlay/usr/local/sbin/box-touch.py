#!/usr/bin/python3 -I
"""Plugs in a multi-touch panel, as QEMU 7.2 has none, and taps it at fractions X and Y."""

import os
import struct
import subprocess
import sys
import time
from fcntl import ioctl

SPAN = 4095
SYN, KEY, ABS = 0, 1, 3
BTN_TOUCH, PROP_DIRECT = 0x14A, 1
X, Y, SLOT, MT_X, MT_Y, TRACKING_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
SET_EVBIT, SET_KEYBIT, SET_PROPBIT = 0x40045564, 0x40045565, 0x4004556E
DEV_CREATE, DEV_SETUP, ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504


def send(*events):
    os.write(panel, b"".join(struct.pack("llHHi", 0, 0, *e) for e in (*events, (SYN, 0, 0))))


panel = os.open("/dev/uinput", os.O_WRONLY)
ioctl(panel, SET_EVBIT, KEY)
ioctl(panel, SET_EVBIT, ABS)
ioctl(panel, SET_KEYBIT, BTN_TOUCH)
ioctl(panel, SET_PROPBIT, PROP_DIRECT)
for axis, top in {X: SPAN, Y: SPAN, MT_X: SPAN, MT_Y: SPAN, SLOT: 9, TRACKING_ID: 65535}.items():
    ioctl(panel, ABS_SETUP, struct.pack("H6i", axis, 0, 0, top, 0, 0, 0))
ioctl(panel, DEV_SETUP, struct.pack("4H80sI", 0x18, 0, 0, 0, b"touch screen", 0))
ioctl(panel, DEV_CREATE)
subprocess.run(["udevadm", "settle"], check=True)
time.sleep(2)  # for the table to open it

x, y = (int(float(fraction) * SPAN) for fraction in sys.argv[1:])
send((ABS, TRACKING_ID, 1), (ABS, MT_X, x), (ABS, MT_Y, y), (KEY, BTN_TOUCH, 1))
time.sleep(0.2)
send((ABS, TRACKING_ID, -1), (KEY, BTN_TOUCH, 0))
time.sleep(2)
