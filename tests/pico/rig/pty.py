"""A serial port with our own code on its far end."""

import os
import select
from contextlib import suppress
from pathlib import Path


class Pty:
    """Its name stays the same when it is made again."""

    def __init__(self, name):
        import tty

        self.name = Path(name)
        self._far_end, near_end = os.openpty()
        tty.setraw(near_end)
        os.set_blocking(self._far_end, False)
        self.name.symlink_to(os.ttyname(near_end))
        os.close(near_end)

    @property
    def is_open(self):
        poll = select.poll()
        poll.register(self._far_end, select.POLLHUP)
        return not poll.poll(0)

    def say(self, data):
        """Returns how much of it there was room for."""
        with suppress(BlockingIOError):
            return os.write(self._far_end, data)
        return 0

    def listen(self):
        with suppress(OSError):  # nothing has been written, or nobody has the port open
            return os.read(self._far_end, 65_536)
        return b""

    def close(self):
        self.name.unlink()
        os.close(self._far_end)
