"""Draws the floors, walls and pits of rooms that are seen from above.

It rewrites only those frames of each sheet, and leaves the upright ones as they are.
"""

from collections.abc import Callable

import numpy as np
from pixels import (
    BLACK,
    CLEAR,
    WHITE,
    Mask,
    Picture,
    blank,
    by_side,
    fringed,
    load,
    paste,
    pattern,
    save,
    shrink,
    table,
)

TILE = 20
FACE = 8
"""The height of a wall's front face."""

Texture = Callable[[int, int], bool]


def masonry(width: int, height: int, stagger: int, rounded: bool = False) -> Texture:
    """Stippled blocks with black joints, lit from the top left. It repeats every tile."""

    def is_black(x: int, y: int) -> bool:
        across, down = (x + y // height * stagger) % width, y % height
        if across == width - 1 or down == height - 1:
            return True
        if rounded and across in (0, width - 2) and down in (0, height - 2):
            return True
        return across > 0 and down > 0 and down % 2 == 1 and (x + down // 2) % 2 == 0

    return is_black


WALLS: dict[str, Texture] = {
    "cellar": masonry(10, 10, 5, rounded=True),
    "marble": masonry(20, 10, 10),
    "loft": masonry(20, 5, 10),
    "works": masonry(10, 10, 5),
    "tower": masonry(20, 10, 10, rounded=True),
}

# What marks the corners of the floor's tiles, as offsets from the corner.
FLOORS: dict[str, list[tuple[int, int]]] = {
    "cellar": [(0, 0), (2, 1)],
    "marble": [(-1, 0), (1, 0), (0, -1), (0, 1)],
    "loft": [(-2, 0), (0, 0), (2, 0)],
    "works": [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    "tower": [(0, 0), (-2, 0), (2, 0), (0, -2), (0, 2)],
}


def floor(marks: list[tuple[int, int]]) -> Picture:
    picture = blank(400, 240, WHITE)
    for row in range(13):
        for column in range(21):
            for x, y in marks if (row + column) % 2 == 0 else [(0, 0)]:
                picture[(row * TILE + y) % 240, (column * TILE + x) % 400] = BLACK
    return picture


def wall(solid: Mask, texture: Texture | None) -> Picture:
    """The middle tile of a wall of 3 by 3 tiles. With no texture, its top is left clear."""
    size = 3 * TILE
    top = solid.copy()
    for depth in range(1, FACE + 1):
        top[:-depth] &= solid[depth:]
    picture = pattern(size, size, texture) if texture else blank(size, size)
    picture[~shrink(top, 3, corners=True)] = WHITE
    picture[~shrink(top, 2, corners=True)] = BLACK
    face = pattern(size, size, lambda x, y: x % 2 == 0 or x % 10 == 9)
    picture[~top] = face[~top]
    picture[~shrink(solid, 2, corners=True)] = BLACK
    picture[~solid] = CLEAR
    return picture[TILE:-TILE, TILE:-TILE]


def rims(texture: Texture) -> list[Picture]:
    y, x = np.mgrid[-TILE : 2 * TILE, -TILE : 2 * TILE]
    left, right, above, below = x < 0, x >= TILE, y < 0, y >= TILE
    frames = []
    for sides in range(16):
        beyond = [side for bit, side in enumerate([left, right, above, below]) if sides >> bit & 1]
        frames.append(wall(~np.any([x != x, *beyond], axis=0), None))
    frames += [wall(~(across & down), None) for down in (above, below) for across in (left, right)]
    last = TILE - 1
    frames += [wall(ramp, texture) for ramp in (x + y >= last, y >= x, y <= x, x + y <= last)]
    beside_ramps = (x + y >= -1, y >= x - TILE, y <= x + TILE, x + y <= last + TILE)
    return frames + [wall(solid, None) for solid in beside_ramps]


def pit(sides: int) -> Picture:
    """A pit that ends on these sides. Its far side shows a cliff that fades into the dark."""
    picture = blank(TILE, TILE, BLACK)
    for bit, column in ((1, 2), (2, -3)):
        if sides & bit:
            picture[2::4, column] = WHITE
    if sides & 4:
        picture[2:5] = pattern(TILE, 3, lambda x, y: (x + y) % 2 == 0)
        picture[5:7] = pattern(TILE, 2, lambda x, y: y == 0 or x % 2 == 0)
        picture[8, ::4] = WHITE
        picture[:, 0] = BLACK if sides & 1 else picture[:, 0]
        picture[:, -1] = BLACK if sides & 2 else picture[:, -1]
    return picture


def bramble() -> Picture:
    """Thorns in the left half of a tile with no wall to grow from. They point both ways."""
    y, x = np.mgrid[: 3 * TILE, :TILE] + 0.5
    across, along = abs(x - 8), abs(y % 10 - 4.5)
    picture = blank(TILE, 3 * TILE)
    picture[(across < 1) | (along < (8 - across) * 0.5)] = BLACK
    picture[(across < 2) & (along == 0)] = WHITE
    return fringed(picture)[TILE:-TILE]


def shadow(from_left: bool, from_above: bool) -> Picture:
    y, x = np.mgrid[:TILE, :TILE]
    shaded = (x < 3) & from_left | (y < 3) & from_above | (x < 3) & (y < 3)
    return np.where(shaded & ((x + y) % 2 == 0), BLACK, CLEAR).astype(np.uint8)


def main() -> None:
    for chapter, texture in WALLS.items():
        save(f"images/{chapter}/floor.png", floor(FLOORS[chapter]))
        name = f"images/{chapter}/earth-table-20-20.png"
        save(name, np.vstack([load(name)[: 4 * TILE], pattern(8 * TILE, 4 * TILE, texture)]))
        name = f"images/{chapter}/rims-table-20-20.png"
        save(name, np.vstack([load(name)[: 2 * TILE], table(2 * rims(texture), 28)]))
    name = "images/terrain-table-20-20.png"
    terrain = load(name)
    paste(terrain, table([pit(sides) for sides in range(16)], 8), 0, 2 * TILE)
    terrain[TILE : 2 * TILE, 4 * TILE :] = table(by_side(bramble()), 4)
    shadows = [shadow(True, False), shadow(False, True), shadow(True, True), shadow(False, False)]
    terrain[4 * TILE : 5 * TILE, 4 * TILE :] = table(shadows, 4)
    save(name, terrain)


if __name__ == "__main__":
    main()
