"""One-bit pictures with transparency, and the few drawing tools that the other scripts share."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

CLEAR, BLACK, WHITE = 0, 1, 2
SOURCE = Path(__file__).resolve().parents[3] / "Source"

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Grid = NDArray[np.float64]
Point = tuple[float, float]


def blank(width: int, height: int, colour: int = CLEAR) -> Picture:
    return np.full((height, width), colour, np.uint8)


def sketch(text: str) -> Picture:
    """A picture from rows of `#` for black, `o` for white and `.` for clear."""
    return np.array([[".#o".index(letter) for letter in row] for row in text.split()], np.uint8)


def pattern(width: int, height: int, is_black: Callable[[int, int], bool]) -> Picture:
    rows = [[BLACK if is_black(x, y) else WHITE for x in range(width)] for y in range(height)]
    return np.array(rows, np.uint8)


def axes(size: int, degrees: float = 0) -> tuple[Grid, Grid]:
    """Each pixel's place from the middle of a square frame, on axes turned clockwise."""
    y, x = np.mgrid[:size, :size] + 0.5 - size / 2
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.round(x * cos + y * sin, 6), np.round(y * cos - x * sin, 6)


def stroke(x: Grid, y: Grid, points: Sequence[Point], width: float) -> Mask:
    """The pixels that a round pen covers on its way through `points`."""
    covered = np.zeros(x.shape, bool)
    for (ax, ay), (bx, by) in zip(points, points[1:]):
        dx, dy = bx - ax, by - ay
        along = np.clip(((x - ax) * dx + (y - ay) * dy) / max(dx * dx + dy * dy, 1e-9), 0, 1)
        covered |= np.hypot(x - ax - along * dx, y - ay - along * dy) <= width / 2
    return covered


def grow(mask: Mask, by: int = 1, corners: bool = False) -> Mask:
    for _ in range(by):
        wide = np.pad(mask, 1, mode="edge")
        mask = mask | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
        if corners:
            mask = mask | wide[:-2, :-2] | wide[2:, 2:] | wide[2:, :-2] | wide[:-2, 2:]
    return mask


def shrink(mask: Mask, by: int = 1, corners: bool = False) -> Mask:
    return ~grow(~mask, by, corners)


def outlined(picture: Picture, shape: Mask, width: int = 1) -> None:
    """Draws a white shape with a black outline."""
    picture[shape] = BLACK
    picture[shrink(shape, width)] = WHITE


def fringed(picture: Picture, width: int = 1) -> Picture:
    """The picture with a white edge all round it, so that it shows against black."""
    result = picture.copy()
    result[grow(picture == BLACK, width, corners=True) & (picture == CLEAR)] = WHITE
    return result


def inverted(picture: Picture) -> Picture:
    return np.array([CLEAR, WHITE, BLACK], np.uint8)[picture]


def paste(onto: Picture, picture: Picture, x: int, y: int) -> None:
    part = onto[y : y + picture.shape[0], x : x + picture.shape[1]]
    part[picture != CLEAR] = picture[picture != CLEAR]


def framed(picture: Picture, size: int) -> Picture:
    """The picture in the middle of a square frame."""
    frame = blank(size, size)
    paste(frame, picture, (size - picture.shape[1] + 1) // 2, (size - picture.shape[0] + 1) // 2)
    return frame


def by_side(facing_right: Picture) -> list[Picture]:
    """A picture turned to face left, right, up and down."""
    return [facing_right[:, ::-1], facing_right, facing_right.T[::-1], facing_right.T]


def load(name: str) -> Picture:
    rgba = np.array(Image.open(SOURCE / name).convert("RGBA"))
    return np.where(rgba[..., 3] < 128, CLEAR, np.where(rgba[..., 0] < 128, BLACK, WHITE)).astype(
        np.uint8
    )


def save(name: str, picture: Picture) -> None:
    image = Image.frombytes("P", picture.shape[::-1], picture.tobytes())
    image.putpalette([255, 0, 255, 0, 0, 0, 255, 255, 255])
    image.save(SOURCE / name, transparency=CLEAR, optimize=True)


def table(frames: Sequence[Picture], columns: int) -> Picture:
    height, width = frames[0].shape
    sheet = blank(columns * width, -(-len(frames) // columns) * height)
    for nth, frame in enumerate(frames):
        paste(sheet, frame, nth % columns * width, nth // columns * height)
    return sheet


def save_table(name: str, frames: Sequence[Picture], columns: int) -> None:
    height, width = frames[0].shape
    save(f"images/{name}-table-{width}-{height}.png", table(frames, columns))
