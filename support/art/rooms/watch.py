"""Draws the pocket watch that surrounds the bunny while the player rewinds."""

import numpy as np
from pixels import BLACK, WHITE, Picture, axes, blank, fringed, outlined, save_table, stroke

SIZE = 88
FACE_RADIUS = 28
"""The face is left clear, for the bunny to show through. hud/rewind.rs has the same radius."""
FRAMES = 24


def watch(degrees: float) -> Picture:
    """The watch with its hand so many degrees clockwise from the top."""
    picture = blank(SIZE, SIZE)
    x, y = axes(SIZE)
    distance = np.hypot(x, y)

    bow = np.hypot(x, y + 38)
    picture[(bow <= 5) & (bow > 3)] = BLACK
    outlined(picture, (abs(x) <= 4) & (y >= -37) & (y <= -30), 1)
    picture[(distance <= FACE_RADIUS + 5) & (distance > FACE_RADIUS)] = BLACK
    picture[(distance <= FACE_RADIUS + 3) & (distance > FACE_RADIUS + 1.4)] = WHITE
    for hour in range(12):
        across, up = axes(SIZE, 30 * hour)
        length = 5 if hour % 3 == 0 else 2.5
        picture[stroke(across, up, [(0, -FACE_RADIUS), (0, length - FACE_RADIUS)], 2)] = BLACK

    # Only the tip of the hand is drawn, so that it never crosses the bunny.
    across, up = axes(SIZE, degrees)
    tip = (up >= -FACE_RADIUS) & (up <= -18) & (abs(across) <= (up + FACE_RADIUS) * 0.55 + 0.5)
    picture[tip | stroke(across, up, [(0, -19), (0, -14)], 3)] = BLACK
    return fringed(picture)


def main() -> None:
    save_table("watch", [watch(360 * frame / FRAMES) for frame in range(FRAMES)], 8)


if __name__ == "__main__":
    main()
