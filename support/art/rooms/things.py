"""Draws the machines, ledges, moss, the marble, the beetle, the burrow and the marks."""

import math

import numpy as np
from pixels import (
    BLACK,
    CLEAR,
    WHITE,
    Picture,
    axes,
    blank,
    by_side,
    framed,
    fringed,
    load,
    outlined,
    paste,
    pattern,
    save,
    save_table,
    shrink,
    sketch,
    stroke,
)

SYMBOLS = """
    ......... .##...##. ...####.. .........
    .##...##. ####.#### ..####... .#######.
    .###.###. ######### .####.... .#######.
    ..#####.. ######### .###..... .........
    ...###... ######### .###..... .........
    ..#####.. .#######. .###..... .#######.
    .###.###. ..#####.. .####.... .#######.
    .##...##. ...###... ..#####.# .........
    ......... ....#.... ...#####. .........
"""
"""A cross, a heart, a moon and two bars: one for each plate."""


def symbol(nth: int) -> Picture:
    return sketch(" ".join(SYMBOLS.split()[nth::4]))


def rounded_box(width: int, height: int, outline: int = 1) -> Picture:
    shape = np.pad(np.ones((height, width), bool), 1)
    shape[[1, 1, -2, -2], [1, -2, 1, -2]] = False
    picture = blank(width + 2, height + 2)
    outlined(picture, shape, outline)
    return picture[1:-1, 1:-1]


def emblem(nth: int, weighted: bool) -> Picture:
    tag = rounded_box(13, 13)
    paste(tag, symbol(nth), 2, 2)
    if weighted:
        tag[1:-1, 1:-1] = np.where(framed(symbol(nth), 11) == BLACK, WHITE, BLACK)
    return fringed(framed(tag, 20))


def padlock(nth: int, weighted: bool) -> Picture:
    """A plate's emblem as its machines wear it. The shackle is open while the plate is down."""
    shut = "..#####.. .#######. ###ooo### ##ooooo## ##ooooo##"
    unlocked = "..#####.. .#######. ###ooo### ##ooooooo ##ooooooo"
    picture = blank(20, 20)
    paste(picture, emblem(nth, weighted)[:-2], 0, 2)
    paste(picture, sketch(unlocked if weighted else shut), 6, 1)
    return fringed(picture)


def backward_badge() -> Picture:
    """An arrow that curls anticlockwise. It has no ring, which would make it look like a coin."""
    x, y = axes(20)
    badge = blank(20, 20)
    radius = np.hypot(x, y - 1)
    badge[radius < 7] = WHITE
    badge[(abs(radius - 6) < 1.5) & ~((x < 0) & (y < 2))] = BLACK
    badge[(x < 1) & (abs(y + 4.5) < (x + 7) * 0.6)] = BLACK
    return fringed(badge)


def marks() -> list[Picture]:
    def mark(text: str) -> Picture:
        return fringed(framed(sketch(text), 20))

    x, y = axes(20)
    landing = blank(20, 20)
    landing[(abs(np.hypot(x, y) - 7.5) < 1) | (np.hypot(x, y) < 2.5)] = BLACK
    shadow = np.where(np.hypot(x / 7, y / 2.5) < 1, BLACK, CLEAR).astype(np.uint8)
    bend = np.where((abs(np.hypot(x + 4, y) - 4.5) < 1.5) & (x > -6), BLACK, CLEAR).astype(np.uint8)
    chevron = sketch("##... .##.. ..##. ...## ..##. .##.. ##...")
    stop = sketch("### " * 9)
    return [
        framed(sketch("## ##"), 20),
        framed(sketch(".##. #oo# #oo# .##."), 20),
        mark("### ### ###"),
        mark(".###. ##### ##### ##### .###."),
        fringed(landing),
        shadow,
        backward_badge(),
        mark(".###. #ooo# #ooo# #ooo# .###."),
        *(fringed(framed(side, 20)) for side in by_side(chevron)),
        fringed(framed(stop, 20)),
        fringed(framed(stop.T, 20)),
        blank(20, 20),
        blank(20, 20),
        *(emblem(nth, weighted) for weighted in (False, True) for nth in range(4)),
        *by_side(fringed(bend)),
        *(padlock(nth, weighted) for weighted in (False, True) for nth in range(4)),
    ]


HUBS = [(15, 6), (19, 6), (27, 10), (33, 12)]
"""The width of each size of hub, and its number of cogs. The small ones are smooth, to keep their arrows clear."""
HUB_FRAMES = 6


def hub(width: int, cogs: int, frame: int) -> Picture:
    x, y = axes(35, 360 / cogs * frame / HUB_FRAMES)
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    pitch = 2 * math.pi / cogs
    across = abs((angle + pitch / 2) % pitch - pitch / 2) * radius
    cog = {15: 0.2, 19: 0.4, 27: 2.8, 33: 3}[width]
    shape = (radius < width / 2 - cog + 0.2) | (radius < width / 2 + 0.1) & (across < 2.1) & (
        cog > 1
    )
    picture = blank(35, 35)
    picture[radius < width / 2 - 0.5] = WHITE
    picture[shape] = BLACK
    return framed(fringed(picture), 36)


def arrow(length: int, ratchet: bool) -> Picture:
    """A white arrow that points right. A ratchet's has two heads and no shaft."""
    x, y = axes(length)
    half = length // 2
    if ratchet:
        pitch = half - length // 15
        heads = [(x + abs(y) > tip - pitch + 2) & (x + abs(y) <= tip) for tip in (pitch, 0)]
        shape = (heads[0] | heads[1]) & (abs(y) < pitch - 1)
    else:
        shape = (x + abs(y) <= half) & (x >= 1) | (abs(y) <= length // 7) & (abs(x) < half)
    return np.where(shape, WHITE, CLEAR).astype(np.uint8)


def hubs() -> list[Picture]:
    frames = []
    for (width, cogs), length in zip(HUBS, (11, 13, 15, 19)):
        frames += [hub(width, cogs, frame) for frame in range(HUB_FRAMES)]
        frames += [
            framed(side, 36)
            for ratchet in (False, True)
            for side in by_side(arrow(length, ratchet))
        ]
    return frames


def plates() -> list[Picture]:
    frames = []
    for lift in (5, 0):
        picture = blank(32, 32)
        paste(picture, rounded_box(18, 10, 2), 7, 21 - lift)
        picture[26:] = CLEAR
        picture[23:26, 4:28] = BLACK
        picture[23, [4, 27]] = CLEAR
        frames.append(fringed(picture))
    x, y = axes(33)
    for lift in (2, 0):
        picture = blank(33, 33)
        radius, power = (9.9, 3) if lift else (11.6, 5)
        picture[abs(x) ** power + abs(y - lift / 2) ** power < radius**power] = BLACK
        outlined(
            picture, abs(x) ** power + abs(y + lift / 2) ** power < radius**power, 1 if lift else 2
        )
        # Pressed, it has a stem down to its emblem, which has moved out from under the weight.
        picture[(abs(x) < 3) & (y > 10) & (lift == 0)] = BLACK
        frames.append(fringed(picture[:32, :32]))
    return frames


def zigzag(start: float, end: float, half_width: float, turns: int) -> list[tuple[float, float]]:
    bends = 2 * turns
    middle = [
        (start + (end - start) * (nth + 0.5) / bends, half_width * (-1) ** nth)
        for nth in range(bends)
    ]
    return [(start, 0), *middle, (end, 0)]


def upright_kicker(height: int, lean: int = 0) -> Picture:
    """A coil in a socket in the floor, whose pad stands `height` above the floor."""
    x, y = axes(64)
    picture = blank(64, 64)
    socket = (abs(x) < 11) & (y > 10) & (y < 25)
    picture[socket] = BLACK
    picture[(abs(x) < 10) & (y > 10) & (y < 23)] = WHITE
    top = 10 - height
    # A coil that throws to one side bends that way above the floor.
    bent = x - lean * np.maximum(10 - y, 0) * 0.4
    picture[(abs(bent) < 8) & (y > top + lean * x * 0.4) & (y < 12)] = WHITE
    picture[stroke(y, bent, zigzag(top + 1, 23.5, 7, 3), 1.9) & (y > top + lean * x * 0.4)] = BLACK
    across, shift = lean * 4, lean * height * 0.4
    pad = [(shift - 9, top - 0.5 - across), (shift + 9, top - 0.5 + across)]
    outlined(picture, stroke(x, y, pad, 5), 2)
    return fringed(picture)


def flat_kicker(degrees: int, pad: int) -> Picture:
    """A plunger that lies behind its seat, with its pad `pad` pixels ahead of the seat's middle."""
    x, y = axes(64, degrees)
    picture = blank(64, 64)
    radius = np.hypot(x, y)
    picture[radius < 9.5] = WHITE
    picture[(abs(radius - 8.5) < 0.75) & (np.cos(8 * np.arctan2(y, x)) > -0.3)] = BLACK
    picture[(x > -27) & (x < pad) & (abs(y) < 7)] = WHITE
    pitch = (pad - 3 + 26) / 3
    for turn in range(3):
        start = -26 + turn * pitch
        picture[stroke(x, y, [(start + pitch, 6), (start + pitch + 0.1, -6)], 0.9) & (turn < 2)] = (
            BLACK
        )
        picture[stroke(x, y, [(start + 0.5, -6), (start + pitch - 0.5, 6)], 2.6)] = BLACK
    picture[(x > -29) & (x < -26) & (abs(y) < 8)] = BLACK
    picture[stroke(x, y, [(pad - 2, -8), (pad - 2, 8)], 4)] = BLACK
    return fringed(picture)


def kickers() -> list[Picture]:
    heights = (9, 7, 5, 4, 2, 1, 20, 14)
    upright = [upright_kicker(height, lean) for lean in (-1, 0, 1) for height in heights]
    pads = (-7, -9, -10, -12, -13, -15, 10, 0)
    flat = [flat_kicker(45 * way, pad) for way in range(8) for pad in pads]
    return upright + [frame[::-1] for frame in upright] + flat


GAUGE_STEPS = 8


def gauge(degrees: float, level: int) -> Picture:
    """A hollow arrow that fills from its tail. Only the last level fills its head."""
    x, y = axes(32, degrees)
    shape = (x > -12) & (x < 3) & (abs(y) < 4) | (x > 2) & (x + abs(y) < 13)
    picture = blank(32, 32)
    outlined(picture, shape, 2)
    full = 13 if level == GAUGE_STEPS else -10 + 15 * level / (GAUGE_STEPS - 1)
    picture[shape & (x < full)] = BLACK
    return fringed(picture, 2)


def bubble(picture: Picture, at: tuple[float, float], radius: float) -> None:
    x, y = axes(picture.shape[0])
    x, y = x - at[0], y - at[1]
    outlined(picture, np.hypot(x, y) < radius, 2 if radius > 4 else 1)
    if radius > 4:
        picture[(abs(np.hypot(x, y) - radius + 3.6) < 0.6) & (x < 0) & (y < 0)] = BLACK


def bellows(level: int) -> Picture:
    """A concertina that closes as it blows a bubble from a pipe, facing right."""
    x, y = axes(64)
    picture = blank(64, 64)
    back = -11 + level * 6 // 7
    pleat = (5 - back) / 3
    fold = abs((x - back) % pleat - pleat / 2) / (pleat / 2)
    body = (x > back) & (x < 5) & (abs(y) < 10.6 - 4.5 * fold)
    picture[body] = BLACK
    picture[body & (fold < 0.6) & (abs(y) < 8.2 - 4.5 * fold)] = WHITE
    picture[(abs(x - back + 1) < 1) & (abs(y) < 10) | (abs(x - 5) < 1) & (abs(y) < 8)] = BLACK
    radius = 6.8 + level * 3 / 7
    bubble(picture, (9 + radius, 0), radius)
    if level < 3:
        bubble(picture, (27 + level, -4), 3.2)
        bubble(picture, (27.5 + level, 4.5), 2.4)
    picture[(x > 5) & (x < 10) & (abs(y) < 2) | (abs(x - 10) < 1) & (abs(y) < 4)] = BLACK
    return fringed(picture, 2)


def lever(lean: int) -> Picture:
    x, y = axes(32)
    picture = blank(32, 32)
    picture[stroke(x, y, [(0, 6), (6 * lean, -7)], 3)] = BLACK
    outlined(picture, np.hypot(x - 6 * lean, y + 8) < 4.8, 2)
    outlined(picture, (np.hypot(x, y - 10) < 9.2) & (y < 10), 2)
    picture[np.hypot(x, y - 6) < 1.6] = BLACK
    picture[(abs(x) < 11) & (abs(y - 9) < 1)] = BLACK
    return fringed(picture)


def burrow(from_above: bool) -> Picture:
    """A stone arch with a flag on it. From above it has a doorstep too."""
    x, y = axes(64)
    picture = blank(64, 64)
    radius = np.where(y < -3, np.hypot(x, y + 3), abs(x))
    picture[(abs(x + 1) < 1) & (y > -31) & (y < -18)] = BLACK
    flag = (x > -1) & (x < 11) & (y > -31) & (y < -22)
    picture[flag] = BLACK
    picture[shrink(flag) & ((x // 3 + (y + 30) // 3) % 2 == 0)] = WHITE
    outlined(picture, (radius < 16.2) & (y < 10))
    angle = np.degrees(np.arctan2(y + 3, x))
    joints = np.where(y < -3, abs((angle + 18) % 36 - 18) * radius < 32, (y + 2.5) % 6 == 0)
    picture[(radius < 16) & (y < 10) & joints] = BLACK
    picture[(radius < 12) & (y < 10)] = BLACK
    if from_above:
        paste(picture, rounded_box(28, 5), 18, 41)
    return fringed(picture)


def ball(turn: int) -> Picture:
    """A glossy black marble. Its highlight stays put while its fleck goes round."""
    x, y = axes(24)
    picture = blank(24, 24)
    radius = np.hypot(x, y)
    picture[radius < 8.1] = BLACK
    u, v = axes(24, 22.5 * turn + 45)
    picture[(abs(radius - 5.6) < 0.6) & (u > 0) & (abs(v) < 3.4)] = WHITE
    picture[np.hypot(x + 2.6, y + 3) < 2.4] = WHITE
    return fringed(picture)


def beetle_from_above(step: int) -> Picture:
    """A stag beetle that faces right."""
    x, y = axes(28)
    picture = blank(28, 28)
    for nth, (hip, foot) in enumerate(((-5, -9), (-1, -2), (3, 5))):
        for side in (-1, 1):
            swing = (0, 1.5, 0, -1.5)[step] * side * (-1) ** nth
            leg = [
                (hip, 5 * side),
                ((hip + foot) / 2 + swing, 9.5 * side),
                (foot + swing, 10.5 * side),
            ]
            picture[stroke(x, y, leg, 1.7)] = BLACK
    for side in (-1, 1):
        picture[
            stroke(x, y, [(7, 2.5 * side), (10, 4.5 * side), (12.2, (2 + step % 2) * side)], 2)
        ] = BLACK
    picture[(np.hypot((x + 2.5) / 7.6, y / 7) < 1) | (np.hypot(x - 5, y) < 4.4)] = BLACK
    picture[(y == 0.5) & (x > -9) & (x < 2) | (x == 2.5) & (abs(y) < 4)] = WHITE
    picture[(abs(x - 6) < 1) & (abs(abs(y) - 2) < 1) | (y == -3.5) & (x > -6) & (x < -1)] = WHITE
    return fringed(picture)


def beetle_upright(step: int) -> Picture:
    x, y = axes(28)
    picture = blank(28, 28)
    for nth, (hip, foot) in enumerate(((-6, -11), (-2, -3), (1, 5))):
        swing = (0, 1.5, 0, -1.5)[step] * (-1) ** nth
        picture[stroke(x, y, [(hip, 5), (foot + swing, 7), (foot + swing - 1, 9.5)], 1.2)] = BLACK
    picture[
        (np.hypot((x + 3) / 8.4, (y - 3) / 8.6) < 1) & (y < 6) | (np.hypot(x - 5.5, y - 2) < 4.2)
    ] = BLACK
    gape = step % 2
    for side in (-1, 1):
        jaw = [(8, 2 + 2 * side), (10.5, 2 + 3.6 * side), (12.5, 2 + (1.6 + gape) * side)]
        picture[stroke(x, y, jaw, 1.7)] = BLACK
    picture[stroke(x, y, [(5.5, -2), (6.5, -6.5), (9.5, -8.5)], 1.1)] = BLACK
    picture[(abs(np.hypot(x + 3, y - 3) - 6) < 0.6) & (x < -2) & (y < 0)] = WHITE
    picture[(x == 1.5) & (y > -2) & (y < 5) | (y == 3.5) & (x > -10) & (x < 1)] = WHITE
    picture[(abs(x - 6) < 1) & (abs(y - 1) < 1)] = WHITE
    return fringed(picture)


def beetles() -> list[Picture]:
    def placed(picture: Picture) -> Picture:
        frame = blank(32, 32)
        paste(frame, picture, 2, 4)
        return frame

    flat = [by_side(beetle_from_above(step))[side] for side in (1, 2, 3) for step in range(4)]
    return [placed(beetle_upright(step)) for step in range(4)] + [placed(each) for each in flat]


def bracket(reach: int) -> Picture:
    """A shelf whose support ends in the frame's middle, for a marble `reach` pixels beyond that."""
    x, y = axes(44)
    picture = blank(44, 44)
    end = reach + 6
    outlined(picture, (x > -1) & (y > 1) & (x + y < end + 2) & (y < 14), 2)
    outlined(picture, (x > -8) & (x < end) & (y > -1) & (y < 4))
    picture[(x > -8) & (x < end) & (y > 2) & (y < 4)] = BLACK
    return fringed(picture)


def ledge(left_end: bool, right_end: bool) -> Picture:
    """A thick wooden shelf, with a shadow under it. Legs would make a bench of it."""
    y, x = np.mgrid[:20, :60] + 0.5
    left, right = (20 if left_end else -9), (40 if right_end else 69)
    picture = blank(60, 20)
    under = (x > left + y - 8) & (x < right - y + 8) & (y > 8) & (y < 14)
    picture[under] = WHITE
    picture[under & ((x + y) % 2 == 1) & (y < 12)] = BLACK
    plank = (x > left) & (x < right) & (y < 9)
    picture[plank] = BLACK
    picture[(x > left + 2) & (x < right - 2) & (y > 2) & (y < 7)] = WHITE
    picture[(y == 3.5) & (abs(x - 27) < 3) | (y == 5.5) & (abs(x - 33) < 3)] = BLACK
    return fringed(picture)[:, 20:40]


def vine() -> Picture:
    """Round leaves on stalks, growing from a wall on the left. Points would look like teeth."""
    leaf = sketch("""
        ....####..
        ..##oooo#.
        .#ooooooo#
        .#oooo#oo#
        #oooo#ooo#
        #ooo#oooo#
        #oo#oooo#.
        .##oooo#..
        ##.####...
    """)
    picture = blank(20, 60)
    picture[:, 3:9] = BLACK
    for top in range(0, 60, 20):
        paste(picture, leaf, 5, top)
        paste(picture, leaf[:, ::-1], 0, top + 5)
        paste(picture, leaf[::-1], 4, top + 11)
    return fringed(picture)[20:40]


def trims(old: Picture) -> list[Picture]:
    """The trims, with the raft and the moss on tops and bottoms as they are in the sheet now."""
    frames = [
        old[row * 20 : row * 20 + 20, column * 20 : column * 20 + 20]
        for row in range(4)
        for column in range(4)
    ]
    chain = blank(60, 20)
    for top in (3, 11):
        for left in range(0, 60, 5):
            link = (
                sketch(".###. ##o## #ooo# #ooo# ##o## .###.") if left % 10 else blank(5, 2, BLACK)
            )
            paste(chain, link, left, top + (0 if left % 10 else 2))
    chain = fringed(chain)[:, 20:40]
    hazard = blank(20, 20)
    hazard[7:13] = pattern(20, 6, lambda x, y: y in (0, 5) or (x + y) % 10 < 5)
    girder = blank(20, 20)
    girder[10:14] = BLACK
    for left in (4, 14):
        paste(girder, sketch("## ##"), left, 17)
    frames[12] = blank(20, 20)
    frames[12][9:19] = pattern(20, 10, lambda x, y: 1 <= y <= 8)
    # Slots, because round holes are what a track through earth looks like.
    paste(frames[12], blank(14, 2, WHITE), 3, 13)
    x, y = np.mgrid[:20, :20][::-1] + 0.5
    teeth = blank(20, 20)
    teeth[abs(y % 10 - 5) < (15.5 - x) * 0.56] = BLACK
    teeth[(y % 10 == 4.5) & (x > 7) & (x < 11)] = WHITE
    teeth[:, :6] = CLEAR
    teeth[:, 5] = BLACK
    teeth = fringed(teeth)
    teeth[:, :5] = CLEAR
    frames[4:6] = by_side(vine())[:2]
    frames[:4] = by_side(teeth)
    frames[8:12] = [chain, chain.T, hazard, hazard.T]
    frames[14:16] = [
        girder,
        pattern(20, 20, lambda x, y: x in (0, 6, 7, 12, 13, 19) or y in (0, 6, 7, 12, 13, 19)),
    ]
    return frames


def main() -> None:
    save_table("marks", marks(), 8)
    save_table("hubs", hubs(), HUB_FRAMES + 8)
    save_table("plate", plates(), 4)
    save_table("kicker", kickers(), 8)
    save_table(
        "gauge",
        [gauge(22.5 * way, level) for way in range(16) for level in range(GAUGE_STEPS + 1)],
        9,
    )
    save_table(
        "bellows", [by_side(bellows(level))[side] for side in range(4) for level in range(8)], 8
    )
    save_table("lever", [lever(-1), lever(1)], 2)
    save_table("burrow", [burrow(False), burrow(True)], 2)
    save_table("beetle", beetles(), 16)
    save_table("ball", [ball(turn) for turn in range(16)], 16)
    save_table("bracket", [bracket(reach) for reach in range(1, 15)], 14)
    save_table("trims", trims(load("images/trims-table-20-20.png")), 4)
    name = "images/terrain-table-20-20.png"
    terrain = load(name)
    ends = [(True, True), (False, True), (True, False), (False, False)]
    terrain[20:40, :80] = np.hstack([ledge(*end) for end in ends])
    save(name, terrain)


if __name__ == "__main__":
    main()
