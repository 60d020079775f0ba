"""Each sleeper's joke, in six frames: 0 and 1 asleep, 2 waking, 3 the set-up, and 4 and 5, which
alternate, the punchline. The origin is on the floor, and the frame reaches 64 to each side and 90
up. Each joke is given its rabbit in the usual pose for the frame."""

from dataclasses import replace

import props
from pen import BLACK, GREY, WHITE, Pen, both, polar, union
from props import bird, note, rays
from rabbit import BENT, DROOP, STIFF, UP, WIDE, Rabbit, draw_ear, nothing

CHEER = ((-27, -27), (27, -27))


def late_alarm(pen: Pen, it: Rabbit, frame: int) -> None:
    """The alarm goes off only once he is up."""
    ringing = frame > 3
    with pen.at(-18, 0):
        if frame == 3:
            it = replace(it, eyes="happy", mouth="grin", paws=CHEER)
        (replace(it, eyes="bored", mouth="flat", gaze=(4, 0), ears=(DROOP, DROOP)) if ringing else it).draw(pen)
    with pen.at(32, -16 - 7 * ringing, (frame % 2 * 28 - 14) * ringing):
        for side in (-1, 1):
            pen.line((side * 6, 9), (side * 10, 15), weight=3)
            pen.draw(pen.oval(side * 9, -12, 5), BLACK)
        pen.draw(pen.oval(0, 0, 11))
        pen.line((0, -8), (0, 0), (5, 3))
        if ringing:
            rays(pen, (0, -6), 18, 25, -45, -20, 5, 30, 55)


def under_the_cloche(pen: Pen, it: Rabbit, frame: int) -> None:
    """The dish of the day is asleep too."""
    with pen.at(-24, 0):
        it = replace(it, paws=((-8, -13), (27, -12)), gaze=(4, 0) if frame > 2 else it.gaze)
        (replace(it, eyes="wide", mouth="o") if frame > 3 else it).draw(pen)
    with pen.at(27, -15):
        if frame > 3:
            with pen.at(0, 1, scale=0.45):
                Rabbit(eyes="shut", ears=(DROOP, DROOP), nod=(0, 6 + frame % 2 * 2)).draw(pen)
            props.zed(pen, 19, -22 - frame % 2 * 3, 3)
        pen.draw(pen.box(-22, 0, 22, 2, 1))
        with pen.at(*{3: (0, -5, -8), 4: (0, -40, 18), 5: (0, -41, 20)}.get(frame, (0, 0, 0))):
            pen.draw(pen.oval(0, -21, 2.4), BLACK)
            props.dome(pen, 18, 17, WHITE, -2)
            pen.stroke(pen.curve((-12, -7), (-10, -14), (-3, -15)), weight=1.3)


def whistle(pen: Pen, it: Rabbit, frame: int) -> None:
    """The guard blows so hard that his cap flies off."""
    if frame == 3:
        it = replace(it, eyes="shut", nod=(0, -2))
    if frame > 3:
        it = replace(it, eyes="wince", hat=nothing, ears=((65, 80 + frame % 2 * 20),) * 2)
    it.draw(pen)
    with it.on_head(pen):
        if frame > 2:
            for side in (-1, 1):
                pen.draw(pen.oval(side * 15, 8, 7.5 if frame == 3 else 5.5))
        pen.draw(union(pen.box(-1, 8, 12, 12), pen.oval(10, 14, 4.6)), BLACK)
        if frame > 3:
            rays(pen, (12, 12), 19, 30 + frame % 2 * 7, 70, 88, 106)
            rays(pen, (0, 0), 20, 27, -14, 0, 14)
            with pen.at(0, -22, frame % 2 * 24 - 12):
                props.peaked_cap(pen)


def organ_ears(pen: Pen, it: Rabbit, frame: int) -> None:
    """The organist's ears are the pipes."""
    left = frame % 2 == 0
    if frame > 2:
        it = replace(it, ears=None, eyes="happy" if frame > 3 else "open", tilt=0)
    with it.on_head(pen):
        for side in (-1, 1) if frame > 2 else ():
            top = -46 if frame > 3 and left == (side < 0) else -32
            pen.draw(pen.box(side * 9 - 5, top, side * 9 + 5, -8))
            pen.fill(pen.polygon((side * 9 - 3.5, top + 13), (side * 9 + 3.5, top + 13), (side * 9, top + 6)))
            if top < -40:
                note(pen, side * 27 - 2, -36)
                note(pen, side * 42 - 2, -22)
    it.draw(pen)
    pen.draw(pen.box(-38, -11, 38, 0))
    for x in range(-30, 38, 8):
        pen.line((x, -11), (x, 0), weight=1)
        if x not in (-14, 18):
            pen.fill(pen.box(x - 2, -11, x + 2, -5))
    for side in (-1, 1):
        pen.draw(pen.oval(side * 20, -20 if frame > 3 and left != (side < 0) else -13, 4.5, 3.5))


def watering(pen: Pen, it: Rabbit, frame: int) -> None:
    """The gardener waters the pot on her head."""
    with pen.at(-14, 0):
        it = replace(it, ears=(DROOP, DROOP), nod=(0, 5), paws=((-8, -13), (36, -44)) if frame == 3 else it.paws)
        it = replace(it, eyes="happy", mouth="grin") if frame > 3 else it
        with it.on_head(pen):
            if frame > 3:
                head = (frame % 2 * 8 - 4, -43)
                pen.line((0, -26), head, weight=3)
                for angle in range(0, 360, 60):
                    pen.draw(pen.oval(*polar(head, 7.5, angle), 3.6), weight=1.5)
                pen.draw(pen.oval(*head, 3.2), BLACK)
        it.draw(pen)
    with pen.at(*((30, -62, -40) if frame == 3 else (36, -10, 0))):
        pen.stroke(pen.oval(9, -1, 7, 6))
        pen.draw(
            union(pen.box(-9, -9, 9, 8, 2), pen.path((-8, 2), (-21, -12), radius=1.6), pen.oval(-22, -13, 3)), BLACK
        )
    if frame == 3:
        for x, y in [(-2, -66), (-8, -70), (-9, -64), (-15, -66)]:
            pen.fill(pen.oval(x, y, 1.3, 2))


def hard_nut(pen: Pen, it: Rabbit, frame: int) -> None:
    """The nut wins."""
    it = replace(it, ears=(DROOP, DROOP) if frame != 3 else ((80, 90),) * 2, paws=((-8, -13), (30, -20)))
    if frame > 2:
        it = replace(
            it,
            eyes="wince" if frame == 3 else "bored",
            mouth="gap",
            paws=((-8, -13), (7, -22) if frame == 3 else (30, -16)),
        )
    it.draw(pen)
    with pen.at(*((3, -25) if frame == 3 else (35, -27))):
        pen.draw(pen.oval(0, 1, 5.5, 6.5))
        pen.draw(union(both(pen.oval(0, -1, 7.5, 6), pen.y + 1), pen.box(-1, -11, 1, -4)), BLACK)
        if frame > 3:
            pen.fill(pen.star(11, -14, 4 + frame % 2 * 3, 4, 0.3))
    if frame > 3:
        with pen.at(-38, -10 - frame % 2 * 7, frame % 2 * 40 - 20):
            pen.draw(both(pen.box(-5, -6, 5, 6, 2.5), -pen.oval(0, 7, 2.2, 6)))
            rays(pen, (0, 0), 10, 14, -40, 0, 40)


def stuck_paper(pen: Pen, it: Rabbit, frame: int) -> None:
    """The clerk hunts for the page that is stuck to his face."""
    it = replace(it, nod=(0, 8), tilt=20) if frame < 2 else it
    if frame > 3:
        way = frame % 2 * 2 - 1
        it = replace(it, tilt=10 * way, nod=(3 * way, 0), paws=((-28, -24), (28, -24)), ears=(UP, BENT))
        with pen.at(41 * way, -58):
            pen.stroke(pen.curve((-5, -6), (-3, -14), (4, -10)), weight=3)
            pen.line((4, -10), (5, -6), (0, -1), (0, 2), weight=3)
            pen.fill(pen.oval(0, 8, 2))
    it.draw(pen)
    for sheet in range(3):
        pen.draw(pen.box(-24 + sheet % 2 * 3, -4 - 4 * sheet, 22 + sheet % 2 * 3, -2 - 4 * sheet), weight=1.2)
    if frame > 1:
        with it.on_head(pen), pen.at(*((12, 6, 25) if frame == 2 else (0, 1, -8))):
            pen.draw(pen.box(-14, -12, 14, 15))
            for y, end in [(-6, 9), (-1, 9), (4, 9), (9, 2)]:
                pen.line((-9, y), (end, y), weight=1.1)


def jackpot(pen: Pen, it: Rabbit, frame: int) -> None:
    """Her ear is the lever of a fruit machine."""
    if frame > 2:
        it = replace(
            it, eyes="none", mouth="grin" if frame > 3 else "flat", ears=(STIFF, (70, 120) if frame == 3 else STIFF)
        )
    it = replace(it, paws=CHEER) if frame > 3 else it
    it.draw(pen)
    for side in (-1, 1) if frame > 2 else ():
        with pen.at(side * 9, -36):
            pen.draw(pen.box(-6, -6, 6, 5), weight=1.2)
            if frame > 3:
                pen.fill(pen.star(0, 0, 6))
            for x in (-3, 0, 3) if frame == 3 else ():
                pen.line((x + 0.5, -4), (x + 0.5, 3), weight=1)
    if frame > 3:
        for x, y in (
            [(31, -66), (44, -46), (47, -18), (33, -5), (44, -5)]
            if frame == 4
            else [(24, -75), (40, -58), (47, -32), (33, -5), (44, -5)]
        ):
            props.coin(pen, x, y)
            props.coin(pen, -x, y)


def suitcase(pen: Pen, it: Rabbit, frame: int) -> None:
    """He takes one look at the world, and packs himself again."""
    if frame < 4:
        pen.draw(pen.box(-33, -46, 33, -18, 4))
        pen.stroke(pen.box(-28, -41, 28, -10, 2), weight=1)
        (replace(it, eyes="bored", mouth="flat", gaze=(-4, 0)) if frame == 3 else it).draw(pen)
    else:
        for side in (-1, 1):
            draw_ear(pen, (side * 9, -30), side, BENT if frame % 2 == (side > 0) else UP, 27)
        pen.draw(pen.box(-33, -33, 33, -18, 4), BLACK)
        for side in (-1, 1):
            pen.draw(pen.oval(side * 7, -22, 4.2), weight=1)
            pen.fill(pen.oval(side * 7 + frame % 2 * 4 - 2, -22, 2))
    pen.draw(pen.box(-33, -17, 33, -1, 3))
    for side in (-1, 1):
        pen.fill(pen.box(side * 21 - 2, -18, side * 21 + 2, 0))
    pen.stroke(pen.box(-8, -13, 8, -6, 2))


def pirouette(pen: Pen, it: Rabbit, frame: int) -> None:
    """One turn too many plaits the dancer's ears."""
    if frame == 3:
        replace(it, eyes="happy", gaze=(8, 0), paws=((-30, -22), (30, -22)), ears=((50, 80),) * 2).draw(pen)
        for y, wide in [(-52, 44), (-32, 40), (-12, 34)]:
            pen.fill(both(abs(pen.oval(0, y, wide, 6)) - 0.8, 25 - abs(pen.x)))
    elif frame > 3:
        with pen.at(0, 0, frame % 2 * 20 - 10):
            for y, turn in [(-77, 35), (-77, -35), (-68, -55), (-61, -55), (-54, -55)]:
                with pen.at(turn / 7 if y < -70 else 0, y, turn):
                    pen.draw(pen.oval(0, 0, 3.4, 7))
            replace(it, ears=None, eyes="dizzy", mouth="o", paws=((-26, -14), (26, -26))).draw(pen)
        for side in (-1, 1):
            pen.fill(pen.star(side * 33, -60 + side * (frame % 2 * 12 - 6), 5.5))
    else:
        it.draw(pen)


def no_chair(pen: Pen, it: Rabbit, frame: int) -> None:
    """The music stopped, and so did he, just short of the chair."""
    with pen.at(36, 0):
        pen.line((-10, 0), (-10, -20), (11, -20), weight=3)
        pen.line((11, 0), (11, -46), weight=3)
    it = replace(it, sitting=True, ears=it.ears if frame < 2 else (WIDE, WIDE))
    if frame > 3:
        with pen.at(-14, 0):
            replace(it, eyes="dizzy", mouth="flat", nod=(0, 7), tilt=frame % 2 * 12 - 6, ears=(DROOP, DROOP)).draw(pen)
            for side in (-1, 1):
                pen.fill(pen.star(side * 27, -56 + side * (frame % 2 * 10 - 5), 5))
                rays(pen, (side * 16, -2), 11, 18, side * 60, side * 85)
    else:
        with pen.at(-14, -17, scale=0.88):
            (replace(it, gaze=(0, 4), nod=(0, 4), mouth="flat") if frame == 3 else it).draw(pen)
        pen.fill(pen.oval(-14, -1, 15, 1.6))


def juggler(pen: Pen, it: Rabbit, frame: int) -> None:
    """The marbles have been waiting in the air all this time."""
    it = replace(it, paws=((-27, -22), (27, -22)), ears=(DROOP, DROOP) if frame != 2 else (WIDE, WIDE))
    if frame > 2:
        it = replace(it, gaze=(0, -4), mouth="o") if frame == 3 else replace(it, eyes="wince", mouth="flat", nod=(0, 5))
    it.draw(pen)
    sway = frame % 2 * 2 - 1
    for x, y in [(0, -52), (2 * sway, -63), (5 * sway, -74)] if frame > 3 else [(-30, -66), (0, -79), (30, -66)]:
        props.marble(pen, x, y)
    if frame > 3:
        rays(pen, (0, -48), 12, 20, -65, -40, 40, 65)


def jack_in_the_box(pen: Pen, it: Rabbit, frame: int) -> None:
    """The spring is as much of a surprise to him."""
    lean = frame % 2 * 2 - 1
    top = (16 * lean, -56) if frame > 3 else (0, -33 + 9 * (frame == 3))
    if frame > 3:
        pen.line(*((top[0] * (n / 7) ** 2 + (n % 2 * 12 - 6), -20 - n * 3.6) for n in range(8)))
    it = replace(it, eyes="wide", mouth="grin", tilt=22 * lean) if frame > 3 else replace(it, nod=(0, frame % 2))
    with pen.at(top[0], top[1] + 36):
        replace(it, ears=(DROOP, DROOP), eyes="wince" if frame == 3 else it.eyes).draw_head(pen)
    pen.draw(pen.box(-21, -21, 21, -1))
    pen.fill(pen.star(0, -10, 8))
    pen.line((22, -11), (29, -11), (29, -11 + 7 * lean), (36, -11 + 7 * lean), weight=2.5)


def hose(pen: Pen, it: Rabbit, frame: int) -> None:
    """The firefighter looks to see why there is no water."""
    with pen.at(-16, 0):
        it = replace(it, paws=((-8, -13), (36, -24)), ears=(DROOP, DROOP))
        if frame == 3:
            it = replace(it, gaze=(6, 0), tilt=10, eyes="bored")
        (replace(it, eyes="wince", mouth="o", tilt=-16, ears=((80, 95), (-50, -85))) if frame > 3 else it).draw(pen)
    pen.draw(union(pen.curve((30, -32), (58, -20), (42, -6), 2), pen.curve((42, -6), (36, 0), (70, -3), 2)))
    if frame in (2, 3):
        pen.draw(pen.oval(*((50, -4) if frame == 2 else (47, -18)), 6))
    pen.draw(pen.polygon((20, -37), (21, -33), (33, -27), (35, -35)), BLACK)
    if frame > 3:
        pen.draw(
            union(pen.polygon((19, -36), (0, -44), (0, -27)), pen.star(-3, -35, 14 + frame % 2 * 3, 8, 0.6)), weight=1.5
        )
        for angle in (-5, 20, 45, 150, 175):
            pen.draw(pen.oval(*polar((0, -35), 24 + frame % 2 * 7, angle), 1.6), weight=1.2)


def hypnotist(pen: Pen, it: Rabbit, frame: int) -> None:
    """She is too good at it."""
    with pen.at(-16, 0):
        if frame > 2:
            it = (
                replace(it, eyes="dizzy", gaze=(3, 0))
                if frame == 3
                else replace(it, eyes="shut", mouth="o", tilt=-18, ears=(DROOP, DROOP))
            )
        replace(it, paws=((-8, -13), (24, -20))).draw(pen)
    pen.line((8, -18), (16, -68), (34, -68))
    watch = polar((34, -68), 34, 180 + {3: 22, 4: -14, 5: 14}.get(frame, 0))
    pen.line((34, -68), watch, weight=1.1)
    pen.draw(pen.oval(*watch, 7))
    pen.line(polar(watch, 5, 0), watch, polar(watch, 4, 110), weight=1.3)
    if frame > 3:
        props.zed(pen, -8, -70, 3 + frame % 2)
        props.zed(pen, 3, -79, 4 - frame % 2)


def parcel(pen: Pen, it: Rabbit, frame: int) -> None:
    """Inside is a smaller postman, with a smaller parcel."""
    with pen.at(-24, 0):
        (replace(it, gaze=(4, 1), eyes="bored" if frame > 3 else "open", mouth="flat") if frame > 2 else it).draw(pen)
    with pen.at(28, 0, 7 * (frame == 3)):
        if frame > 3:
            with pen.at(0, -20 - frame % 2 * 3, scale=0.49):
                replace(it, eyes="happy", mouth="grin", paws=CHEER).draw(pen)
            with pen.at(18, -40 - frame % 2 * 3):
                pen.draw(pen.box(-4, -4, 4, 4), weight=1.2)
                pen.line((0, -4), (0, 4))
            for side in (-1, 1):
                pen.line((side * 16, -22), (side * 25, -28), weight=3)
        pen.draw(pen.box(-16, -21, 16, -1))
        pen.line((0, -21), (0, 0), weight=4)
        if frame < 4:
            with pen.at(0, -27):
                props.bow(pen)
        if frame == 3:
            rays(pen, (0, -16), 23, 29, -40, 35, 60)


def knitter(pen: Pen, it: Rabbit, frame: int) -> None:
    """She kept knitting in her sleep, and now has socks on her ears."""
    if frame > 2:
        it = replace(it, ears=None, gaze=(0, -2 * (frame == 3)), eyes="open" if frame == 3 else "happy")
        with it.on_head(pen):
            toe = (frame % 2 * 2 - 1) * 18 if frame > 3 else 18
            socks = [
                pen.path((side * 10, -10), (side * 11, -40), (side * 11 + toe * 0.5, -43), radius=5.5)
                for side in (-1, 1)
            ]
            for sock in socks[:: 1 if toe < 0 else -1]:
                pen.draw(sock)
                pen.fill(both(sock, abs(pen.y % 7 - 3.5) - 1.8))
    it.draw(pen)
    wiggle = frame % 2 * 4
    for side in (-1, 1):
        pen.line((side * 12, -8), (-side * 22, -22 + side * wiggle))
        pen.fill(pen.oval(-side * 23, -22 + side * wiggle, 2.4))
    pen.stroke(pen.curve((6, -12), (24, 4), (38, -6)), weight=1.1)
    pen.draw(pen.oval(42, -9, 7))
    for shift in (-3, 1, 5):
        pen.fill(both(abs(pen.oval(50 + shift, -2, 12)) - 0.6, pen.oval(42, -9, 7)))


def sleepwalker(pen: Pen, it: Rabbit, frame: int) -> None:
    """He has walked up the wall and on to the ceiling. It holds until he notices."""
    it = replace(it, sitting=False, paws=((-26, -18), (26, -18)))
    pen.fill(pen.box(-40, -90, 40, -85))
    if frame < 4:
        with pen.at(0, -84, 180):
            replace(it, ears=(UP, UP), gaze=(0, -4 * (frame == 3)), mouth="flat" if frame == 3 else it.mouth).draw(pen)
    else:
        with pen.at(0, -57, 180 + frame % 2 * 10 - 5):
            replace(it, ears=((80, 95),) * 2, eyes="bored", mouth="flat").draw(pen)
        for x in (-12, 0, 12):
            pen.line((x, -80 + abs(x) / 3), (x, -66), weight=1.2)


def statue(pen: Pen, it: Rabbit, frame: int) -> None:
    """He stood so still that a bird has moved in."""
    it = replace(it, sitting=False, ears=(WIDE, WIDE), tilt=0, nod=(0, 0), paws=((-8, -13), (27, -30)))
    if frame > 2:
        it = replace(it, gaze=(0, -3), eyes="open" if frame == 3 else "bored", mouth="flat")
    with pen.at(0, -7, scale=0.9):
        it.draw(pen)
    pen.draw(pen.box(-22, -6, 22, -1))
    if frame < 4:
        with pen.at(1, -54 - 5 * (frame == 3)):
            bird(pen, frame == 3, BLACK)
    else:
        pen.draw(pen.oval(frame % 2 * 2 - 1, -62, 5.5, 7))
        with pen.at(38, -54 - frame % 2 * 5):
            bird(pen, frame == 4, BLACK)


def strongman(pen: Pen, it: Rabbit, frame: int) -> None:
    """A mouse lifts the weight that he cannot."""
    with pen.at(-20, 0):
        if frame > 2:
            it = (
                replace(it, eyes="wince", paws=((8, -13), (30, -10)), tilt=-14)
                if frame == 3
                else replace(it, eyes="wide", gaze=(3, 0), ears=(DROOP, DROOP))
            )
        it.draw(pen)
    lift = -32 - frame % 2 * 5 if frame > 3 else -9
    pen.line((14, lift), (46, lift), weight=3)
    for x in (15, 46):
        pen.draw(pen.oval(x, lift, 7), BLACK)
    if frame > 3:
        pen.line((33, -12), (31, lift))
        pen.stroke(pen.curve((36, -3), (46, 0), (44, -10)), weight=1.2)
        for side in (-1, 1):
            pen.draw(pen.oval(30 + side * 6, -19, 3.2), weight=1.3)
        pen.draw(union(pen.oval(30, -13, 5, 4.2), pen.oval(30, -5, 4.5)), weight=1.3)
        pen.stamp(30, -13, ["#...#", "#...#", "..#.."])


def mummy(pen: Pen, it: Rabbit, frame: int) -> None:
    """A beetle walks off with the end of the pharaoh's bandage."""

    def wrappings(pen: Pen) -> None:
        pen.fill(both(pen.oval(0, 0, 15, 13), abs((pen.y + abs(pen.x - 3) * 0.3) % 5 - 2.5) - 0.6))

    with pen.at(-14, 0):
        if frame > 3:
            it = replace(it, eyes="wide", mouth="flat", gaze=(frame % 2 * 4 - 2, 1), paws=((-24, -22), (24, -22)))
        replace(
            it,
            sitting=False,
            clothes=props.spotted_shorts if frame > 3 else wrappings,
            gaze=(4, 2) if frame == 3 else it.gaze,
        ).draw(pen)
        if frame > 3:
            shorts = both(
                pen.polygon((-16, -18), (16, -18), (21, -4), (-21, -4)), -pen.polygon((0, -9), (4, 0), (-4, 0))
            )
            pen.draw(shorts, BLACK)
            for spot in [(-10, -14), (0, -14), (10, -14), (-15, -8), (-6, -8), (6, -8), (15, -8)]:
                pen.fill(pen.oval(*spot, 2.3), WHITE)
    x = {3: 36, 4: 44, 5: 46}.get(frame, 26)
    pen.draw(
        pen.curve((-1, -12) if frame < 4 else (14, -22), (12, -2 if frame != 3 else -10), (x - 6, -6), 1.2), weight=1.1
    )
    with pen.at(x, -3):
        for leg in (-4, 0, 4):
            pen.line((leg, 0), (leg + frame % 2 * 2 - 1, 3), weight=1.3)
        props.dome(pen, 7, 8, BLACK, -1)
        pen.draw(pen.oval(7, -3, 2.2), weight=1.2)


def bubble_gum(pen: Pen, it: Rabbit, frame: int) -> None:
    """The bubble has been growing all night."""
    (replace(it, eyes="none", ears=(BENT, DROOP)) if frame > 3 else it).draw(pen)
    with it.on_head(pen):
        if frame < 4:
            radius = (7, 10, 14, 23)[frame]
            pen.draw(pen.oval(radius * 0.75, 9, radius), weight=1.5)
            start, pull, end = (polar((radius * 0.75, 9), radius * r, a) for r, a in [(0.7, 10), (0.85, 42), (0.7, 75)])
            pen.stroke(pen.curve(start, pull, end), weight=1.3)
        else:
            splat = union(pen.star(0, 2, 27, 9, 0.62) - 1, pen.path((9, 14), (9, 24 + frame % 2 * 3), radius=2))
            pen.draw(splat, GREY)
            for side in (-1, 1):
                pen.draw(pen.oval(side * 7, 0, 5, 5.5 if frame == 4 else 1.2))
                pen.fill(pen.oval(side * 6, 0, 1.8 if frame == 4 else 0.1))


def propeller(pen: Pen, it: Rabbit, frame: int) -> None:
    """The pilot needs no aeroplane."""
    if frame < 3:
        return it.draw(pen)
    lift = 0 if frame == 3 else 17 + frame % 2 * 3
    with pen.at(0, -lift, 8 * (frame > 3)):
        pen.line((0, -52), (0, -60), weight=4)
        for side in (-1, 1):
            reach = 9 if frame == 5 else 17
            pen.draw(pen.oval(side * reach, -60, reach - 1, 3))
            if frame > 3:
                pen.line((side * 26, -54), (side * 40, -56), weight=1.2)
        replace(
            it, ears=None, eyes="wince" if frame == 3 else "happy", mouth="grin", paws=((-28, -20), (28, -20))
        ).draw(pen)
    if frame > 3:
        pen.fill(pen.oval(0, -1, 12, 1.6))


def carrot_charmer(pen: Pen, it: Rabbit, frame: int) -> None:
    """The piper charms his lunch."""
    sway = frame % 2 * 2 - 1
    with pen.at(-24, 0):
        it = replace(it, eyes="happy", mouth="o", tilt=5 * sway, paws=((6, -18), (20, -19))) if frame > 2 else it
        it.draw_body(pen)
        it.draw_head(pen)
        with pen.at(*((2, -26, 22) if frame > 2 else (-4, -14, 16))):
            pen.draw(pen.polygon((0, -1), (24, -2), (31, -5), (31, 5), (24, 2), (0, 1)), BLACK)
        it.draw_arms(pen, raised=False)
    if frame > 2:
        note(pen, 8, -52 + 4 * sway)
        with pen.at(*((33, -18, 0) if frame == 3 else (33 + 6 * sway, -50, 16 * sway))):
            props.carrot(pen)
            pen.stamp(0, 4, ["#...#", "#...#"])
    basket = pen.polygon((19, -16), (47, -16), (44, -1), (22, -1))
    pen.draw(basket)
    pen.fill(both(basket, union(abs((pen.x + pen.y) % 7 - 3.5), abs((pen.x - pen.y) % 7 - 3.5)) - 0.6))


def magician(pen: Pen, it: Rabbit, frame: int) -> None:
    """What comes out of the hat is his own ears."""
    with pen.at(-22, 0):
        if frame > 2:
            it = (
                replace(it, ears=None, eyes="wide", mouth="o", gaze=(0, -2), paws=((-23, -44), (23, -20)))
                if frame > 3
                else replace(it, eyes="happy", paws=((-8, -13), (27, -32)))
            )
        it.draw(pen)
    if frame == 3:
        pen.line((5, -33), (24, -44), weight=3)
        for x, y, size in [(32, -48, 7), (42, -38, 4), (24, -58, 4)]:
            pen.fill(pen.star(x, y, size, 4, 0.3))
    for side in (-1, 1) if frame > 3 else ():
        draw_ear(pen, (30 + side * 7, -24), side, BENT if frame % 2 == (side > 0) else UP, 26)
    pen.draw(union(pen.box(18, -22, 42, -1, 2), pen.box(11, -25, 49, -22, 1.5)), BLACK)
    pen.fill(pen.box(17, -19, 43, -16), WHITE)


def painter(pen: Pen, it: Rabbit, frame: int) -> None:
    """The portrait was not like her, so she corrects her face."""
    with pen.at(32, -40):
        pen.line((-12, 40), (0, -26), (12, 40))
        pen.draw(pen.box(-18, -22, 18, 16))
        with pen.at(0, 22, scale=0.52):
            Rabbit(hat=props.moustache, ear_length=20).draw_head(pen)
    with pen.at(-24, 0):
        paw = {3: (24, -22), 4: (20, -18), 5: (22, -20)}.get(frame, (18, -10))
        if frame > 2:
            it = (
                replace(it, gaze=(5, 0), eyes="bored", mouth="flat")
                if frame == 3
                else replace(it, eyes="happy", tilt=frame % 2 * 10 - 5)
            )
        replace(it, paws=((-8, -13), paw)).draw(pen)
        if frame > 3:
            with it.on_head(pen):
                props.moustache(pen)
        pen.line(paw, (paw[0] + 5, paw[1] - 12))
        pen.fill(pen.oval(paw[0] + 6, paw[1] - 15, 2.2, 4))


def trapeze(pen: Pen, it: Rabbit, frame: int) -> None:
    """She has hung by her ears a little too long."""
    for side in (-1, 1):
        pen.line((side * 26, -90), (side * 26, -77), weight=1.2)
    pen.line((-28, -77), (28, -77), weight=3)
    if frame < 3:
        with pen.at(0, -14, scale=0.9):
            replace(it, ears=(STIFF, STIFF), nod=(0, 0), tilt=0, sitting=False).draw(pen)
        return
    if frame > 3:
        for side in (-1, 1):
            sag = frame % 2 * 3
            pen.draw(
                union(
                    pen.curve((side * 8, -42), (side * 30, -72 + sag), (side * 34, -30), 4),
                    pen.curve((side * 34, -30), (side * 32, 0), (side * 50, -6 - sag), 4),
                )
            )
        it = replace(it, eyes="happy", mouth="grin", paws=CHEER)
    else:
        for side in (-1, 1):
            pen.draw(pen.path((side * 8, -40), (side * 8, -78), radius=2.4))
    with pen.at(0, 0, scale=0.9):
        replace(it, ears=None).draw(pen)


def angler(pen: Pen, it: Rabbit, frame: int) -> None:
    """He catches a boot, and it suits him."""

    def boot(pen: Pen) -> None:
        pen.draw(union(pen.box(-8, -22, 8, 0, 1), pen.box(-8, -22, 21, -12, 5)), BLACK)
        pen.line((-8, -19), (18, -19), ink=WHITE, weight=1)

    with pen.at(-18, 0):
        if frame > 3:
            it = replace(it, hat=nothing, eyes="happy", mouth="grin", ears=(DROOP, DROOP), tilt=frame % 2 * 12 - 6)
        replace(it, paws=((8, -14), (18, -17)), eyes="wince" if frame == 3 else it.eyes).draw(pen)
        if frame > 3:
            with it.on_head(pen), pen.at(0, -13):
                boot(pen)
    tip = (32, -76) if frame == 3 else (42, -48)
    pen.stroke(pen.curve((-2, -16), (18, tip[1]), tip))
    pen.line(tip, (tip[0], -50 if frame == 3 else -6), weight=1)
    if frame == 3:
        with pen.at(32, -52, 190, flip=True):
            boot(pen)
    pen.line(*((x, -4 + (n + frame) % 2 * 3) for n, x in enumerate(range(14, 66, 5))))


def chef(pen: Pen, it: Rabbit, frame: int) -> None:
    """The three-minute egg has had rather longer."""
    with pen.at(-24, 0):
        it = replace(it, paws=((-8, -13), (24, -14)), ears=(DROOP, DROOP) if frame < 2 else (WIDE, WIDE))
        (replace(it, gaze=(4, 0), eyes="wide" if frame > 3 else "open", mouth="o") if frame > 2 else it).draw(pen)
    with pen.at(32, -17):
        if frame > 3:
            with pen.at(0, 1 - frame % 2 * 2, scale=1.5):
                bird(pen, frame == 4)
                with pen.at(-3, -17, 15):
                    pen.draw(both(pen.oval(0, 0, 5, 6), pen.y - abs(pen.x % 3 - 1.5)), weight=1.5)
            note(pen, 8, -48 - frame % 2 * 4)
        else:
            with pen.at(0, -10, 16 * (frame == 3)):
                pen.draw(pen.oval(0, 0, 8, 11))
                if frame == 3:
                    pen.line((-8, -1), (-4, -4), (0, 1), (4, -4), (8, -1), weight=1.4)
                    rays(pen, (0, 0), 16, 21, -45, 0, 45)
        pen.draw(
            union(pen.polygon((-17, -1), (17, -1), (13, 6), (-13, 6)), pen.path((-14, 2), (-28, 3), radius=1)), BLACK
        )


def bell_ringer(pen: Pen, it: Rabbit, frame: int) -> None:
    """He sleeps through the great bell. A bird wakes him."""
    with pen.at(-8, 0):
        (replace(it, eyes="happy", mouth="grin", paws=CHEER, tilt=frame % 2 * 12 - 6) if frame > 3 else it).draw(pen)
    with pen.at(40, -3 * (frame == 5)):
        bird(pen, frame in (2, 4))
    if frame in (2, 4):
        note(pen, 30, -28)
