"""The Cistern's sleepers and their jokes. jokes.py says what the frames are."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import props
from jokes import CHEER
from pen import BLACK, WHITE, Field, Pen, both, polar, union
from props import rays
from rabbit import BENT, DROOP, STIFF, UP, WIDE, Rabbit, nothing

LOP = (DROOP, DROOP)


def crown(pen: Pen) -> None:
    pen.draw(
        pen.polygon((-10, -13), (-13, -27), (-5, -20), (0, -29), (5, -20), (13, -27), (10, -13)),
        BLACK,
    )


def rain_hat(pen: Pen) -> None:
    pen.draw(
        union(
            both(pen.oval(0, -12, 13, 13), pen.y + 11), pen.curve((-23, -5), (0, -19), (23, -5), 2)
        ),
        BLACK,
    )


def bathing_cap(pen: Pen) -> None:
    props.dome(pen, 18, 12, BLACK, -7)
    for x, y in [(-10, -11), (0, -14), (10, -11)]:
        pen.fill(pen.oval(x, y, 2), WHITE)


def diving_helmet(pen: Pen) -> None:
    pen.stroke(pen.oval(0, -3, 29, 25), weight=pen.weight * 1.4)


def ring(pen: Pen) -> None:
    tube = pen.box(-22, -1, 22, 9, 5)
    pen.draw(tube)
    pen.fill(both(tube, abs(pen.x % 16 - 8) - 3))


def water(pen: Pen, level: float, phase: float) -> Field:
    """Everything below a wavy surface."""
    below: Field = level + 1.6 * np.sin(pen.x / 2.6 + phase) - pen.y
    return below


def drop(pen: Pen, x: float, y: float) -> None:
    pen.fill(union(pen.oval(x, y, 2), pen.polygon((x - 1.7, y - 1), (x + 1.7, y - 1), (x, y - 6))))


def fish(pen: Pen, ink: int = WHITE) -> None:
    pen.draw(
        union(pen.oval(0, 0, 8, 4.6), pen.polygon((-5, 0), (-13, -5), (-13, 5))), ink, weight=1.5
    )
    pen.fill(pen.oval(4, -1, 1.3), BLACK + WHITE - ink)


def duck(pen: Pen, quacking: bool = False) -> None:
    for gape in (-2.5, 2.5) if quacking else (0,):
        pen.draw(pen.path((9, -15), (16, -15 + gape), radius=1), BLACK)
    pen.draw(
        union(
            pen.oval(-2, -5, 11, 6.5),
            pen.oval(5, -16, 5.5),
            pen.polygon((-8, -8), (-16, -13), (-11, -2)),
        )
    )
    pen.fill(pen.oval(6, -17, 1.3))
    pen.stroke(pen.curve((-6, -7), (-3, -1), (3, -6)), weight=1.3)


def plunger(pen: Pen) -> None:
    """Its cup is at the origin, and its handle points up."""
    pen.draw(pen.box(-1.5, -34, 1.5, -6, 1))
    props.dome(pen, 9, 9, BLACK, 0)


def plumber(pen: Pen, it: Rabbit, frame: int) -> None:
    """The plunger comes free, and sticks to the plumber's nose."""
    if frame == 3:
        it = replace(it, eyes="wince", mouth="flat", paws=((34, -24), (37, -31)))
    if frame > 3:
        it = replace(it, eyes="wide", paws=CHEER, sitting=True, nod=(0, 4))
    with pen.at(-18, 0, -12 * (frame == 3)):
        it.draw(pen)
        with it.on_head(pen), pen.at(3, 8, 78 + frame % 2 * 18):
            if frame > 3:
                plunger(pen)
    pen.draw(union(pen.box(30, -9, 48, 0), pen.box(27, -12, 51, -8)))
    with pen.at(39, -13, -42 * (frame == 3)):
        if frame < 4:
            plunger(pen)
    for x, y in [(42, -22), (50, -34), (56, -21)] if frame > 3 else []:
        drop(pen, x + frame % 2 * 2, y + frame % 2 * 4)


def wine_waiter(pen: Pen, it: Rabbit, frame: int) -> None:
    """The cork stays where it is, and the waiter takes off."""
    if frame > 2:
        it = replace(
            it,
            eyes="wince" if frame == 3 else "wide",
            mouth="flat" if frame == 3 else "o",
            paws=((18, -10), (26, -18)),
        )
    flying = frame > 3
    with pen.at(*((2, -16 - frame % 2 * 2, -36) if flying else (-16, 0, 0))):
        with pen.at(*((26, -14, 180) if flying else (28, -16, 25 * (frame == 3)))):
            pen.draw(union(pen.box(-6, -6, 6, 15, 3), pen.box(-2.2, -17, 2.2, 0)), BLACK)
            pen.fill(pen.box(-4, 1, 4, 9), WHITE)
            if flying:
                for x, y, size in [(0, -23, 3), (-4, -30, 4), (4, -33 - frame % 2 * 2, 5)]:
                    pen.draw(pen.oval(x, y, size), weight=1.5)
            else:
                pen.draw(pen.box(-2.6, -23, 2.6, -18, 1), weight=1.5)
        it.draw(pen)
    if flying:
        pen.draw(pen.box(53, -8, 59, -1, 1), weight=1.5)


def launch(pen: Pen, it: Rabbit, frame: int) -> None:
    """The admiral launches a ship with a bottle, and it is the ship that breaks."""
    grip = {3: (28, -38), 4: (26, -16), 5: (26, -16)}.get(frame, (26, -6))
    if frame > 2:
        it = replace(
            it,
            eyes="happy" if frame == 3 else "bored",
            mouth="grin" if frame == 3 else "flat",
            gaze=(3, 0),
        )
    with pen.at(-30, 0):
        with pen.at(*grip, {3: 10, 4: 15, 5: 15}.get(frame, 12)):
            pen.draw(union(pen.box(-4.5, -25, 4.5, -9, 2.5), pen.box(-1.6, -12, 1.6, 0)), BLACK)
        replace(it, paws=((-8, -13), grip)).draw(pen)
    for side in (-1, 1):
        with pen.at(
            38 + side * 2 * (frame > 3),
            -3 - 2 * (frame > 3),
            side * (12 + frame % 2 * 4) * (frame > 3),
            0.75,
        ):
            half = -side * pen.x - (2 * abs(pen.y % 6 - 3) - 3) * side * (frame > 3)
            pen.draw(both(pen.polygon((-21, -15), (21, -15), (13, 0), (-13, 0)), half), BLACK)
            pen.fill(pen.oval(side * 9, -8, 2), WHITE)
            with pen.at(side * 2, -17, side * 14 * (frame > 3)):
                pen.draw(pen.polygon((0, -1), (0, -26 - 5 * side), (side * 14, -1)), weight=1.5)


def king(pen: Pen, it: Rabbit, frame: int) -> None:
    """The king forbids the tide, and is left with a fish for a crown."""
    if frame == 3:
        it = replace(it, eyes="shut", mouth="flat", paws=((-12, -12), (28, -30)), tilt=-8)
    if frame > 3:
        it = replace(it, eyes="bored", mouth="flat", ears=LOP, hat=nothing)
    with pen.at(-20, 0):
        it.draw(pen)
        with it.on_head(pen), pen.at(1, -22, frame % 2 * 16 - 8, 1.3):
            if frame > 3:
                fish(pen)
    if frame == 3:
        curl = both(
            union(pen.oval(40, -38, 21, 20), pen.box(40, -38, 61, 0)), -pen.oval(29, -25, 15, 15)
        )
        pen.draw(union(curl, both(pen.box(18, -20, 61, 0), water(pen, -8, 0))), BLACK)
        pen.stroke(pen.curve((28, -47), (50, -60), (54, -24)), WHITE, 1.5)
        return
    level = -19 if frame > 3 else -5
    pen.draw(
        both(pen.box(-60 if frame > 3 else 18, -40, 61, 0, 2), water(pen, level, frame * 3)), BLACK
    )
    with pen.at(36, -7 - frame % 2 * 2, 14):
        if frame > 3:
            crown(pen)


def diver(pen: Pen, it: Rabbit, frame: int) -> None:
    """The diver's helmet keeps the water in."""
    if frame > 2:
        it = replace(
            it,
            eyes="open" if frame == 3 else "wide",
            mouth="flat",
            gaze=(frame % 2 * 4 - 2, 0) if frame > 3 else (0, -2),
        )
    it.draw(pen)
    with it.on_head(pen):
        pen.draw(pen.box(-17, 17, 17, 22, 2), BLACK)
        if frame > 2:
            inside = pen.oval(0, -3, 28, 24)
            pen.fill(both(abs(water(pen, 7 if frame == 3 else -20, frame * 3)) - 1.1, inside))
        with pen.at(frame % 2 * 34 - 17, 8, flip=frame == 4):
            if frame > 3:
                fish(pen, BLACK)
        for x, y in [(35, -18), (41, -28), (37, -39)] if frame > 3 else []:
            pen.draw(pen.oval(x, y - frame % 2 * 3, 2.2), weight=1.3)


def nest(pen: Pen, it: Rabbit, frame: int) -> None:
    """He slept so long that a duck nested on him, and the eggs hatch."""
    it = replace(it, ears=LOP, hat=nothing, sitting=True, nod=(0, 5), tilt=0)
    if frame > 2:
        it = replace(
            it,
            eyes="open" if frame == 3 else "bored",
            mouth="flat",
            gaze=(0, -3),
            paws=((-8, -13), (8, -13)),
        )
    it.draw(pen)
    with it.on_head(pen):
        for x in (-11, 0, 11) if frame > 2 else ():
            with pen.at(x * 1.2 - 1, -20 - 4 * ((frame + x) % 2) * (frame > 3), scale=0.62):
                if frame > 3:
                    duck(pen, (frame + x) % 2 == 1)
                else:
                    pen.draw(pen.oval(0, -6, 7, 10))
        with pen.at(0, -18):
            if frame < 3:
                duck(pen)
        straw_nest(pen)
    with pen.at(46, -1, flip=True):
        if frame > 2:
            duck(pen, frame == 4)


def straw_nest(pen: Pen) -> None:
    pen.draw(both(pen.oval(0, -19, 20, 7), -19 - pen.y), BLACK)
    for x in (-12, -3, 6):
        pen.line((x, -18), (x + 6, -15), ink=WHITE, weight=1)


def umbrella(pen: Pen, it: Rabbit, frame: int) -> None:
    """It rains only under the umbrella."""
    if frame > 2:
        it = replace(
            it, ears=LOP, paws=((-8, -13), (27, -20)), eyes="happy" if frame == 3 else "bored"
        )
        it = replace(it, mouth="grin" if frame == 3 else "flat")
        pen.line((27, -16), (27, -50), (8, -70))
        with pen.at(2, -68, -6):
            canopy = both(
                pen.oval(0, 0, 44, 18), -union(*(pen.oval(x, 5, 11, 8) for x in (-33, -11, 11, 33)))
            )
            pen.draw(both(canopy, pen.y), BLACK)
    else:
        pen.line((36, -48), (36, 0))
        pen.stroke(both(pen.oval(41, -48, 5), pen.y + 47))
        pen.draw(pen.polygon((30, -38), (42, -38), (36, -6)), BLACK)
    it.draw(pen)
    for nth, x in enumerate((-38, -31, -24, 22, 35, 41)) if frame > 3 else ():
        for y in (-52, -30, -12)[: 1 if abs(x) < 30 else 3]:
            drop(pen, x, y + (nth + frame) % 2 * 8)


def periscope(pen: Pen, it: Rabbit, frame: int) -> None:
    """Surprised in the bath, he dives, and looks round with an ear."""
    with pen.at(0, {3: 10}.get(frame, -10)):
        if frame < 4:
            (replace(it, eyes="wince") if frame == 3 else it).draw_head(pen)
    with pen.at(0, -24, flip=frame == 5):
        if frame > 3:
            pen.draw(
                union(pen.path((-4, 0), (-4, -34), (12, -34), radius=5), pen.oval(15, -34, 7, 8))
            )
            pen.line((-4, -4), (-4, -28))
            pen.stroke(pen.oval(16, -34, 6, 7), weight=1.5)
            pen.fill(pen.oval(18, -34, 2.6, 3.4))
    for x, size in [(-34, 6), (-25, 8), (-14, 4), (22, 5), (32, 7)]:
        pen.draw(pen.oval(x, -25, size), weight=1.5)
    for side in (-1, 1):
        pen.draw(pen.oval(side * 27, -2, 4, 2.5), BLACK)
    pen.draw(both(pen.box(-40, -50, 40, -4, 14), -22 - pen.y), BLACK)
    pen.draw(pen.box(-44, -24, 44, -20, 2))


def shake_dry(pen: Pen, it: Rabbit, frame: int) -> None:
    """The bather shakes herself dry, and comes out as a ball of fluff."""
    if frame < 3:
        it.draw(pen)
    elif frame == 3:
        replace(it, eyes="wince", ears=((70, 100), (-10, -70)), tilt=-20, paws=CHEER).draw(pen)
        rays(pen, (0, -34), 36, 44, -110, -80, -50, 50, 80, 110)
        for angle in (-95, -65, 30, 65, 95):
            drop(pen, *polar((0, -34), 52, angle))
    else:
        tufts = [
            pen.oval(*polar((0, -33), 26, angle + frame % 2 * 6), 7) for angle in range(0, 360, 24)
        ]
        replace(it, ears=(STIFF, BENT if frame % 2 else STIFF), nod=(0, -12)).draw_head(pen)
        pen.draw(union(pen.oval(0, -33, 28), *tufts))
        with pen.at(0, -34):
            replace(it, eyes="shut" if frame % 2 else "open", mouth="flat").draw_face(pen)
        for side in (-1, 1):
            pen.draw(pen.oval(side * 10, -2, 7, 2.9))


CAST: dict[str, tuple[Rabbit, Callable[[Pen, Rabbit, int], None]]] = {
    "u-bend": (Rabbit(hat=props.back_cap, clothes=props.waistcoat, ears=(BENT, WIDE)), plumber),
    "tall-order": (Rabbit(hat=props.moustache, clothes=props.bow_tie), wine_waiter),
    "dry-dock": (Rabbit(hat=props.peaked_cap, clothes=props.stripes, ears=LOP), launch),
    "canute": (Rabbit(hat=crown, clothes=props.waistcoat, ears=(WIDE, WIDE)), king),
    "anchor": (Rabbit(hat=diving_helmet, clothes=props.stripes), diver),
    "ducks-and-drakes": (Rabbit(hat=straw_nest, clothes=props.waistcoat, ears=LOP), nest),
    "fly-on-the-ceiling": (Rabbit(hat=rain_hat, clothes=props.waistcoat, ears=LOP), umbrella),
    "submarine": (Rabbit(clothes=ring, ears=(UP, BENT)), periscope),
    "deep-end": (Rabbit(hat=bathing_cap, clothes=props.spotted_shorts), shake_dry),
}
