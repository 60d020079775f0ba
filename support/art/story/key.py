#!/usr/bin/env python3
"""Makes Source/images/bunny from bunny.png, which has no key and no fringe: one copy of every frame
for each angle of the key.

Usage: support/art/story/key.py (needs numpy and Pillow)
"""

from pathlib import Path

import numpy as np

from pen import CLEAR, Pen, load, save

SIZE, ACROSS, FRAMES = 40, 8, 48
# How far open the key's wings look at each angle, up to the half turn after which it repeats. They
# never close entirely, since a bare stick would not look like a key.
HEIGHTS = {0: 1, 30: 0.86, 60: 0.66, 90: 0.4, 120: -0.66, 150: -0.86}
# The row of the key's axle in each frame where it sticks out to the side. It does so from the
# front too, where the body would really hide it.
AXLES = dict.fromkeys([*range(6), 8, *range(14, 20), *range(24, 32)], 28)
AXLES |= {4: 27, 6: 29, 9: 27, 10: 26, 11: 25, 12: 24, 13: 26}
FROM_BEHIND = range(32, 41)


def side_on(pen: Pen, back: int, axle: int, degrees: int) -> None:
    """The two wings swing round the axle, so they close up and open out again."""
    x, height = max(back - 6, 5), HEIGHTS[degrees]
    pen.fill(pen.box(x, axle - 1, back + 2, axle + 1))
    for wing in (-1, 1):
        y = axle + round(wing * 4 * height)
        pen.draw(pen.oval(x, y, 2.9, max(2.9 * abs(height), 1.1)))
        if abs(height) > 0.6:
            pen.fill(pen.box(x - 1, y - 1, x + 1, y + 1))


def end_on(pen: Pen, degrees: int) -> None:
    """The wings go round like a propeller."""
    with pen.at(SIZE / 2, 29, degrees):
        pen.fill(pen.box(-4, -1, 4, 1))
        for wing in (-1, 1):
            pen.draw(pen.oval(wing * 4.5, 0, 2.7))
            pen.fill(pen.oval(wing * 4.5, 0, 1.1))


def frames() -> list[Pen]:
    bodies = load(Path(__file__).with_name("bunny.png"))
    pens = []
    for degrees in HEIGHTS:
        for frame in range(FRAMES):
            row, column = divmod(frame, ACROSS)
            body = bodies[row * SIZE :, column * SIZE :][:SIZE, :SIZE]
            pen = Pen(SIZE, SIZE, 1.4)
            if frame in AXLES:
                axle = AXLES[frame]
                side_on(pen, int(np.argmax((body[axle - 2 : axle + 2] != CLEAR).any(axis=0))), axle, degrees)
            pen.pixels[body != CLEAR] = body[body != CLEAR]
            if frame in FROM_BEHIND:
                end_on(pen, degrees)
            if frame <= FROM_BEHIND[-1]:
                pen.fringe()
            pens.append(pen)
    return pens


if __name__ == "__main__":
    save("bunny", frames(), ACROSS)
