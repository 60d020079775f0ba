"""The side burrows' sleepers and their jokes, which are drawn as those in `jokes.py` are."""

from collections.abc import Callable
from dataclasses import replace

import props
from jokes import CHEER
from pen import BLACK, GREY, WHITE, Pen, both, polar, union
from props import bird, carrot, rays
from rabbit import BENT, DROOP, STIFF, UP, WIDE, Rabbit, nothing

LOP = (DROOP, DROOP)


def straw_hat(pen: Pen) -> None:
    props.dome(pen, 11, 11, WHITE, -13)
    pen.fill(pen.box(-11, -17, 11, -13))
    pen.draw(pen.oval(0, -11.5, 24, 2.4))


def hard_hat(pen: Pen) -> None:
    props.dome(pen, 15, 13, WHITE, -11)
    pen.draw(pen.box(-2, -26, 2, -12, 1), BLACK)
    pen.draw(pen.box(-19, -12, 19, -9, 1))


def mortar_board(pen: Pen) -> None:
    pen.draw(union(pen.box(-10, -19, 10, -12), pen.polygon((-22, -21), (0, -27), (22, -21), (0, -16))), BLACK)


def sweatband(pen: Pen) -> None:
    pen.draw(pen.box(-16, -13, 16, -8, 2), BLACK)
    pen.line((-14, -10.5), (14, -10.5), ink=WHITE, weight=1)


def top_hat(pen: Pen) -> None:
    pen.draw(union(pen.box(-9, -32, 9, -12), pen.box(-16, -14, 16, -11, 1)), BLACK)
    pen.fill(pen.box(-9, -19, 9, -16), WHITE)


def turban(pen: Pen) -> None:
    pen.draw(pen.oval(0, -17, 17, 9))
    pen.stroke(pen.curve((-15, -14), (0, -14), (10, -24)), weight=1.2)
    pen.fill(pen.oval(0, -14, 3))


def crown(pen: Pen) -> None:
    pen.draw(pen.polygon((-10, -13), (-13, -26), (-5, -20), (0, -29), (5, -20), (13, -26), (10, -13)))


def apple(pen: Pen) -> None:
    pen.line((0, -6), (2, -12))
    pen.draw(union(pen.oval(-3, 0, 5.5, 7), pen.oval(3, 0, 5.5, 7)), BLACK)
    pen.fill(pen.oval(-4, -2, 1.3, 2), WHITE)


def apple_hat(pen: Pen) -> None:
    with pen.at(0, -22):
        apple(pen)


def snail(pen: Pen) -> None:
    """It faces left, and its foot is at the origin."""
    pen.draw(union(pen.path((12, -2), (-11, -2), (-13, -11), radius=2.4)))
    for x in (-17, -11):
        pen.line((-13, -13), (x, -19), weight=1.3)
        pen.fill(pen.oval(x, -20, 1.8))
    pen.draw(pen.oval(2, -12, 9))
    pen.line(*(polar((2, -12), n / 3.2, n * 30) for n in range(24)), weight=1.3)


def packed_up(pen: Pen, it: Rabbit, frame: int) -> None:
    """The removal man has packed the house with himself in it, and it walks off."""
    if frame < 4:
        (replace(it, paws=CHEER, eyes="happy") if frame == 3 else it).draw(pen)
    with pen.at(*{3: (0, -58), 4: (-6, -9, -5), 5: (6, -9, 5)}.get(frame, (42, 0)), scale=1 if frame > 3 else 0.52):
        for side in (-1, 1) if frame > 3 else ():
            pen.draw(pen.oval(side * 11, 5 - 3 * (side > 0) * (frame % 2), 8, 3.2))
        pen.draw(pen.box(-27, -40, 27, 0))
        for side in (-1, 1) if frame > 3 else ():
            pen.draw(pen.path((side * 9, -50), (side * 14, -70), radius=4.5))
        pen.draw(pen.polygon((-33, -38), (0, -60), (33, -38)), BLACK)
        pen.draw(pen.box(-6, -16, 6, 0, 2), GREY)
        for side in (-1, 1):
            pen.draw(pen.box(side * 14 - 6, -33, side * 14 + 6, -21))
            if frame > 3:
                pen.fill(pen.oval(side * 14 + frame % 2 * 4 - 2, -27, 2.8, 3.9))


def pulled_up(pen: Pen, it: Rabbit, frame: int) -> None:
    """The farmer pulls up a carrot, and it is another rabbit."""
    with pen.at(-26, 0, -10 * (frame == 3)):
        paws = {3: ((-8, -13), (44, -14)), 4: ((-8, -13), (46, -72)), 5: ((-8, -13), (46, -72))}.get(frame, it.paws)
        eyes = {3: "wince", 4: "wide", 5: "wide"}.get(frame, it.eyes)
        replace(it, paws=paws, eyes=eyes, ears=LOP).draw(pen)
    if frame > 3:
        with pen.at(24, -74, frame % 2 * 16 - 8), pen.at(0, 52, scale=0.7):
            Rabbit(ears=((-12, -12),) * 2, eyes="bored", mouth="flat").draw(pen)
    for side in (-1, 1) if frame < 4 else ():
        pen.draw(pen.path((24 + side * 3, -2), (24 + side * 7, -22), radius=3))
    pen.draw(both(pen.oval(24, 0, 19, 7), pen.y), BLACK)


def wrong_end(pen: Pen, it: Rabbit, frame: int) -> None:
    """The mechanic works the jack, and it is his own hat that goes up."""
    with pen.at(-16, 0):
        lift = {3: 8, 4: 22, 5: 27}.get(frame, 0)
        paw = (34, -26 if frame % 2 else -12)
        it = replace(it, hat=nothing, ears=LOP, paws=((-8, -13), paw) if frame > 2 else it.paws)
        it = replace(it, eyes="bored", mouth="flat", gaze=(0, -3)) if frame > 3 else it
        it.draw(pen)
        with it.on_head(pen):
            for step in range(3) if lift else ():
                low, high = -15 - step * lift / 3, -15 - (step + 1) * lift / 3
                pen.line((-7, low), (7, high))
                pen.line((7, low), (-7, high))
            with pen.at(0, -lift + 2 * bool(lift)):
                hard_hat(pen)
    pen.line((44, -8), (18, -26 if frame in (3, 5) else -12), weight=3)
    pen.draw(union(pen.box(38, -20, 48, 0), pen.box(32, -4, 54, 0)), BLACK)


def gravity(pen: Pen, it: Rabbit, frame: int) -> None:
    """The professor waits for the apple to fall. The tree does."""
    if frame > 3:
        it = replace(it, eyes="dizzy", mouth="flat", nod=(0, 9), ears=((85, 95),) * 2, hat=nothing)
    (replace(it, gaze=(3, -4), paws=((-8, -13), (30, -28))) if frame == 3 else it).draw(pen)
    with pen.at(50, 0, -34 if frame > 3 else 0):
        pen.draw(pen.box(-4, -62, 4, 0), BLACK)
        pen.draw(union(pen.oval(-16, -74, 15, 11), pen.oval(0, -76, 11, 11), pen.oval(-6, -66, 16, 8)), GREY)
    with pen.at(30 + 14 * (frame > 3), -50 - (frame > 3) * (20 + frame % 2 * 2)):
        apple(pen)


def champion_conker(pen: Pen, it: Rabbit, frame: int) -> None:
    """He takes a mighty swing, and the string ties up his ears."""
    if frame > 3:
        it = replace(it, ears=((-14, -8),) * 2, eyes="dizzy", mouth="flat", hat=nothing)
    elif frame == 3:
        it = replace(it, paws=((-8, -13), (28, -40)), mouth="grin")
    it.draw(pen)
    knot, conker = {
        3: ((28, -40), (50, -72)),
        4: ((5, -62), (27, -48)),
        5: ((5, -62), (35, -58)),
    }.get(frame, ((24, -3), (42, -8)))
    for y in (-66, -62, -58) if frame > 3 else ():
        pen.line((-12, y + 1), (12, y - 1))
    pen.line(knot, conker, weight=1.5)
    pen.draw(pen.oval(*conker, 7), BLACK)
    pen.fill(pen.oval(conker[0] + 1, conker[1] - 2, 3.4, 2.4), WHITE)
    if frame == 4:
        pen.fill(pen.star(20, -50, 7, 4, 0.3))


def eaten_target(pen: Pen, it: Rabbit, frame: int) -> None:
    """By the time the arrow comes, he has eaten the apple."""
    if frame == 3:
        it = replace(it, hat=nothing, eyes="happy", mouth="grin", paws=((-8, -13), (12, -24)))
    if frame > 3:
        it = replace(it, hat=nothing, ears=(STIFF, STIFF), eyes="wide", mouth="flat", paws=((-8, -13), (28, -20)))
    it.draw(pen)
    if frame == 3:
        with pen.at(9, -27):
            apple(pen)
    if frame > 3:
        with pen.at(33, -27):
            pen.line((0, -6), (2, -12))
            pen.draw(both(pen.box(-6, -7, 6, 7, 2), -union(pen.oval(-8, 0, 6, 5), pen.oval(8, 0, 6, 5))))
        with pen.at(0, -36):
            with pen.at(12, -30, frame % 2 * 8 - 4):
                pen.line((-56, 0), (0, 0), weight=3)
                for x in (-56, -50, -44):
                    pen.line((x - 5, -6), (x, 0), (x - 5, 6))
            pen.draw(pen.polygon((22, -30), (15, -37), (15, -23)), BLACK)


def juggled(pen: Pen, it: Rabbit, frame: int) -> None:
    """The skittles juggle the juggler."""
    if frame < 4:
        (replace(it, paws=CHEER, mouth="grin") if frame == 3 else it).draw(pen)
    else:
        way = frame % 2 * 2 - 1
        with pen.at(14 * way, -58, 115 * way, 0.68), pen.at(0, 32):
            replace(it, eyes="dizzy", mouth="o", paws=CHEER).draw(pen)
    for side in (-1, 1):
        with pen.at(side * 44, 0, -side * 22 * (frame > 3 and (side > 0) == (frame == 4))):
            pen.draw(union(pen.oval(0, -11, 7, 11), pen.box(-2.5, -28, 2.5, -10), pen.oval(0, -30, 5.5)))
            pen.fill(pen.box(-7, -14, 7, -10))
            for eye in (-2, 2) if frame > 2 else ():
                pen.fill(pen.oval(eye - side, -31, 1.2))
            if frame > 3:
                pen.line((-side * 5, -20), (-side * 15, -30))


def frog_prince(pen: Pen, it: Rabbit, frame: int) -> None:
    """She kisses the frog, and it is she who changes."""

    def frog(ears: bool, hop: float) -> None:
        with pen.at(0, -hop):
            for side in (-1, 1):
                if ears:
                    pen.draw(pen.path((side * 4, -18), (side * 9, -40), radius=3.5))
                pen.draw(pen.oval(side * 13, -4, 6, 4))
            pen.draw(union(pen.oval(0, -10, 13, 9), pen.oval(-7, -19, 4.5), pen.oval(7, -19, 4.5)))
            for side in (-1, 1):
                pen.fill(pen.oval(side * 7, -19, 2))
            pen.stroke(pen.curve((-8, -10), (0, -14 if ears else -3), (8, -10)), weight=1.5)

    with pen.at(-22, 0, 24 * (frame == 3)):
        if frame > 3:
            with pen.at(0, 0, scale=1.5):
                frog(True, 0)
            with pen.at(0, -50):
                crown(pen)
        else:
            (replace(it, eyes="shut", mouth="o", gaze=(6, 0)) if frame == 3 else it).draw(pen)
    with pen.at(32, 0):
        frog(False, {3: 14, 5: 9}.get(frame, 0))


def looked_down(pen: Pen, it: Rabbit, frame: int) -> None:
    """The wizard floats until he wakes. His carpet and turban stay up."""
    if frame > 3:
        with pen.at(0, 0, scale=0.8):
            replace(it, hat=nothing, sitting=True, nod=(0, 8), eyes="dizzy", mouth="flat", ears=((80, 95),) * 2).draw(pen)
    else:
        with pen.at(0, -16 - 2 * (frame % 2), scale=0.9):
            (replace(it, gaze=(0, 4), eyes="wide", mouth="flat") if frame == 3 else it).draw(pen)
    y = -52 - frame % 2 * 3 if frame > 3 else -14 - 2 * (frame % 2)
    pen.draw(union(pen.curve((-36, y - 3), (-18, y + 4), (0, y), 1.6), pen.curve((0, y), (18, y - 4), (36, y + 2), 1.6)), BLACK)
    rays(pen, (-36, y - 3), 2, 8, -120, -90, -60)
    rays(pen, (36, y + 2), 2, 8, 60, 90, 120)
    if frame > 3:
        with pen.at(0, y + 4):
            turban(pen)


def overtaken(pen: Pen, it: Rabbit, frame: int) -> None:
    """He runs as fast as he can, and a snail on the same belt draws ahead."""
    with pen.at(-20, -9):
        if frame > 2:
            swing = frame % 2 * 12
            it = replace(it, eyes="wince" if frame == 3 else "wide", mouth="o", gaze=(5, 0), ears=((70, 90), (-50, -80)))
            it = replace(it, paws=((-22, -14 - swing), (22, -26 + swing)))
        it.draw(pen)
        if frame > 2:
            pen.draw(pen.oval(0, -4, 19, 6))
            pen.stroke(pen.oval(frame % 2 * 8 - 4, -4, 10, 3), weight=1.2)
    pen.draw(pen.box(-56, -7, 58, 0, 3.5), BLACK)
    for x in range(-50 + 5 * (frame % 2) * (frame > 2), 56, 10):
        pen.fill(pen.oval(x, -3.5, 1.6), WHITE)
    with pen.at({4: 34, 5: 40}.get(frame, 22), -9, flip=True):
        snail(pen)


def busy_signal(pen: Pen, it: Rabbit, frame: int) -> None:
    """The operator has a call for each ear, and the ears answer them."""
    if frame > 3:
        it = replace(it, ears=((40, 80 + frame % 2 * 10),) * 2, eyes="shut", mouth="o", nod=(0, 3))
    it.draw(pen)
    for side in (-1, 1):
        pen.draw(pen.polygon((side * 32, 0), (side * 36, -13), (side * 50, -13), (side * 54, 0)), BLACK)
        pen.fill(pen.oval(side * 43, -6, 3.5), WHITE)
        if frame > 3:
            pen.line(*((side * (50 + n % 2 * 5), -13 - n * 4) for n in range(9)), weight=1.3)
        place = (side * 46, -58, -side * 90) if frame > 3 else (side * 43, -20 - 5 * (frame == 3), side * 14 * (frame == 3))
        with pen.at(*place):
            pen.draw(union(pen.curve((-10, 0), (0, -6), (10, 0), 2), pen.oval(-11, 2, 4, 3), pen.oval(11, 2, 4, 3)), BLACK)
            if frame == 3:
                rays(pen, (0, 0), 11, 18, -35, 0, 35)
    if frame > 3:
        props.zed(pen, 0, -70 - frame % 2 * 4, 4)


def shaken_out(pen: Pen, it: Rabbit, frame: int) -> None:
    """She shakes out her blanket, and everyone else who was asleep in it."""
    with pen.at(-30, 0):
        paws = ((18, -40), (26, -44)) if frame > 2 else it.paws
        replace(it, paws=paws, eyes="wide" if frame > 3 else it.eyes, gaze=(4, 0) if frame > 2 else it.gaze).draw(pen)
    wave = frame % 2 * 16 - 8
    if frame < 3:
        blanket = both(pen.oval(12, 0, 42, 20), pen.y)
    else:
        blanket = union(pen.curve((-4, -46), (10, -52 - wave), (26, -52), 6), pen.curve((26, -52), (42, -52 + wave), (54, -60), 6))
    pen.draw(blanket)
    pen.fill(both(blanket, both(abs(pen.x % 10 - 5) - 2.5, abs(pen.y % 10 - 5) - 2.5)))
    if frame > 3:
        with pen.at(10, 0):
            bird(pen, frame == 5)
        with pen.at(44, 0):
            snail(pen)
        with pen.at(27, -22 - frame % 2 * 6, 150, 0.6):
            carrot(pen)


def bat(pen: Pen, it: Rabbit, frame: int) -> None:
    """The count sleeps hanging up, and takes his tea the same way."""
    with pen.at(-10, -86, 180):
        pen.line((-34, 1), (34, 1), weight=3)
        if frame > 2:
            it = replace(it, paws=((-30, -26), (8, -13)), eyes="happy" if frame == 3 else "bored", mouth="small" if frame == 3 else "flat")
        pen.draw(pen.polygon((-16, -28), (-25, -2), (-14, -8), (0, -2), (14, -8), (25, -2), (16, -28)), BLACK)
        it.draw(pen)
    if frame > 2:
        with pen.at(28, -56, 180 if frame > 3 else 0):
            pen.stroke(pen.oval(9, -2, 3.5))
            pen.draw(both(pen.oval(0, -6, 8, 11), -6 - pen.y))
    if frame > 3:
        for y in range(-42 + frame % 2 * 5, -6, 10):
            pen.fill(pen.oval(28, y, 2, 3.4))
        pen.fill(pen.oval(28, -1, 12 + frame % 2 * 5, 2.4))


def about_turn(pen: Pen, it: Rabbit, frame: int) -> None:
    """At the order, all of the sentry turns round but his head."""
    it = replace(it, ears=LOP)
    if frame < 4:
        (replace(it, paws=((-8, -13), (20, -44)), mouth="flat") if frame == 3 else it).draw(pen)
        return
    for side in (-1, 1):
        pen.draw(pen.oval(side * 9.5, -2.6 - 5 * (frame % 2 == (side > 0)), 6, 2.9))
    pen.draw(pen.oval(0, -14.5, 15, 12), BLACK)
    pen.draw(union(*(pen.oval(*polar((frame % 2 * 4 - 2, -10), 3.5, angle), 3.4) for angle in range(0, 360, 60))), weight=1.2)
    replace(it, eyes="wide", mouth="flat", gaze=(0, 3), tilt=frame % 2 * 12 - 6).draw_head(pen)
    for side in (-1, 1):
        pen.stroke(pen.curve((side * 26, -20), (side * 42, -14), (side * 26, -8)))
    pen.line((31, -4), (26, -8), (31, -13))
    pen.line((-31, -24), (-26, -20), (-31, -15))


def snail_mail(pen: Pen, it: Rabbit, frame: int) -> None:
    """Her letter comes by snail. By then she has a beard."""
    with pen.at(-24, 0):
        it = replace(it, gaze=(4, 0), eyes="bored" if frame > 3 else "open") if frame > 2 else it
        it = replace(it, ears=LOP) if frame > 3 else it
        it.draw(pen)
        if frame > 3:
            beard = union(pen.polygon((-11, -27), (19, -27), (8, -4)), pen.curve((6, -12), (8, 0), (24, -3), 2.5))
            pen.draw(beard)
            for x in (-1, 5, 11):
                pen.line((x, -22), (x / 2 + 4, -13), weight=1.1)
            pen.line((-36, -60), (-22, -42), (-38, -36), weight=1)
            pen.line((-36, -60), (-38, 0), weight=1)
            pen.stroke(pen.curve((-30, -52), (-33, -45), (-30, -39)), weight=1)
    with pen.at({3: 46, 4: 36, 5: 35}.get(frame, 48), 0):
        snail(pen)
        with pen.at(3, -30, 8):
            pen.draw(pen.box(-10, -7, 10, 6))
            pen.line((-10, -7), (0, 1), (10, -7), weight=1.3)


CAST: dict[str, tuple[Rabbit, Callable[[Pen, Rabbit, int], None]]] = {
    "moving-house": (Rabbit(hat=props.visor, clothes=props.waistcoat, ears=(UP, BENT)), packed_up),
    "seed-drill": (Rabbit(hat=straw_hat, clothes=props.spotted_shorts, ears=LOP), pulled_up),
    "jack": (Rabbit(hat=hard_hat, clothes=props.waistcoat, ears=LOP), wrong_end),
    "windfall": (Rabbit(hat=mortar_board, clothes=props.bow_tie, ears=LOP), gravity),
    "conkers": (Rabbit(patch=True, hat=props.back_cap, clothes=props.stripes), champion_conker),
    "william-tell": (Rabbit(hat=apple_hat, clothes=props.waistcoat, ears=(WIDE, WIDE)), eaten_target),
    "juggler": (Rabbit(patch=True, hat=props.clown_nose, clothes=props.stripes), juggled),
    "leapfrog": (Rabbit(hat=crown, clothes=props.tutu, ears=(WIDE, WIDE)), frog_prince),
    "thin-air": (Rabbit(hat=turban, clothes=props.spotted_shorts, ears=LOP), looked_down),
    "treadmill": (Rabbit(hat=sweatband, clothes=props.spotted_shorts), overtaken),
    "keep-it-busy": (Rabbit(hat=props.spectacles, clothes=props.stripes, ears=(WIDE, BENT)), busy_signal),
    "shake-down": (Rabbit(patch=True, hat=props.hair_bow, ears=(WIDE, UP)), shaken_out),
    "upside-down": (Rabbit(hat=top_hat, clothes=props.bow_tie, ears=(WIDE, WIDE)), bat),
    "about-turn": (Rabbit(hat=props.peaked_cap, clothes=props.waistcoat, patch=True, ears=LOP), about_turn),
    "slow-post": (Rabbit(hat=props.hair_bow, clothes=props.stripes, ears=(BENT, UP)), snail_mail),
}
