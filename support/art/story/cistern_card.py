#!/usr/bin/env python3
"""Draws the Cistern's chapter card, as the sixth frame of Source/images/front/chapter.

It takes its lettering and its bunny from the first five cards, and leaves those as they are.

Usage: support/art/story/cistern_card.py (needs numpy and Pillow)
"""

import numpy as np
from numpy.typing import NDArray

from cistern_jokes import drop, duck, fish
from pen import BLACK, GREY, IMAGES, LIGHT, WHITE, Pen, both, grown, load, save, union

WIDTH, HEIGHT = 360, 200
OLDER_CARDS = 5
TITLE_ROWS = slice(158, 200)
SURFACE = 108
# The card whose title has each letter, and which letter of that title it is.
LETTERS = [(0, 0), (2, 3), (2, 0), (2, 9), (0, 1), (2, 2), (2, 4)]

Pixels = NDArray[np.uint8]


def shapes(mask: NDArray[np.bool_]) -> list[NDArray[np.bool_]]:
    """The separate shapes in a mask, from left to right."""
    found = []
    while mask.any():
        column = int(mask.any(axis=0).argmax())
        shape = np.zeros_like(mask)
        shape[mask[:, column].argmax(), column] = True
        while not np.array_equal(wider := grown(shape) & mask, shape):
            shape = wider
        found.append(shape)
        mask = mask & ~shape
    return found


def write_title(pen: Pen, cards: list[Pixels]) -> None:
    letters = [shapes(cards[card][TITLE_ROWS] == WHITE)[nth] for card, nth in LETTERS]
    title = np.hstack([np.pad(it[:, it.any(axis=0)], ((0, 0), (1, 1))) for it in letters])
    left = (WIDTH - title.shape[1]) // 2
    pen.pixels[TITLE_ROWS, left : left + title.shape[1]][title] = WHITE


def paste_bunny(pen: Pen, card: Pixels) -> None:
    """The bunny that bounces on the Spring Loft's card."""
    part = card[26:112, 150:216]
    outside = next(it for it in shapes(part == WHITE) if it[0, 0])
    figure = max(shapes(~outside), key=lambda it: int(it.sum()))
    place = pen.pixels[14:100, 150:216]
    place[grown(figure)] = WHITE
    place[figure] = part[figure]


def cistern(cards: list[Pixels]) -> Pen:
    pen = Pen(WIDTH, HEIGHT)
    hall = pen.box(9, 6, 351, 146, 18)
    pen.fill(hall, LIGHT)
    for x in (66, 180, 294):
        arch = union(pen.oval(x, 60, 46), pen.box(x - 46, 60, x + 46, 150))
        pen.draw(arch, WHITE, 1)
    pen.draw(union(pen.path((0, 52), (52, 52), (52, 66), radius=8), pen.box(41, 68, 63, 73, 1)))
    pen.draw(pen.box(27, 32, 31, 42))
    pen.draw(pen.box(18, 28, 40, 31, 1), BLACK)
    pen.draw(pen.box(46, 76, 58, SURFACE + 4), GREY, 1)
    for x, y in [(34, 98), (69, 94), (76, 102)]:
        drop(pen, x, y)
    pen.draw(pen.box(142, 93, 222, 120, 7))
    pen.line((142, 99), (222, 99), weight=1)
    for nth in range(11):
        pen.stamp(148 + 7 * nth, 102 + nth * 2 % 3, ["##"])
    with pen.at(286, SURFACE + 1, scale=1.7, flip=True):
        duck(pen)
    wave = SURFACE + 2.5 * np.sin(pen.x / 5) - pen.y
    pen.fill(wave, BLACK)
    for depth in (7, 17, 27):
        ripple = np.abs(wave + depth) - 0.6
        pen.fill(both(ripple, np.sin(pen.x / 15 + depth) - 0.3), WHITE)
    with pen.at(104, 130, scale=1.4):
        fish(pen)
    pen.draw(pen.oval(252, 137, 7))
    pen.stroke(pen.curve((246, 140), (252, 132), (258, 135)), weight=2.5)
    paste_bunny(pen, cards[2])
    pen.fill(-hall, BLACK)
    pen.stroke(hall - 3, WHITE)
    write_title(pen, cards)
    return pen


def main() -> None:
    sheet = load(IMAGES / f"front/chapter-table-{WIDTH}-{HEIGHT}.png")
    cards = [sheet[nth * HEIGHT : (nth + 1) * HEIGHT] for nth in range(OLDER_CARDS)]
    frames = [Pen(WIDTH, HEIGHT) for _ in cards]
    for frame, card in zip(frames, cards):
        frame.pixels = card
    save("front/chapter", [*frames, cistern(cards)], 1)


if __name__ == "__main__":
    main()
