"""Draws the Cistern's walls and backdrops, and the things that come with water."""

import numpy as np
from from_above import TILE, floor, masonry, rims
from pixels import (
    BLACK, CLEAR, WHITE, Mask, Picture, axes, blank, fringed, grow, load, outlined, paste, pattern,
    save, save_table, shrink, sketch, stroke, table,
)  # fmt: skip

EFFECT = 48
OLDER_EFFECTS = 11
"""The rows of the effects sheet that come before the water's."""


def cork(sides: int) -> Picture:
    """One tile of a cork that ends on these sides. Its box is 2 px in from a side at which it ends."""
    size = 3 * TILE
    y, x = np.mgrid[:size, :size] + 0.5
    left, right, top, bottom = (sides >> bit & 1 for bit in range(4))
    x0, x1 = (TILE + 1 if left else -9), (2 * TILE - 1 if right else size + 9)
    y0, y1 = (TILE if top else -9), (2 * TILE if bottom else size + 9)
    beyond = np.hypot(
        np.maximum(0, np.maximum(x0 + 5 - x, x - x1 + 5)),
        np.maximum(0, np.maximum(y0 + 5 - y, y - y1 + 5)),
    )
    shape = beyond <= 5
    picture = blank(size, size)
    outlined(picture, shape, 2)
    pores = blank(TILE, TILE)
    places = [
        (4, 9),
        (11, 8),
        (8, 13),
        (14, 12),
        (17, 16),
        (3, 16),
        (10, 18),
        (1, 3),
        (7, 2),
        (14, 4),
        (18, 7),
    ]
    for nth, (across, down) in enumerate(places):
        paste(pores, sketch(["## ##", "## .#", "# #", "## #."][(nth + sides // 4) % 4]), across, down)
    grain = (np.tile(pores, (3, 3)) == BLACK) & shrink(shape, 3)
    picture[grain] = BLACK
    tile = fringed(picture)[TILE - 2 : 2 * TILE + 2, TILE - 2 : 2 * TILE + 2]
    for ends, margin in zip(
        (left, right, top, bottom), (tile[:, :2], tile[:, -2:], tile[:2], tile[-2:])
    ):
        if not ends:
            margin[:] = CLEAR
    return tile


def pump(turn: int, rising: bool) -> Picture:
    """A case with an arrow over running water, and a spout into the tank on its right."""
    picture = blank(48, 48)
    paste(
        picture,
        sketch(
            " ".join(
                [
                    "....####",
                    "#####oo#",
                    "#####oo#",
                    *["oooo#oo#"] * 4,
                    "#####oo#",
                    "#####oo#",
                    "....####",
                ]
            )
        ),
        32,
        24,
    )
    case = np.zeros((48, 48), bool)
    case[10:38, 14:34] = True
    outlined(picture, grow(shrink(case, 2, corners=True), 2) | shrink(case, 1, corners=True), 2)
    arrow = sketch(
        ".....##..... ....####.... ...######... ..########.. .##########. ############"
        + " ....####...." * 5
    )
    paste(picture, arrow if rising else arrow[::-1], 18, 14)
    for across in range(14):
        for row in (28, 32):
            top = row + (0, -1, -1, 0, 0, 1, 1, 0)[(across - 2 * turn) % 8]
            picture[top : top + 2, 17 + across] = BLACK
    return fringed(picture)


def sluice(is_open: bool) -> Picture:
    """A board across a pump's spout, which is lifted clear while the sluice is open."""
    picture = blank(48, 48)
    board = sketch(
        " ".join(
            ["#######", "..###..", "..###..", "#######", *["#######", "##ooo##", "#######"] * 4]
        )
    )
    paste(picture, board, 35, 7 if is_open else 19)
    return fringed(picture)


def wake(beat: int) -> Picture:
    """The near half of the ring of water round a swimmer."""
    x, y = axes(36)
    wide = 13 + (0, 1, 2, 1)[beat]
    ring = np.hypot(x / wide, y / 5)
    inner = np.hypot(x / (wide - 2), y / 3)
    picture = blank(36, 36)
    near = (y > 1) | (abs(x) > 10)
    picture[(ring <= 1) & near] = WHITE
    picture[(ring <= 1) & (inner > 1) & near] = BLACK
    return fringed(picture)


def breath(beat: int) -> Picture:
    picture = blank(36, 36)
    paste(picture, sketch(".##. #oo# #oo# .##."), 14 + beat % 2, 22 - 2 * beat)
    paste(picture, sketch(".###. #ooo# #ooo# #ooo# .###."), 18 - beat % 2, 14 - 2 * beat)
    return fringed(picture)


def spray(frame: int, speeds: list[tuple[float, float]], size: float) -> Picture:
    """Drops that are thrown up from the middle of the frame, and fall back."""
    x, y = axes(EFFECT)
    picture = blank(EFFECT, EFFECT)
    for across, up in speeds:
        path = [
            (across * (2 + time), 0.75 * time * time - up * time)
            for time in (frame + 0.5, frame + 1)
        ]
        if path[-1][1] < 2:
            picture[stroke(x, y, path, size - frame / 4)] = BLACK
    return fringed(picture)


def rim(solid: Mask, variant: int) -> Picture:
    """The middle tile of 3 by 3, seen upright: a course of glazed tiles round dark brickwork."""
    size = 3 * TILE
    y, x = np.mgrid[:size, :size]
    picture = blank(size, size)
    picture[solid & ~shrink(solid, 9, corners=True)] = BLACK
    course = shrink(solid, 2, corners=True) & ~shrink(solid, 7, corners=True)
    runs_across = np.roll(course, 3, 1) & np.roll(course, -3, 1)
    runs_down = np.roll(course, 3, 0) & np.roll(course, -3, 0)
    picture[course] = WHITE
    pitch = 10 if variant else 20
    picture[
        course & runs_across & ~runs_down & ((x % pitch == 4) | (x % 10 == 4) & (y % 2 == 0))
    ] = BLACK
    picture[
        course & runs_down & ~runs_across & ((y % pitch == 4) | (y % 10 == 4) & (x % 2 == 0))
    ] = BLACK
    return picture[TILE:-TILE, TILE:-TILE]


def ramp(solid: Mask) -> Picture:
    picture = blank(3 * TILE, 3 * TILE)
    picture[solid] = BLACK
    picture[shrink(solid, 3) & ~shrink(solid, 9)] = WHITE
    return picture[TILE:-TILE, TILE:-TILE]


def upright_rims(variant: int) -> list[Picture]:
    y, x = np.mgrid[-TILE : 2 * TILE, -TILE : 2 * TILE]
    left, right, above, below = x < 0, x >= TILE, y < 0, y >= TILE
    frames = []
    for sides in range(16):
        beyond = [side for bit, side in enumerate([left, right, above, below]) if sides >> bit & 1]
        frames.append(rim(~np.any([x != x, *beyond], axis=0), variant))
    frames += [
        rim(~(across & down), variant) for down in (above, below) for across in (left, right)
    ]
    last = TILE - 1
    frames += [ramp(solid) for solid in (x + y >= last, y >= x, y <= x, x + y <= last)]
    for solid in (x + y >= -1, y >= x - TILE, y <= x + TILE, x + y <= last + TILE):
        frames.append(
            np.where(shrink(solid, 9)[TILE:-TILE, TILE:-TILE], CLEAR, ramp(solid)).astype(np.uint8)
        )
    return frames


def dark_bricks(x: int, y: int) -> bool:
    """Black, with the dotted joints of square flagstones, and damp in some of their corners."""
    across, down = (x + y // 20 % 2 * 10) % 20, y % 20
    is_joint = (across == 0 or down == 0) and (x + y) % 4 == 0
    is_damp = (
        (x // 20 * 3 + y // 20) % 5 == 0
        and across + down < 11
        and across % 3 == 2
        and down % 3 == 2
    )
    return not (is_joint or is_damp)


def backdrop(bay: int, spring: int) -> Picture:
    """A hall of pillars and arches. Like every backdrop, it is faint and has no outlines."""
    y, x = np.mgrid[:240, :400]
    across = (x + 20) % bay - bay / 2 + 0.5
    radius = np.hypot(across, np.minimum(y - spring, 0))
    span = bay / 2 - 9
    angle = np.degrees(np.arctan2(spring - y, across))
    voussoirs = (y < spring) & (radius > span) & (radius < span + 9) & (angle % 18 > 3)
    pillars = (y > spring + 8) & (abs(across) > span + 2) & (y % 24 > 1)
    capitals = (y > spring + 1) & (y < spring + 7) & (abs(across) > span - 2)
    bricks = (y < spring) & (radius > span + 12) & (y % 8 < 6) & ((x + y // 8 * 8) % 16 < 14)
    medium, faint = (x % 2 == 0) & (y % 2 == 0), (y % 2 == 0) & ((x + y) % 4 == 0)
    dark = (voussoirs | capitals) & medium | (pillars | bricks) & faint
    return np.where(dark, BLACK, WHITE).astype(np.uint8)


def main() -> None:
    wall = masonry(10, 10, 0)
    save_table("cistern/backdrop", [backdrop(110, 84), backdrop(146, 104)], 1)
    save("images/cistern/floor.png", floor([(0, 0), (1, 0), (0, 1), (1, 1)]))
    earth = [pattern(8 * TILE, 4 * TILE, texture) for texture in (dark_bricks, wall)]
    save("images/cistern/earth-table-20-20.png", np.vstack(earth))
    save_table("cistern/rims", upright_rims(0) + upright_rims(1) + 2 * rims(wall), 28)
    save_table("cork", [cork(sides) for sides in range(16)], 8)
    pumps = [pump(turn, rising) for rising in (True, False) for turn in range(4)]
    save_table("pump", [*pumps, sluice(False), sluice(True)], 10)
    save_table("wake", [wake(beat) for beat in range(4)] + [breath(beat) for beat in range(4)], 4)
    splash = [(-2.6, 4.4), (-1.7, 6.4), (1.7, 6.4), (2.6, 4.4), (-0.8, 7.6), (0.8, 7.2)]
    drops = [(-1.2, 4.0), (1.0, 4.6)]
    rows = [
        spray(frame, speeds, size)
        for speeds, size in ((splash, 3.6), (drops, 2.8))
        for frame in range(6)
    ]
    name = f"images/effects-table-{EFFECT}-{EFFECT}.png"
    save(name, np.vstack([load(name)[: OLDER_EFFECTS * EFFECT], table(rows, 6)]))


if __name__ == "__main__":
    main()
