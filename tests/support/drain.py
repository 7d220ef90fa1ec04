"""Waiting for the store's writer, which the product never does."""

from threading import Event

from slaptable.store.store import Store
from slaptable.store.writer import Writer


def drain(store: Store | Writer) -> None:
    """Block until all that was asked for is done."""
    writer = store._writer if isinstance(store, Store) else store
    idle_work, done = writer._idle_work, Event()

    def noting_the_end() -> bool:
        more = False
        try:
            return (more := idle_work())
        finally:
            if not (more or writer._woken):
                writer._idle_work = idle_work
                done.set()

    if not writer._closing:
        writer.submit(lambda: setattr(writer, "_idle_work", noting_the_end))
        done.wait()
