import pytest

from slaptable.boards import chip
from tests.support.device_tree import PI_4, PI_5, write_tree

SOUND = dict.fromkeys((18, 19, 20, 21), "I2S sound")


@pytest.mark.parametrize(
    ("nodes", "switched_on", "pins"),
    [
        ({}, [], {}),
        (PI_4, [], {}),
        (PI_4, ["i2s"], SOUND),
        (PI_4, ["i2c1", "spi0"], {2: "I2C", 3: "I2C", 9: "SPI", 10: "SPI", 11: "SPI"}),
        (PI_5, ["i2s"], SOUND),
        (PI_5, ["i2s_clk_consumer"], SOUND),
    ],
)
def test_a_bus_has_its_pins_only_while_it_is_on(tmp_path, monkeypatch, nodes, switched_on, pins):
    monkeypatch.setattr(chip, "DEVICE_TREE", write_tree(tmp_path, nodes, switched_on))
    assert chip.bus_pins() == pins
