"""What the Pico's `main.py` runs."""

from time import sleep_us

from slaptable.pico.station import Station

REST_US = 250  # longer than a spike, so that two polls of a pin cannot meet the same one


def run() -> None:
    station = Station()
    try:
        while True:
            station.step()
            sleep_us(REST_US)
    finally:
        station.close()
