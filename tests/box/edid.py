"""How a 4K TV describes itself to a Pi 4, which cannot drive its 3840×2160 above 30 Hz."""

import struct

# CEA-861's timings: the clock in units of 10 kHz, then active, blanking, front porch and sync.
_4K_30 = 29_700, (3840, 560, 176, 88), (2160, 90, 8, 10)
_1080_30 = 7_425, (1920, 280, 88, 44), (1080, 45, 4, 5)
_1080_60 = 14_850, (1920, 280, 88, 44), (1080, 45, 4, 5)
_720_60 = 7_425, (1280, 370, 110, 40), (720, 30, 5, 5)


def _timing(clock, across, down):
    spans = (byte for a, b, _, _ in (across, down) for byte in (a, b, a >> 8 << 4 | b >> 8))
    syncs = across[2], across[3], down[2] << 4 | down[3]
    return struct.pack("<H9B6xB", clock, *(byte & 255 for byte in spans), *syncs, 0x1E)


def a_4k_tv():
    header = bytes.fromhex("00ffffffffffff00 4d81 0100 00000000 0120 0103 80a05a780a")
    no_other_modes = bytes(13) + b"\1" * 16
    timings = b"".join(_timing(*mode) for mode in (_4K_30, _1080_30, _1080_60, _720_60))
    block = header + no_other_modes + timings + b"\0"
    return block + bytes([-sum(block) % 256])
