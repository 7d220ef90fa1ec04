"""The table's own block in the Pi's config.txt. Every other byte of the file is the owner's."""

import re

_BEGIN, _END = b"# slaptable: begin", b"# slaptable: end"
_BLOCK = re.compile(rb"(?:\r?\n)?^%s\b.*?^%s\b[^\n]*\n?" % (_BEGIN, _END), re.DOTALL | re.MULTILINE)
_OWN_POWER_BUTTON = re.compile(rb"^[ \t]*dtoverlay[ \t]*=[ \t]*gpio-shutdown\b", re.MULTILINE)
_I2C = re.compile(
    rb"^[ \t]*dtparam[ \t]*=(?:[^#\n]*,)?[ \t]*i2c(?:_arm|1)?(?:=(?:on|true|yes|1))?\s*(?:[,#]|$)",
    re.MULTILINE,
)


def uses_i2c(config: bytes) -> bool:
    """I2C's clock is on GPIO3, where the power button would go."""
    return bool(_I2C.search(config))


def with_block(config: bytes, *, power_button: bool = True) -> bytes:
    lines = [b"", _BEGIN, b"[all]"]
    lines += [b"# Lamps go out when the table lets go of their pins.", b"dtparam=strict_gpiod"]
    if power_button and not _OWN_POWER_BUTTON.search(without_block(config)):
        lines += [b"# A power button, from GPIO3 to ground. Hold it for 2 s."]
        lines += [b"dtoverlay=gpio-shutdown,debounce=2000"]
    block = _newline(config).join([*lines, _END, b""])
    return _BLOCK.sub(block, config, count=1) if _BLOCK.search(config) else config + block


def without_block(config: bytes) -> bytes:
    def leftover(block: re.Match[bytes]) -> bytes:
        # Lines added below the block rely on its [all] header, so keep that.
        newline = _newline(config)
        return newline + b"[all]" + newline if config[block.end() :].strip() else b""

    return _BLOCK.sub(leftover, config)


def _newline(config: bytes) -> bytes:
    return b"\r\n" if b"\r\n" in config else b"\n"
