"""The palette and the emblems. Each is an SVG path in a box of 100, filled by the even-odd rule."""

from __future__ import annotations

import math

PAPER, INK, NAVY, BRASS = "#f7eed8", "#22262e", "#16304d", "#c8962e"
BLUE, RED, TEAL, RUST, PLUM, OLIVE = (
    "#1d5a96", "#b3322a", "#1f6b66", "#9a5218", "#63406f", "#566327",
)  # fmt: skip


def tint(colour: str, strength: float) -> str:
    """The colour mixed with the paper's. A `strength` of 1 leaves it unchanged."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(PAPER[1:]), strict=True)
    return "#" + bytes(round(a * strength + b * (1 - strength)) for a, b in pairs).hex()


def _numbers(*numbers: float) -> str:
    return " ".join(f"{round(number, 1):g}" for number in numbers)


def _shape(*xy: float) -> str:
    return f"M {_numbers(*xy[:2])} L {_numbers(*xy[2:])} Z "


def _pair(*xy: float) -> str:
    """A shape and its mirror image."""
    return _shape(*xy) + _shape(*(n if i % 2 else 100 - n for i, n in enumerate(xy)))


def _box(left: float, top: float, right: float, bottom: float) -> str:
    return _shape(left, top, right, top, right, bottom, left, bottom)


def _disc(x: float, y: float, r: float) -> str:
    k = r * 0.5523
    curves = _numbers(
        *(x + r, y + k, x + k, y + r, x, y + r, x - k, y + r, x - r, y + k, x - r, y),
        *(x - r, y - k, x - k, y - r, x, y - r, x + k, y - r, x + r, y - k, x + r, y),
    )
    return f"M {_numbers(x + r, y)} C {curves} Z "


def _star(points: int, outer: float, inner: float, y: float = 50) -> str:
    xy: list[float] = []
    for step in range(points * 2):
        radius, angle = inner if step % 2 else outer, math.pi * step / points
        xy += [50 + radius * math.sin(angle), y - radius * math.cos(angle)]
    return _shape(*xy)


# Seen from above, with two engines.
_PLANE = (
    "M 50 6 C 55 6 57 18 57 32 L 64 32 64 24 58 23 58 21 78 21 78 23 72 24 72 33 94 36 "
    "C 101 37 101 48 94 49 L 57 53 53 79 69 83 C 73 85 72 91 68 91 L 52 91 50 96 48 91 32 91 "
    "C 28 91 27 85 31 83 L 47 79 43 53 6 49 C -1 48 -1 37 6 36 L 28 33 28 24 22 23 22 21 42 21 "
    "42 23 36 24 36 32 43 32 C 43 18 45 6 50 6 Z " + _shape(46, 19, 50, 16, 54, 19, 54, 24, 46, 24)
)
_WINGS = (
    _disc(50, 50, 19)
    + _star(5, 15, 6)
    + _pair(-22, 30, 33, 35, 29, 43, -14, 40)
    + _pair(-11, 44, 28, 46, 28, 54, -2, 54)
    + _pair(2, 58, 29, 57, 33, 65, 12, 67)
)
_SUITCASE = (
    _shape(35, 27, 37, 14, 63, 14, 65, 27, 59, 27, 58, 20, 42, 20, 41, 27)
    + _pair(4, 35, 9, 29, 19, 29, 19, 86, 9, 86, 4, 80)
    + _box(24, 29, 76, 86)
    + _disc(41, 47, 9)
    + _shape(47, 65, 66, 59, 70, 72, 51, 78)
)
_CRATE = (
    _box(10, 10, 90, 90)
    + _pair(20, 28, 42, 50, 20, 72)
    + _shape(28, 20, 72, 20, 50, 42)
    + _shape(28, 80, 72, 80, 50, 58)
)
_GEM = (
    _pair(25, 16, 37, 16, 29, 37, 4, 37)
    + _shape(41, 16, 59, 16, 67, 37, 33, 37)
    + _pair(4, 41, 29, 41, 45, 87)
    + _shape(33, 41, 67, 41, 50, 92)
)
_LIGHTHOUSE = (
    _shape(38, 17, 50, 4, 62, 17)
    + _box(43, 20, 57, 31)
    + _pair(37, 23, -6, 10, -6, 40, 37, 28)
    + _shape(37, 34, 63, 34, 60, 40, 62, 52, 39, 58, 40, 40)
    + _shape(38, 65, 63, 59, 65, 73, 36, 80)
    + _shape(35, 87, 66, 80, 67, 89, 80, 96, 20, 96)
)
_TOWER = (
    _shape(
        *(50, 0, 53, 18, 60, 18, 60, 32, 69, 32, 69, 52, 80, 52, 80, 96),
        *(20, 96, 20, 52, 31, 52, 31, 32, 40, 32, 40, 18, 47, 18),
    )
    + _box(48, 26, 52, 90)
    + _pair(37, 40, 41, 40, 41, 90, 37, 90)
    + _pair(26, 60, 30, 60, 30, 90, 26, 90)
)
_BOLT = _shape(48, 4, 76, 4, 57, 38, 80, 38, 30, 98, 44, 55, 22, 55)

CIRCLE = _disc(50, 50, 46) + _disc(50, 50, 32) + _disc(50, 50, 18)
DIAMOND = _shape(50, 0, 96, 50, 50, 100, 4, 50)
COMPASS = _star(4, 50, 13) + _disc(50, 50, 5)
DAMAGE = _star(8, 52, 27)
DRAW = _box(14, 4, 86, 96) + _shape(
    *(43, 26, 57, 26, 57, 43, 74, 43, 74, 57, 57, 57),
    *(57, 74, 43, 74, 43, 57, 26, 57, 26, 43, 43, 43),
)
LUCKY = (  # a horseshoe
    "M 14 6 L 38 6 C 20 50 30 74 50 74 C 70 74 80 50 62 6 L 86 6 86 18 "
    "C 102 62 84 96 50 96 C 16 96 -2 62 14 18 Z"
)

KINDS = {
    "Player": (_PLANE, NAVY),
    "Passenger": (_SUITCASE, NAVY),
    "Pilot": (_WINGS, NAVY),
    "Action": (_BOLT, TEAL),
    "Artifact": (_GEM, PLUM),
    "Cargo": (_CRATE, RUST),
    "Location": (_LIGHTHOUSE, OLIVE),
    "Solitaire": (_TOWER, NAVY),
}

SUITS = {
    "diamonds": (_shape(50, 4, 86, 50, 50, 96, 14, 50), RED),
    "hearts": ("M 50 92 C -30 36 24 -16 50 28 C 76 -16 130 36 50 92 Z", RED),
    "spades": (
        "M 50 4 C 124 60 78 94 54 68 L 62 96 38 96 46 68 C 22 94 -24 60 50 4 Z",
        INK,
    ),
    "clubs": (
        "M 41 44 C 8 -6 92 -6 59 44 C 108 16 104 102 54 64 L 62 96 38 96 46 64 "
        "C -4 102 -8 16 41 44 Z",
        INK,
    ),
}
