"""The cards' typeface, FiraGO, which the `pymupdf-fonts` package ships under the SIL licence."""

from __future__ import annotations

import functools

STYLES = {"regular": "figo", "bold": "figbo", "italic": "figit"}


@functools.cache
def font_file(style: str) -> bytes:
    import pymupdf_fonts

    return bytes(pymupdf_fonts.myfont(STYLES[style]))
