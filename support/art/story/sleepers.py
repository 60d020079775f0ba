#!/usr/bin/env python3
"""Draws each room's sleeper into Source/images/sleepers. docs/story.md describes the frames.

Usage: support/art/story/sleepers.py [ROOM-ID...] (needs numpy and Pillow)
"""

import sys
from collections.abc import Callable
from dataclasses import replace

import numpy as np

import cistern_jokes
import jokes
import props
import side_jokes
from pen import BLACK, CLEAR, WHITE, Pen, grown, save
from rabbit import BENT, DROOP, STIFF, UP, WIDE, WILTED, Rabbit

Joke = Callable[[Pen, Rabbit, int], None]

WIDTH, HEIGHT = 128, 92
SMALL_SCALE = 0.44
LOP = (DROOP, DROOP)
DOZING_HEAD = [
    "     oo      ooo    ",
    "    oooo    oooooo  ",
    "    o#oo   oo#ooooo ",
    "    o#oo   o#oo ooo ",
    "    o#oo   o#oo  o  ",
    "    o#oo   o#oo     ",
    "     ooo   ooo      ",
    "    ooooooooooo     ",
    "   oooooooooooooo   ",
    "  oooooooooooooooo  ",
    "  oooooooooooooooo  ",
    " oo#ooo#oooo#ooo#oo ",
    " ooo###oooooo###ooo ",
    " oooooooo##oooooooo ",
    " oooooooooooooooooo ",
    "  oooooooooooooooo  ",
    "  #####oooooo#####  ",
    " oooooo######oooooo ",
    " oooooo      oooooo ",
]

CAST: dict[str, tuple[Rabbit, Joke]] = {
    "first-turn": (Rabbit(hat=props.nightcap, clothes=props.stripes, ears=(WIDE, UP)), jokes.late_alarm),
    "dumbwaiter": (Rabbit(hat=props.moustache, clothes=props.bow_tie), jokes.under_the_cloche),
    "all-change": (Rabbit(hat=props.peaked_cap, clothes=props.waistcoat, ears=(WIDE, WIDE)), jokes.whistle),
    "organ-pipes": (Rabbit(hat=props.wig, clothes=props.waistcoat), jokes.organ_ears),
    "hanging-garden": (Rabbit(hat=props.flowerpot, ears=LOP), jokes.watering),
    "nutcracker": (Rabbit(hat=props.busby, clothes=props.waistcoat, ears=LOP), jokes.hard_nut),
    "paperweight": (Rabbit(hat=props.spectacles, clothes=props.waistcoat, ears=(UP, BENT)), jokes.stuck_paper),
    "penny-arcade": (Rabbit(hat=props.visor), jokes.jackpot),
    "homesick": (Rabbit(hat=props.bowler, ears=(WIDE, WIDE)), jokes.suitcase),
    "out-of-step": (Rabbit(hat=props.hair_bow, clothes=props.tutu), jokes.pirouette),
    "musical-chairs": (Rabbit(patch=True, hat=props.party_hat, ears=(WIDE, WIDE)), jokes.no_chair),
    "bagatelle": (Rabbit(hat=props.clown_nose, clothes=props.spotted_shorts, ears=(WIDE, BENT)), jokes.juggler),
    "jack-in-the-box": (Rabbit(hat=props.jester, clothes=props.stripes, ears=LOP), jokes.jack_in_the_box),
    "safety-net": (Rabbit(hat=props.fire_helmet, clothes=props.waistcoat, ears=LOP), jokes.hose),
    "tick-tock": (Rabbit(hat=props.fez, clothes=props.waistcoat, ears=(WIDE, WIDE)), jokes.hypnotist),
    "special-delivery": (Rabbit(hat=props.post_cap, clothes=props.waistcoat, ears=(WIDE, WIDE)), jokes.parcel),
    "no-going-back": (Rabbit(hat=props.bonnet, ears=LOP), jokes.knitter),
    "the-wrong-stair": (Rabbit(hat=props.sleep_mask, clothes=props.stripes), jokes.sleepwalker),
    "statues": (Rabbit(hat=props.laurel, ears=(WIDE, WIDE)), jokes.statue),
    "narrow-squeak": (Rabbit(hat=props.moustache, clothes=props.stripes, ears=(BENT, BENT)), jokes.strongman),
    "scarab": (Rabbit(hat=props.headdress, clothes=props.spotted_shorts), jokes.mummy),
    "air-mail": (Rabbit(hat=props.back_cap, ears=(UP, BENT)), jokes.bubble_gum),
    "flying-lesson": (Rabbit(hat=props.goggles, clothes=props.waistcoat), jokes.propeller),
    "pied-piper": (Rabbit(hat=props.feather_cap, clothes=props.stripes, ears=(DROOP, WIDE)), jokes.carrot_charmer),
    "topsy-turvy": (Rabbit(patch=True, clothes=props.bow_tie, ears=(UP, BENT)), jokes.magician),
    "marble-stair": (Rabbit(hat=props.beret, clothes=props.stripes, ears=(DROOP, UP)), jokes.painter),
    "trapeze": (Rabbit(hat=props.headband, clothes=props.tutu), jokes.trapeze),
    "beetle-ferry": (Rabbit(hat=props.sailor_hat, clothes=props.stripes, ears=LOP), jokes.angler),
    "egg-timer": (Rabbit(hat=props.toque, ears=LOP), jokes.chef),
    "the-bell": (Rabbit(hat=props.earphones, clothes=props.waistcoat, ears=(BENT, UP)), jokes.bell_ringer),
    **cistern_jokes.CAST,
    **side_jokes.CAST,
}


def asleep(rabbit: Rabbit, breath: int) -> Rabbit:
    return replace(rabbit, eyes="shut", ears=(WILTED, WILTED), sitting=True, nod=(0, 4 + 2.4 * breath))


def startled(rabbit: Rabbit) -> Rabbit:
    ears = (WIDE, WIDE) if rabbit.ears in (LOP, (WIDE, WIDE)) else (STIFF, STIFF)
    return replace(rabbit, eyes="wide", mouth="o", ears=ears, paws=((-27, -22), (27, -22)))


def small(rabbit: Rabbit) -> Pen:
    """The rabbit as it is in a room and on the map, standing on the middle of the frame's bottom."""
    pen = Pen(WIDTH, HEIGHT, 1.3)
    with pen.at(WIDTH / 2, HEIGHT - 2, scale=SMALL_SCALE):
        rabbit.draw(pen)
    pen.fringe()
    return pen


def dozing(breath: int) -> Pen:
    """Only a bare head resting on its paws, which fits inside a doorway and shows against its dark."""
    pen = Pen(WIDTH, HEIGHT)
    head = DOZING_HEAD[:14] + DOZING_HEAD[15:] if breath else DOZING_HEAD
    marks = np.array([list(row) for row in head])
    area = pen.pixels[HEIGHT - 2 - len(head) : HEIGHT - 2, WIDTH // 2 - 10 : WIDTH // 2 + 10]
    area[marks == "o"], area[marks == "#"] = WHITE, BLACK
    pen.pixels[grown(pen.pixels != CLEAR) & (pen.pixels == CLEAR)] = BLACK
    return pen


def portrait(rabbit: Rabbit, joke: Joke, frame: int) -> Pen:
    pen = Pen(WIDTH, HEIGHT)
    if frame < 2:
        rabbit = replace(asleep(rabbit, frame), tilt=8, mouth="o" if frame else "small")
    with pen.at(WIDTH / 2, HEIGHT - 2):
        joke(pen, startled(rabbit) if frame == 2 else rabbit, frame)
        if frame < 2:
            props.zed(pen, 46, -70 - 2 * frame, 3)
            props.zed(pen, 56, -83 + 2 * frame, 4)
        elif frame == 2:
            pen.fill(pen.polygon((60, -86), (53, -86), (55, -69), (58, -69)))
            pen.fill(pen.oval(56.5, -64, 2.5))
    pen.fringe()
    return pen


def frames(rabbit: Rabbit, joke: Joke) -> list[Pen]:
    cheering = replace(rabbit, eyes="happy", mouth="grin", paws=jokes.CHEER)
    awake = [small(pose) for pose in (startled(rabbit), rabbit, cheering)]
    return [dozing(0), dozing(1), *awake] + [portrait(rabbit, joke, frame) for frame in range(6)]


if __name__ == "__main__":
    for room in sys.argv[1:] or CAST:
        save(f"sleepers/{room}", frames(*CAST[room]))
