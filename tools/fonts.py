"""Trims the shipped fonts so that they letter quickly: `python -m tools.fonts`.

Every character stays, with its outline and its spacing.
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.ttProgram import Program

from slaptable.ui import draw

FONTS = sorted((Path(draw.__file__).parent / "fonts").glob("*.ttf"))
_LATIN_1, _PUNCTUATION, _LIGATURES = range(0x100), range(0x2010, 0x203B), (0xFB01, 0xFB02)
_EVERYDAY = (*_LATIN_1, *_PUNCTUATION, *_LIGATURES, *map(ord, "→↓⌫"))


def drop_hints_and_unused_styles(font: TTFont) -> None:
    """Hints double what a new letter costs, and at these sizes hardly show."""
    options = subset.Options(
        hinting=False,
        layout_features=["ccmp", "kern", "liga", "mark", "mkmk"],
        name_IDs=["*"],
        notdef_outline=True,
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    # FreeType makes up hints of its own, unless the font has a program of over seven bytes.
    font["prep"] = newTable("prep")
    font["prep"].program = Program()
    font["prep"].program.fromAssembly(["RTG[ ]"] * 8)


def put_everyday_glyphs_first(font: TTFont) -> None:
    """SDL_ttf keeps a glyph in one of 256 slots, by its number. Two in one slot evict each other,
    as the digits and letters of Fira Sans do as published."""
    font["glyf"].ensureDecompiled()  # or an accented letter keeps the old numbers of its parts
    names = font.getBestCmap()
    first = [".notdef", *(names[code] for code in _EVERYDAY if code in names)]
    font.reorderGlyphs(list(dict.fromkeys([*first, *font.getGlyphOrder()])))


if __name__ == "__main__":
    for path in FONTS:
        shipped = TTFont(path, recalcTimestamp=False)
        drop_hints_and_unused_styles(shipped)
        put_everyday_glyphs_first(shipped)
        shipped.save(path)
