"""Draws outlined one-bit shapes. A shape is a signed distance field: negative inside, in the units
of the pen's current transform. Outlines are measured in pixels, so a drawing keeps its line weight
at any scale."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]
Point = tuple[float, float]

CLEAR, BLACK, WHITE, GREY, LIGHT = range(5)
IMAGES = Path(__file__).resolve().parents[3] / "Source" / "images"


def union(*shapes: Field) -> Field:
    joined: Field = np.minimum.reduce(shapes)
    return joined


def both(one: Field, other: Field) -> Field:
    return np.maximum(one, other)


def grown(mask: Mask) -> Mask:
    padded = np.pad(mask, 1)
    return mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def polar(origin: Point, length: float, degrees: float) -> Point:
    """The point `length` from `origin`, `degrees` clockwise from straight up."""
    angle = math.radians(degrees)
    return origin[0] + length * math.sin(angle), origin[1] - length * math.cos(angle)


class Pen:
    """One frame, and the transform that shapes are drawn through."""

    def __init__(self, width: int, height: int, weight: float = 2) -> None:
        self.pixels = np.zeros((height, width), np.uint8)
        self.rows, self.columns = np.mgrid[0:height, 0:width]
        self.x: Field = self.columns + 0.5
        self.y: Field = self.rows + 0.5
        self.scale = 1.0
        self.weight = weight

    @contextmanager
    def at(self, x: float, y: float, turn: float = 0, scale: float = 1, flip: bool = False) -> Iterator[None]:
        """Moves the origin, then turns clockwise, scales and mirrors about it."""
        saved = self.x, self.y, self.scale
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        across, down = (self.x - x) / scale, (self.y - y) / scale
        self.x = (cos * across + sin * down) * (-1 if flip else 1)
        self.y = cos * down - sin * across
        self.scale *= scale
        yield
        self.x, self.y, self.scale = saved

    def oval(self, x: float, y: float, across: float, down: float | None = None) -> Field:
        down = down or across
        u, v = (self.x - x + 1e-6) / across, (self.y - y) / down
        radius = np.hypot(u, v)
        distance: Field = radius * (radius - 1) / np.hypot(u / across, v / down)
        return distance

    def box(self, left: float, top: float, right: float, bottom: float, radius: float = 0) -> Field:
        u = np.abs(self.x - (left + right) / 2) - (right - left) / 2 + radius
        v = np.abs(self.y - (top + bottom) / 2) - (bottom - top) / 2 + radius
        outside = np.hypot(np.maximum(u, 0), np.maximum(v, 0))
        distance: Field = outside + np.minimum(np.maximum(u, v), 0) - radius
        return distance

    def path(self, *points: Point, radius: float = 0) -> Field:
        """A line through the points, thickened by `radius`."""
        segments = []
        for (x0, y0), (x1, y1) in pairwise(points):
            u, v, dx, dy = self.x - x0, self.y - y0, x1 - x0, y1 - y0
            along = np.clip((u * dx + v * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
            segments.append(np.hypot(u - along * dx, v - along * dy))
        return union(*segments) - radius

    def curve(self, start: Point, pull: Point, end: Point, radius: float = 0) -> Field:
        return self.path(*bezier(start, pull, end), radius=radius)

    def polygon(self, *points: Point) -> Field:
        inside = np.zeros(self.x.shape, bool)
        for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1]):
            if y0 != y1:
                inside ^= ((y0 > self.y) != (y1 > self.y)) & (self.x < x0 + (self.y - y0) * (x1 - x0) / (y1 - y0))
        return np.where(inside, -1.0, 1.0) * self.path(*points, points[0])

    def star(self, x: float, y: float, radius: float, points: int = 5, waist: float = 0.45) -> Field:
        corners = range(2 * points)
        return self.polygon(*(polar((x, y), radius * (waist if n % 2 else 1), n * 180 / points) for n in corners))

    def fill(self, shape: Field, ink: int = BLACK) -> None:
        """Fills a shape with no outline."""
        x, y = self.columns, self.rows
        dark = {GREY: (x + y) % 2 == 0, LIGHT: (y % 2 == 0) & ((x + y) % 4 == 0)}.get(ink)
        colours = np.full(x.shape, ink) if dark is None else np.where(dark, BLACK, WHITE)
        self.pixels[shape <= 0] = colours[shape <= 0]

    def draw(self, shape: Field, ink: int = WHITE, weight: float | None = None) -> None:
        """Fills a shape and outlines it. A large black shape gets a thin white edge, to show on black."""
        weight = self.weight if weight is None else weight
        if ink == BLACK and self.scale < 0.5:
            self.fill(shape - 0.8 / self.scale, BLACK)
        elif ink == BLACK:
            self.fill(shape - weight / self.scale, WHITE)
            self.fill(shape - (weight - 1) / self.scale, BLACK)
        else:
            self.fill(shape - weight / self.scale, BLACK)
            self.fill(shape, ink)

    def stroke(self, shape: Field, ink: int = BLACK, weight: float | None = None) -> None:
        """Draws along a path, or along the edge of a shape."""
        self.fill(np.abs(shape) - (weight or self.weight) / 2 / self.scale - 0.01, ink)

    def line(self, *points: Point, ink: int = BLACK, weight: float | None = None) -> None:
        self.stroke(self.path(*points), ink, weight)

    def stamp(self, x: float, y: float, rows: Sequence[str], ink: int = BLACK) -> None:
        """Sets the pixels marked `#` to `ink` and those marked `o` to its opposite, about a point."""
        nearest = np.argmin(np.hypot(self.x - x - 0.01, self.y - y - 0.01))
        row, column = divmod(int(nearest), self.pixels.shape[1])
        for down, marks in enumerate(rows):
            for across, mark in enumerate(marks):
                if mark in "#o":
                    place = row + down - len(rows) // 2, column + across - len(marks) // 2
                    self.pixels[place] = ink if mark == "#" else BLACK + WHITE - ink

    def fringe(self) -> None:
        """Surrounds what has been drawn with one white pixel, so that it shows against black."""
        self.pixels[grown(self.pixels != CLEAR) & (self.pixels == CLEAR)] = WHITE


def bezier(start: Point, pull: Point, end: Point, steps: int = 10) -> list[Point]:
    def blend(axis: int, t: float) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * pull[axis] + t * t * end[axis]

    return [(blend(0, n / steps), blend(1, n / steps)) for n in range(steps + 1)]


def load(path: Path) -> NDArray[np.uint8]:
    """A picture as CLEAR, BLACK and WHITE."""
    grey, alpha = np.moveaxis(np.array(Image.open(path).convert("RGBA").convert("LA")), 2, 0)
    return np.where(alpha < 128, CLEAR, np.where(grey < 128, BLACK, WHITE)).astype(np.uint8)


def save(name: str, frames: Sequence[Pen], across: int | None = None) -> None:
    """Writes `Source/images/NAME.png`, or `NAME-table-W-H.png` if there are several frames."""
    height, width = frames[0].pixels.shape
    across = across or len(frames)
    rows = [np.hstack([frame.pixels for frame in frames[n : n + across]]) for n in range(0, len(frames), across)]
    pixels = np.vstack(rows)
    image = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
    image.putpalette([128, 128, 128, 0, 0, 0, 255, 255, 255])
    path = IMAGES / (f"{name}-table-{width}-{height}.png" if len(frames) > 1 else f"{name}.png")
    path.parent.mkdir(exist_ok=True)
    image.save(path, transparency=CLEAR, optimize=True)
