#!/usr/bin/env python3
"""Draws the pictures of the opening and of the bell's scene into Source/images/story.

Usage: support/art/story/scenes.py (needs numpy and Pillow)
"""

import math
import random

import numpy as np

import props
from pen import (
    BLACK,
    CLEAR,
    GREY,
    IMAGES,
    LIGHT,
    WHITE,
    Field,
    Mask,
    Pen,
    both,
    grown,
    load,
    polar,
    save,
    union,
)
from rabbit import BENT, UP, WILTED, Rabbit

SCREEN = 400, 240
# The row of the map's picture at which the ground begins.
HORIZON = 204


def flood(start: Mask, within: Mask) -> Mask:
    while not np.array_equal(wider := grown(start) & within, start):
        start = wider
    return start


def draw_stars(pen: Pen, count: int, lowest: int) -> None:
    chance = random.Random(4)
    for star in range(count):
        x, y = chance.randrange(6, 394), chance.randrange(6, lowest)
        big = ["..#..", "..#..", "#####", "..#..", "..#.."]
        pen.stamp(x, y, big if star % 7 == 0 else [".#.", "###", ".#."] if star % 3 == 0 else ["#"], WHITE)


def draw_moon(pen: Pen, x: float, y: float) -> None:
    pen.fill(pen.oval(x, y, 24), BLACK)
    pen.fill(both(pen.oval(x, y, 19), -pen.oval(x + 10, y - 6, 16)), WHITE)


def night() -> Pen:
    """Covers the sky of the map's picture, and nothing else."""
    day = load(IMAGES / "front" / "burrow.png")[:HORIZON] == BLACK
    padded = np.pad(day, 1)
    lines = day & (padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:])
    pen = Pen(400, HORIZON)
    sky = flood(
        (pen.rows == 0) | (pen.oval(34, 184, 3) < 0) | (pen.oval(2, 190, 2) < 0) | (pen.oval(397, 192, 2) < 0),
        ~grown(grown(lines)),
    )
    # Clouds and birds are what the sky surrounds, so they are covered too.
    buildings = flood((pen.rows == HORIZON - 1) & ~sky, ~sky)
    pen.fill(-pen.y)
    glow = (pen.rows > 112) & (pen.rows % 4 == 0) & ((pen.columns + pen.rows // 2) % 4 == 0)
    glow |= (pen.rows > 150) & (pen.rows % 2 == 0) & ((pen.columns + pen.rows) % 4 == 0)
    pen.pixels[glow] = WHITE
    draw_stars(pen, 70, 108)
    draw_moon(pen, 70, 52)
    pen.pixels[buildings] = CLEAR
    return pen


def broken_spring(frame: int) -> Pen:
    """It comes out of the middle of the frame: three frames of bouncing, then one of hanging."""
    pen = Pen(160, 96)
    reach, sag = [(52, -34), (62, -8), (58, 20), (56, 6)][frame]
    coil = []
    for n in range(85):
        t, loop = n / 84, n * math.pi / 7
        radius = 2 + 6 * t
        coil.append(
            (
                80 + 6 + (reach - 6) * t + 0.8 * radius * math.cos(loop),
                48 + sag * t * t - 30 * t * (1 - t) + radius * math.sin(loop),
            )
        )
    if frame == 0:
        pen.draw(pen.star(80, 48, 42, 10, 0.55))
    pen.stroke(pen.path(*coil), WHITE, 5)
    pen.stroke(pen.path(*coil), BLACK, 2)
    return pen


def zeds(frame: int) -> Pen:
    """The sign of sleep, which grows by a letter each frame. The sleeper is at its bottom left."""
    pen = Pen(20, 24)
    small = ["#####", "...#.", "..#..", ".#...", "#####"]
    large = ["#######", "#######", "...###.", "..###..", ".###...", "#######", "#######"]
    for x, y, letter in [(4, 19, small), (13, 11 - 2 * (frame == 2), large)][: frame + 1]:
        pen.fill(
            pen.box(x - len(letter) // 2, y - len(letter) // 2, x + len(letter) // 2 + 1, y + len(letter) // 2 + 1),
            WHITE,
        )
        pen.stamp(x + 0.4, y + 0.4, letter)
    pen.fringe()
    return pen


def doorway(pen: Pen) -> None:
    """A room's exit seen close to, so that the player knows it again when it is small."""

    def arch(radius: float) -> Field:
        return both(union(pen.oval(0, -48, radius), pen.box(-radius, -48, radius, 9)), pen.y)

    pen.line((0, -100), (0, -130))
    flag = pen.box(1, -130, 25, -114)
    pen.draw(flag)
    pen.pixels[(flag < 0) & (((pen.x - 1) // 8 + (pen.y + 130) // 8) % 2 == 0)] = BLACK
    pen.draw(arch(55))
    for angle in range(-90, 91, 30):
        pen.line(polar((0, -48), 45, angle), polar((0, -48), 55, angle))
    pen.line((-55, -24), (55, -24))
    pen.fill(arch(45))


def cellar() -> Pen:
    """The close-up in which the bunny wakes."""
    pen = Pen(*SCREEN)
    pen.fill(-pen.y)
    vault = both(union(pen.oval(200, 120, 196, 114), pen.box(4, 120, 396, 240)), pen.y - 214)
    pen.fill(vault, WHITE)
    courses = (pen.rows % 14 == 0) | ((pen.columns + pen.rows // 14 * 16) % 32 == 0)
    mortar = courses & ((pen.rows + pen.columns) % 2 == 0) & (vault < 0) & (pen.oval(200, 190, 178, 150) > 0)
    pen.pixels[mortar] = BLACK
    pen.fill(both(vault, -pen.oval(200, 150, 205, 132)), GREY)
    pen.stroke(vault + 4)
    pen.fill(pen.box(4, 208, 396, 214), LIGHT)
    pen.line((4, 208), (396, 208))
    for x in (76, 320):
        with pen.at(x, 208):
            doorway(pen)
    with pen.at(140, 64):
        pen.line((0, -48), (0, -12), weight=1.2)
        props.carrot(pen)
    with pen.at(166, 54):
        pen.line((0, -42), (0, -12), weight=1.2)
        props.carrot(pen)
    for x, y in [(40, 228), (150, 224), (236, 231), (352, 226)]:
        pen.stroke(pen.oval(x, y, 4, 2), WHITE, 1)
    return pen


def bell_shape(pen: Pen) -> Field:
    """It hangs from the origin, and is 100 tall and 112 wide."""
    half = [(0, 10), (14, 11), (25, 17), (31, 28), (34, 46), (37, 64), (43, 78), (54, 90), (56, 99)]
    outline = [(float(x), float(y)) for x, y in half]
    return pen.polygon(*outline, *((-x, y) for x, y in reversed(outline[1:]))) - 1


def draw_bell(pen: Pen) -> None:
    pen.draw(pen.box(-11, -4, 11, 14, 5))
    bell = bell_shape(pen)
    pen.draw(bell, weight=3 if pen.scale > 0.5 else 2)
    with pen.at(-13, 0):
        shade = both(bell + 3, -bell_shape(pen))
    pen.fill(both(shade, pen.y - 82))
    for y in (30, 86) if pen.scale > 0.5 else (84,):
        pen.fill(both(bell, np.abs(pen.y - y + pen.x**2 / 900) - 1.1 / pen.scale))
    if pen.scale > 0.5:
        pen.fill(pen.star(-5, 58, 14))
        for x in range(-44, 45, 11):
            pen.fill(pen.oval(x, 93.5 - x * x / 1100, 1.8))


def clock_face(pen: Pen, going: int) -> None:
    """The great clock, with its spring hanging out if `going` is 0, and else with its hands moving."""
    pen.draw(pen.oval(0, 0, 19))
    for hour in range(12):
        pen.fill(pen.oval(*polar((0, 0), 15.5, 30 * hour), 1.1))
    pen.line(polar((0, 0), 9, 300), (0, 0), polar((0, 0), 13, (170, 20, 60)[going]))
    if not going:
        turns = (n / 40 for n in range(41))
        coil = [(4 + 24 * t + 3.5 * math.cos(25 * t), 2 + 22 * t * t + 4.5 * math.sin(25 * t)) for t in turns]
        pen.line(*coil, ink=WHITE, weight=4)
        pen.line(*coil, weight=1.6)


def thought(frame: int) -> Pen:
    """The bunny's plan. The bell is silent, the clock broken and the warren asleep under the moon.
    In two more frames the bell rings, and so the clock goes, the sun is up and the rabbits wake."""
    pen = Pen(392, 128)
    puffs = [pen.oval(x, y, 21) for x in range(44, 360, 34) for y in (25, 76)]
    pen.draw(union(pen.box(24, 20, 370, 80), pen.oval(28, 50, 24), pen.oval(366, 50, 22), *puffs))
    pen.draw(pen.oval(246, 108, 6))
    pen.draw(pen.oval(232, 120, 3.5))
    with pen.at(66, 20, [0, 22, -22][frame], 0.52):
        pen.draw(pen.oval([0, 16, -16][frame], 106, 9), BLACK)
        draw_bell(pen)
    if frame:
        props.rays(pen, (66, 46), 36, 46, -80, -58, -36, 36, 58, 80)
        pen.fill(union(pen.box(118, 48, 138, 55), pen.polygon((135, 41), (149, 51.5), (135, 62))))
        pen.draw(pen.oval(348, 40, 12))
        props.rays(pen, (348, 40), 18, 24 + frame, *range(0, 360, 40))
    else:
        pen.fill(both(pen.oval(348, 40, 15), -pen.oval(356, 35, 13)))
    with pen.at(178, 50):
        clock_face(pen, frame)
    for nth, (hat, clothes) in enumerate(((props.nightcap, props.stripes), (props.hair_bow, props.tutu))):
        with pen.at(236 + 58 * nth, 86 - 5 * (frame == 1 + nth), scale=0.8):
            if frame:
                Rabbit(hat=hat, clothes=clothes, eyes="happy", mouth="grin", paws=((-23, -29), (23, -29))).draw(pen)
            else:
                Rabbit(hat=hat, clothes=clothes, eyes="shut", ears=(WILTED, WILTED), sitting=True, nod=(0, 5)).draw(pen)
                props.zed(pen, 26, -68, 5)
    pen.fringe()
    return pen


def marks(frame: int) -> Pen:
    """Two frames of ticks beside the bunny's key, an exclamation mark, and two of a glint."""
    pen = Pen(64, 64)
    if frame < 2:
        props.rays(pen, (44, 32), 22 + 3 * frame, 30 + 4 * frame, -140, -115, -90, -65, -40)
    elif frame == 2:
        pen.fill(pen.polygon((27, 14), (37, 14), (34, 38), (30, 38)))
        pen.fill(pen.oval(32, 45, 3.5))
    else:
        pen.draw(pen.star(32, 32, 9 + 6 * (frame - 3), 4, 0.28), weight=1.2)
    pen.fringe()
    return pen


def dawn() -> Pen:
    pen = Pen(*SCREEN)
    pen.fill(-pen.y, WHITE)
    angle = np.degrees(np.arctan2(pen.x - 84, 196 - pen.y))
    pen.fill(both(np.abs(angle % 24 - 12) - 6, -pen.oval(84, 196, 44)), LIGHT)
    pen.draw(pen.oval(84, 196, 34))
    pen.draw(union(pen.oval(20, 232, 110, 34), pen.oval(250, 240, 170, 46)), GREY)
    return pen


def belfry() -> Pen:
    """The stars, which show only where the sky is black, and the arch in front of them."""
    pen = Pen(*SCREEN)
    opening = both(union(pen.oval(200, 96, 186, 88), pen.box(14, 96, 386, 240)), pen.y - 214)
    pen.fill(-opening, WHITE)
    pen.fill(3 - opening)
    courses = (pen.rows % 12 == 10) | ((pen.columns + (pen.rows + 2) // 12 * 14) % 28 == 0)
    pen.pixels[courses & (opening > 5) & ((pen.rows + pen.columns) % 2 == 0)] = WHITE
    pen.draw(pen.box(-4, 6, 404, 20))
    for x in range(20, 400, 60):
        pen.fill(pen.oval(x, 13, 2))
        pen.line((x + 12, 11 + x % 7), (x + 44, 11 + x % 7), weight=1)
    pen.fringe()
    stars = Pen(*SCREEN)
    draw_stars(stars, 90, 190)
    pen.pixels = np.where(pen.pixels == CLEAR, stars.pixels, pen.pixels)
    return pen


def swinging_bell(degrees: float) -> Pen:
    """The bell, with the bunny hanging from its rope. The pivot is 120 across and 14 down."""
    pen = Pen(240, 220)
    pivot = (120, 14)
    clapper = polar(pivot, 106, 180 + degrees * 1.5)
    grip = polar(clapper, 48, 180 + degrees * 0.2)
    pen.draw(pen.path(clapper, grip, polar(grip, 30, 180 - degrees), radius=1.2), weight=1.4)
    pen.draw(union(pen.path(pivot, clapper, radius=2), pen.oval(*clapper, 9)))
    with pen.at(*pivot, degrees):
        draw_bell(pen)
    pen.draw(pen.oval(*pivot, 3.5), BLACK)
    flung = abs(degrees) > 12
    bunny = Rabbit(
        ears=(UP, BENT),
        eyes="happy" if flung else "open",
        mouth="grin" if flung else "small",
        paws=((-4, -14), (27, -25)),
    )
    with pen.at(*grip, degrees * 0.9, 0.85), pen.at(-26, 28):
        pen.draw(pen.box(-26, -15, -10, -12))
        for wing in (-1, 1):
            pen.draw(pen.oval(-28, -13.5 + wing * 7, 6))
            pen.fill(pen.oval(-28, -13.5 + wing * 7, 2.4))
        bunny.draw(pen)
    pen.fringe()
    return pen


def peal(frame: int) -> Pen:
    """The sound of a stroke, spreading to the right from the frame's left edge."""
    pen = Pen(120, 150)
    for ring in range(max(0, frame - 2), min(frame + 1, 3)):
        radius = 40 + 20 * ring + 4 * frame
        pen.draw(pen.path(*(polar((-12, 75), radius, angle) for angle in range(56, 125, 4)), radius=1.6))
    return pen


if __name__ == "__main__":
    save("story/night", [night()])
    save("story/spring", [broken_spring(frame) for frame in range(4)])
    save("story/zeds", [zeds(frame) for frame in range(3)])
    save("story/cellar", [cellar()])
    save("story/thought", [thought(frame) for frame in range(3)])
    save("story/marks", [marks(frame) for frame in range(5)])
    save("story/dawn", [dawn()])
    save("story/belfry", [belfry()])
    save("story/bell", [swinging_bell(3.0 * step) for step in range(-7, 8)], 5)
    save("story/peal", [peal(frame) for frame in range(5)])
