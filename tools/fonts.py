"""Rearranges the shipped fonts so that they letter quickly: `python -m tools.fonts`.

SDL_ttf keeps each glyph in one of 256 slots, chosen by its number. In Fira Sans as published,
digits and letters share slots, and are drawn afresh for every line that has both.
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from slaptable.ui import draw

FONTS = sorted((Path(draw.__file__).parent / "fonts").glob("*.ttf"))


def rearrange(path: Path) -> None:
    """Every character stays. Small capitals and the other styles that are never asked for go."""
    font = TTFont(path, recalcTimestamp=False)
    features = ["ccmp", "kern", "liga", "mark", "mkmk"]
    options = subset.Options(layout_features=features, notdef_outline=True, name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font["glyf"].ensureDecompiled()  # or an accented letter keeps the old numbers of its parts
    names = font.getBestCmap()
    latin_1, punctuation, ligatures = range(0x100), range(0x2010, 0x203B), (0xFB01, 0xFB02)
    common = (*latin_1, *punctuation, *ligatures, *map(ord, "→↓⌫"))
    first = [".notdef", *(names[code] for code in common if code in names)]
    font.reorderGlyphs(list(dict.fromkeys([*first, *font.getGlyphOrder()])))
    font.save(path)


if __name__ == "__main__":
    for shipped in FONTS:
        rearrange(shipped)
