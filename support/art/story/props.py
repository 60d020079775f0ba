"""Hats, clothes and small things for the sleepers. A hat is drawn about the middle of the head,
clothes about the middle of the body, and anything else about its own middle."""

from pen import BLACK, WHITE, Pen, Point, both, polar, union


def dome(pen: Pen, across: float, down: float, ink: int, base: float = -9) -> None:
    pen.draw(both(pen.oval(0, base, across, down), pen.y - base), ink)


def nightcap(pen: Pen) -> None:
    cap = union(pen.polygon((-15, -10), (-7, -24), (6, -27), (16, -10)), pen.curve((0, -22), (18, -30), (24, -14), 3.5))
    pen.draw(cap)
    pen.fill(both(cap, abs((pen.x * 0.5 - pen.y) % 10 - 5) - 2.3))
    pen.draw(pen.box(-17, -13, 17, -9, 2))
    pen.draw(pen.oval(25, -9, 4))


def peaked_cap(pen: Pen) -> None:
    pen.draw(union(pen.box(-14, -24, 14, -11, 3), pen.oval(0, -10, 18, 3.2)), BLACK)
    pen.fill(pen.oval(0, -18, 3.2), WHITE)


def post_cap(pen: Pen) -> None:
    pen.draw(pen.polygon((-17, -23), (17, -23), (13, -12), (-13, -12)))
    pen.draw(pen.oval(5, -10.5, 17, 2.4), BLACK)
    pen.line((-5, -21), (0, -17), (5, -21), weight=1.3)


def wig(pen: Pen) -> None:
    for x, y in [(21, 7), (21, -2), (16, -10), (6, -14)]:
        for side in (-1, 1):
            pen.draw(pen.oval(side * x, y, 5.2, 4.2), weight=min(pen.weight, 1.5))


def flowerpot(pen: Pen) -> None:
    pen.draw(pen.polygon((-7, -13), (7, -13), (9, -24), (-9, -24)), BLACK)
    pen.draw(pen.box(-11, -27, 11, -23))


def busby(pen: Pen) -> None:
    pen.draw(pen.box(-15, -36, 15, -9, 7), BLACK)
    pen.fill(pen.star(0, -22, 7), WHITE)


def spectacles(pen: Pen) -> None:
    for side in (-1, 1):
        pen.stroke(pen.oval(side * 10, 0, 8), weight=1.5 if pen.scale > 0.5 else 1)


def visor(pen: Pen) -> None:
    pen.draw(pen.polygon((-16, -14), (16, -14), (23, -9), (-23, -9)), BLACK)


def bowler(pen: Pen) -> None:
    pen.draw(union(both(pen.oval(0, -13, 12, 13), pen.y + 12), pen.box(-18, -13, 18, -10, 1.5)), BLACK)


def bow(pen: Pen, ink: int = BLACK) -> None:
    pen.draw(
        union(pen.polygon((0, 0), (-10, -5), (-10, 5)), pen.polygon((0, 0), (10, -5), (10, 5)), pen.oval(0, 0, 2)), ink
    )


def hair_bow(pen: Pen) -> None:
    with pen.at(0, -14):
        bow(pen)


def party_hat(pen: Pen) -> None:
    cone = pen.polygon((-9, -13), (9, -13), (0, -35))
    pen.draw(cone)
    pen.fill(both(cone, abs((pen.y + pen.x * 0.4) % 9 - 4.5) - 2))
    pen.draw(pen.oval(0, -36, 2.5), BLACK)


def clown_nose(pen: Pen) -> None:
    pen.draw(pen.oval(0, 4, 3.6), BLACK)


def jester(pen: Pen) -> None:
    for side, ink in [(-1, BLACK), (1, WHITE)]:
        pen.draw(
            pen.polygon((0, -10), (side * 17, -9), (side * 17, -17), (side * 25, -20), (side * 12, -26), (0, -17)), ink
        )
        pen.draw(pen.oval(side * 26, -18, 2.6))


def fire_helmet(pen: Pen) -> None:
    dome(pen, 15, 15, BLACK, -11)
    pen.draw(pen.curve((-23, -7), (0, -15), (23, -7), 1.2), BLACK)
    pen.draw(pen.polygon((-4, -26), (4, -26), (4, -17), (0, -14), (-4, -17)))


def fez(pen: Pen) -> None:
    pen.draw(pen.polygon((-9, -13), (9, -13), (6, -27), (-6, -27)), BLACK)
    pen.stroke(pen.curve((0, -27), (12, -29), (12, -19)))
    pen.fill(pen.oval(12, -17, 2.4, 3.4))


def bonnet(pen: Pen) -> None:
    pen.draw(union(*(pen.oval(*polar((0, 2), 18, angle), 3.6) for angle in range(-66, 67, 22))))
    spectacles(pen)


def sleep_mask(pen: Pen) -> None:
    pen.draw(union(pen.oval(-8, -12, 8, 4.2), pen.oval(8, -12, 8, 4.2)), BLACK)


def laurel(pen: Pen) -> None:
    for side in (-1, 1):
        for x, y, turn in [(19, -7, 30), (13, -12, 0), (6, -14, -35)]:
            with pen.at(side * x, y, side * turn):
                pen.draw(pen.oval(0, 0, 1.8, 4.6), BLACK)


def moustache(pen: Pen) -> None:
    for side in (-1, 1):
        pen.fill(pen.curve((side * 2, 7), (side * 12, 13), (side * 16, 5), 1.9))


def headdress(pen: Pen) -> None:
    cloth = both(
        pen.polygon((-12, -20), (12, -20), (22, -9), (28, 14), (-28, 14), (-22, -9)), -pen.box(-16, -9, 16, 30, 5)
    )
    pen.draw(cloth, weight=1.2)
    pen.fill(both(cloth, abs(pen.y % 6 - 3) - 1.5))


def earphones(pen: Pen) -> None:
    pen.stroke(pen.curve((-21, -6), (0, -28), (21, -6)))
    for side in (-1, 1):
        pen.draw(pen.oval(side * 21, 0, 5.5, 8.5), BLACK)


def back_cap(pen: Pen) -> None:
    dome(pen, 14, 10, WHITE, -10)
    pen.draw(pen.box(-27, -12, -10, -9, 1.5), BLACK)


def goggles(pen: Pen) -> None:
    dome(pen, 17, 10, BLACK, -8)
    for side in (-1, 1):
        pen.draw(pen.oval(side * 7, -13, 4.6, 3.8))


def feather_cap(pen: Pen) -> None:
    pen.draw(pen.curve((-4, -18), (-6, -32), (-17, -36), 1.8))
    pen.draw(pen.polygon((-22, -9), (-2, -24), (17, -10)), BLACK)


def beret(pen: Pen) -> None:
    with pen.at(-3, -15, -12):
        pen.draw(union(pen.oval(0, 0, 19, 5.5), pen.box(-1, -10, 1, 0)), BLACK)


def sailor_hat(pen: Pen) -> None:
    dome(pen, 10, 9, WHITE, -16)
    pen.draw(pen.polygon((-16, -19), (16, -19), (13, -11), (-13, -11)))


def toque(pen: Pen) -> None:
    pen.draw(union(pen.box(-10, -24, 10, -12), pen.oval(-10, -27, 7), pen.oval(0, -30, 8), pen.oval(10, -27, 7)))
    pen.line((-10, -17), (10, -17), weight=1)


def headband(pen: Pen) -> None:
    pen.draw(pen.star(0, -13, 7), BLACK)


def stripes(pen: Pen) -> None:
    pen.fill(both(both(pen.oval(0, 0, 15, 13), pen.y - 7), abs(pen.y % 6 - 3) - 1.5))


def waistcoat(pen: Pen) -> None:
    pen.fill(both(both(pen.oval(0, 0, 15, 13), pen.y - 8), -pen.polygon((-9, -12), (9, -12), (0, 8))))


def bow_tie(pen: Pen) -> None:
    waistcoat(pen)
    with pen.at(0, -3, scale=0.6):
        bow(pen)


def tutu(pen: Pen) -> None:
    pen.draw(union(*(pen.oval(x, 4 - abs(x) / 7, 4.5, 3.2) for x in range(-18, 19, 6))))


def spotted_shorts(pen: Pen) -> None:
    pen.fill(both(pen.oval(0, 0, 15, 13), -5 - pen.y))
    for x, y in [(-10, -1), (-5, 4), (0, -1), (5, 4), (10, -1)]:
        pen.fill(pen.oval(x, y, 2.3), WHITE)


def zed(pen: Pen, x: float, y: float, size: float, ink: int = BLACK) -> None:
    pen.line((x - size, y - size), (x + size, y - size), (x - size, y + size), (x + size, y + size), ink=ink)


def rays(pen: Pen, centre: Point, inner: float, outer: float, *angles: float) -> None:
    for angle in angles:
        pen.line(polar(centre, inner, angle), polar(centre, outer, angle), weight=1.6)


def note(pen: Pen, x: float, y: float) -> None:
    pen.fill(pen.oval(x, y, 3.4, 2.6))
    pen.line((x + 2.5, y), (x + 2.5, y - 10), (x + 7, y - 7))


def coin(pen: Pen, x: float, y: float) -> None:
    pen.draw(pen.oval(x, y, 4.4), weight=1.5)
    pen.fill(pen.star(x, y, 3.6))


def marble(pen: Pen, x: float, y: float) -> None:
    pen.draw(pen.oval(x, y, 4.6), BLACK)
    pen.fill(pen.oval(x - 1.8, y - 1.8, 1.5), WHITE)


def bird(pen: Pen, singing: bool = False, ink: int = WHITE) -> None:
    """It faces left, and its feet are at the origin."""
    pen.draw(union(pen.oval(1, -6, 7, 5), pen.oval(-4, -12, 4.6), pen.polygon((4, -9), (13, -12), (8, -4))), ink)
    pen.fill(pen.oval(-4.5, -13, 1.3), BLACK + WHITE - ink)
    pen.stroke(pen.curve((-1, -7), (2, -3), (5, -7)), BLACK + WHITE - ink, 1.1)
    for lift in (-3.5, 3) if singing else (0,):
        pen.fill(pen.polygon((-9, -14), (-15, -12 + lift), (-9, -10)))


def carrot(pen: Pen) -> None:
    """It points down, and its shoulder is at the origin."""
    for lean in (-6, 0, 6):
        pen.fill(pen.path((0, -2), (lean, -11), radius=1.7))
    pen.draw(union(pen.polygon((-6, 2), (6, 2), (0, 26)), pen.oval(0, 2, 6, 4)))
    pen.line((-4, 11), (0, 11), weight=1.1)
    pen.line((3, 15), (0, 15), weight=1.1)
