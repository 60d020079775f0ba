"""A posable rabbit, seen from the front. Its origin is between its feet, and it is about 75 units
tall. Below half scale its face is drawn pixel by pixel."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from pen import BLACK, WHITE, Field, Pen, Point, bezier, both, polar, union

Drawing = Callable[[Pen], None]
# The angles of an ear's lower and upper halves, in degrees outward from straight up.
Ear = tuple[float, float]

UP: Ear = (8, 12)
STIFF: Ear = (0, 0)
WIDE: Ear = (28, 38)
BENT: Ear = (12, 95)
DROOP: Ear = (66, 172)
WILTED: Ear = (14, 125)


def nothing(_: Pen) -> None:
    pass


@dataclass(frozen=True)
class Rabbit:
    patch: bool = False
    # Drawn about the middle of the head, and about the middle of the body.
    hat: Drawing = nothing
    clothes: Drawing = nothing
    ears: tuple[Ear, Ear] | None = (UP, UP)
    ear_length: float = 24
    eyes: str = "open"
    mouth: str = "small"
    # Where the face is turned, and how the head is moved and tilted.
    gaze: Point = (0, 0)
    nod: Point = (0, 0)
    tilt: float = 0
    paws: tuple[Point, Point] = ((-8, -13), (8, -13))
    sitting: bool = False

    def on_head(self, pen: Pen) -> AbstractContextManager[None]:
        return pen.at(self.nod[0], self.nod[1] - 36, self.tilt)

    def draw(self, pen: Pen) -> None:
        self.draw_body(pen)
        self.draw_arms(pen, raised=True)
        self.draw_head(pen)
        self.draw_arms(pen, raised=False)

    def draw_body(self, pen: Pen) -> None:
        pen.draw(pen.oval(0, -13.5, 15, 12), WHITE)
        with pen.at(0, -13):
            self.clothes(pen)
        for side in (-1, 1):
            if self.sitting and pen.scale > 0.5:
                with pen.at(side * 14, -6, side * 25):
                    pen.draw(pen.oval(0, 0, 4.5, 6.5), WHITE)
                    pen.fill(pen.oval(0, 1.5, 1.8, 2.2), BLACK)
            else:
                pen.draw(pen.oval(side * 9.5, -2.6, 7, 2.9))

    def draw_arms(self, pen: Pen, raised: bool) -> None:
        """Draws the arms that are raised to the side, which go behind the head, or the others."""
        for side, paw in zip((-1, 1), self.paws):
            if raised == (abs(paw[0]) > 22 and paw[1] < -17) and (pen.scale > 0.5 or abs(paw[0]) > 14):
                shoulder = (side * 12, -18)
                arm = pen.path(shoulder, paw, radius=2.8)
                # The outline stops short of the shoulder, so that the arm joins the body.
                pen.fill(both(arm - min(pen.weight, 1.5) / pen.scale, -pen.oval(side * 10, -18, 4.5)), BLACK)
                pen.fill(arm, WHITE)

    def draw_head(self, pen: Pen) -> None:
        with self.on_head(pen):
            skull = union(pen.oval(0, -1, 18, 15), pen.oval(0, 4, 20.5, 11))
            for side, ear in zip((-1, 1), self.ears or ()):
                draw_ear(pen, (side * 9, -11), side, ear, self.ear_length)
            pen.draw(skull, WHITE)
            for side, ear in zip((-1, 1), self.ears or ()):
                root = (side * 9, -11)
                pen.fill(pen.path(root, polar(root, 7, side * ear[0]), radius=3.4), WHITE)
            with pen.at(*self.gaze):
                if self.patch:
                    pen.fill(both(pen.oval(12, -3, 10.5, 10), skull), BLACK)
                (self.draw_face if pen.scale > 0.5 else self.draw_small_face)(pen)
            self.hat(pen)

    def draw_face(self, pen: Pen) -> None:
        for side in (-1, 1):
            with pen.at(side * 9, 0, flip=side < 0):
                draw_eye(pen, self.eyes, WHITE if self.patch and side > 0 else BLACK)
        pen.fill(pen.polygon((-2.6, 3), (2.6, 3), (0, 6.2)))
        if self.mouth == "small":
            pen.line((-4, 8.5), (-2, 9.5), (0, 7), (2, 9.5), (4, 8.5), weight=1.1)
        elif self.mouth == "flat":
            pen.line((-3, 10), (3, 10))
        elif self.mouth == "o":
            pen.fill(pen.oval(0, 10.3, 2.4, 2.8))
        else:
            wide = 7 if self.mouth == "gap" else 5.5
            pen.fill(both(pen.oval(0, 7, wide, 6.6), 7 - pen.y))
            pen.fill(pen.box(-3, 8, 0 if self.mouth == "gap" else 3, 10), WHITE)

    def draw_small_face(self, pen: Pen) -> None:
        eye = {
            "shut": ["....", "#..#", ".##."],
            "happy": [".##.", "#..#", "...."],
            "wide": [".##.", "#oo#", "#oo#", ".##."],
        }.get(self.eyes, ["##", "##", "##"])
        for side in (-1, 1):
            pen.stamp(side * 10, 0, eye, WHITE if self.patch and side > 0 else BLACK)
        pen.stamp(0, 8, ["##"] if self.mouth == "small" else ["##", "##"], BLACK)


def ear_spine(root: Point, side: int, ear: Ear, length: float) -> list[Point]:
    # A bent ear cuts the corner, so it is drawn longer to look the same length.
    bend = abs(ear[1] - ear[0])
    knee = polar(root, length * (0.62 + bend / (1000 if ear[0] > 45 else 220)), side * ear[0])
    return bezier(root, knee, polar(knee, length * (0.38 + bend / (170 if ear[0] > 45 else 480)), side * ear[1]), 8)


def draw_ear(pen: Pen, root: Point, side: int, ear: Ear, length: float) -> None:
    spine = ear_spine(root, side, ear, length)
    radii = [3.4, 4, 4.6, 5.1, 5.4, 5.5, 5.3, 4.8]
    shape: Field = union(*(pen.path(a, b, radius=r) for a, b, r in zip(spine, spine[1:], radii)))
    pen.draw(shape)
    if pen.scale > 0.5 or ear[1] < 60:
        pen.stroke(pen.path(*spine[3:8]), BLACK, 2 if pen.scale > 0.5 else 1)


def draw_eye(pen: Pen, kind: str, ink: int) -> None:
    """Draws the right eye about the origin. The left is its mirror image."""
    paper = BLACK + WHITE - ink
    if kind == "shut":
        pen.stroke(pen.curve((-4, 0), (0, 5), (4, 0)), ink)
    elif kind == "happy":
        pen.stroke(pen.curve((-4, 2), (0, -5), (4, 2)), ink)
    elif kind == "wince":
        pen.line((3, -3), (-3, 0), (3, 3), ink=ink)
    elif kind == "wide":
        pen.fill(pen.oval(0, -2, 6.6, 7.2), BLACK)
        pen.fill(pen.oval(0, -2, 5.2, 5.8), WHITE)
        pen.fill(pen.oval(-1, -2, 1.8), BLACK)
    elif kind == "bored":
        pen.line((-4, -1), (4, -1), ink=ink)
        pen.fill(both(pen.oval(0, -1, 2.8, 4), -1 - pen.y), ink)
    elif kind == "dizzy":
        pen.line(*(polar((0, -1), 0.5 + n / 5, n * 25) for n in range(27)), ink=ink, weight=1.2)
    elif kind == "open":
        pen.fill(pen.oval(0, -0.5, 2.8, 3.9), ink)
        pen.stamp(0, -2, ["#"], paper)
