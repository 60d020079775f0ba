#!/usr/bin/env python3
"""Synthesises the chapters' instruments and the story's sounds into Source/sounds.

Usage: support/art/story/instruments.py (needs numpy). It overwrites the WAV files that it names.
"""

import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 22_050
C6 = 1046.502
FOLDER = Path(__file__).resolve().parents[3] / "Source" / "sounds"


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def partials(t: Signal, hertz: float, series: list[tuple[float, float, float]]) -> Signal:
    """Sums decaying sines. Each is a ratio to `hertz`, a level and a decay time in seconds."""
    total = np.zeros_like(t)
    for index, (ratio, level, decay) in enumerate(series):
        # Spreading the phases keeps the peak low for the same loudness.
        phase = np.pi * index * index / len(series)
        total += level * np.exp(-t / decay) * np.sin(2 * np.pi * hertz * ratio * t + phase)
    return total


def glide(hertz: Signal, harmonics: list[float]) -> Signal:
    """A tone whose pitch follows `hertz`."""
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    total = np.zeros_like(hertz)
    for index, level in enumerate(harmonics):
        total += level * np.sin((index + 1) * phase)
    return total


def noise(t: Signal, centre: float, width: float) -> Signal:
    """Noise in a band, with a peak of 1."""
    spectrum = np.fft.rfft(np.random.default_rng(round(centre)).standard_normal(len(t)))
    band = np.exp(-(((np.fft.rfftfreq(len(t), 1 / RATE) - centre) / width) ** 2))
    signal: Signal = np.fft.irfft(spectrum * band, len(t))
    return signal / float(np.abs(signal).max())


def curve(t: Signal, *points: tuple[float, float]) -> Signal:
    return np.interp(t, [time for time, _ in points], [value for _, value in points])


def delayed(signal: Signal, seconds: float) -> Signal:
    return np.concatenate([np.zeros(round(seconds * RATE)), signal])[: len(signal)]


def ocarina() -> Signal:
    """The Cellar: breathy and hollow, like air blown across a jar."""
    t = times(0.56)
    scoop = 1 - 0.02 * np.exp(-t / 0.018)
    vibrato = 1 + 0.005 * np.sin(2 * np.pi * 7 * t) * curve(t, (0.1, 0), (0.3, 1))
    tone = glide(C6 * scoop * vibrato, [1, 0.07, 0.09])
    breath = 0.1 * noise(t, 2 * C6, 600) * (0.3 + np.exp(-t / 0.04))
    sound: Signal = (tone + breath) * curve(
        t, (0, 0), (0.022, 1), (0.16, 0.8), (0.34, 0.5), (0.56, 0)
    )
    return sound


def vibraphone() -> Signal:
    """The Marble Floor: a struck bar with a slow tremolo."""
    t = times(1.0)
    bar = partials(t, C6, [(1, 1, 0.5), (4, 0.25, 0.09), (2, 0.05, 0.3)])
    sound: Signal = bar * (1 - 0.28 * np.sin(np.pi * 6 * t) ** 2)
    return sound


def banjo() -> Signal:
    """The Spring Loft: a bright string, plucked near its end."""
    t = times(0.6)
    series = [(n * 1.0, abs(np.sin(n * 0.75)) / n**1.15, 0.3 / n**0.7) for n in range(1, 7)]
    return np.tanh(1.3 * partials(t, C6, series) + 0.2 * noise(t, 3000, 1500) * np.exp(-t / 0.006))


def reed() -> Signal:
    """The Beetle Works: short and nasal. It sounds C5, an octave below the others."""
    t = times(0.3)
    tone = glide(C6 / 2 * (1 - 0.025 * np.exp(-t / 0.012)), [1, 0.2, 0.62, 0.14, 0.34, 0.06, 0.15])
    return tone * curve(t, (0, 0), (0.012, 1), (0.06, 0.9), (0.17, 0.75), (0.23, 0.2), (0.3, 0))


def organ() -> Signal:
    """The Clock Tower: the stopped pipes of a musical clock, slightly out of tune with each other."""
    t = times(0.95)
    series = [(1, 1, 1.1), (1.003, 0.25, 1.1), (0.5, 0.42, 1.2), (2, 0.3, 0.7), (3, 0.14, 0.4)]
    chiff = 0.16 * noise(t, 3 * C6, 500) * np.exp(-t / 0.025)
    swell = curve(t, (0, 0), (0.02, 1), (0.4, 0.85), (0.7, 0.3), (0.95, 0))
    return (partials(t, C6, series) + chiff) * swell


def water_glass() -> Signal:
    """The Cistern: a tapped glass, whose note wavers as the water in it sways."""
    t = times(0.7)
    sway = 1 - 0.06 * np.exp(-t / 0.008) + 0.004 * np.sin(2 * np.pi * 5.5 * t)
    ring = glide(C6 * sway, [1]) * np.exp(-t / 0.3)
    return ring + partials(t, C6, [(2.32, 0.3, 0.07), (4.25, 0.14, 0.03), (0.5, 0.22, 0.2)])


def drip(t: Signal, hertz: float, decay: float) -> Signal:
    """One bubble in water, which rings at a rising pitch."""
    return (
        glide(hertz * (1 + 0.35 * t / decay), [1, 0.1])
        * np.exp(-t / decay)
        * curve(t, (0, 0), (0.003, 1))
    )


def splash() -> Signal:
    """A slap, spray, and drops that fall back."""
    t = times(0.3)
    spray = noise(t, 2600, 1700) * curve(t, (0, 0.3), (0.02, 1), (0.09, 0.4), (0.3, 0))
    drops = [(0.0, 420, 0.9), (0.09, 900, 0.35), (0.15, 1250, 0.3), (0.2, 1050, 0.2)]
    return spray + np.sum(
        [level * delayed(drip(t, hertz, 0.025), at) for at, hertz, level in drops], axis=0
    )


def plop() -> Signal:
    """A marble goes under."""
    t = times(0.13)
    return drip(t, 520, 0.035) + 0.3 * noise(t, 2200, 900) * np.exp(-t / 0.008)


def glug() -> Signal:
    """One stroke of the pump."""
    t = times(0.13)
    return drip(t, 400, 0.026) + 0.55 * delayed(drip(t, 560, 0.02), 0.055)


def paddle() -> Signal:
    """A paw pulled through the water."""
    t = times(0.12)
    return noise(t, 1500, 800) * np.sin(np.pi * t / 0.12) ** 2 + 0.4 * delayed(
        drip(t, 800, 0.015), 0.05
    )


def pin() -> Signal:
    """The voice that follows the shaft: a small, damped tine."""
    return partials(times(0.3), C6, [(1, 1, 0.1), (2, 0.22, 0.05), (5.4, 0.16, 0.015)])


def tine_reversed() -> Signal:
    """A tine played backwards, for rewinding."""
    t = times(0.2)
    return partials(t, C6, [(1, 1, 0.085), (2, 0.25, 0.05), (3, 0.12, 0.03)])[::-1].copy()


def whirr() -> Signal:
    """One flutter of a spool, repeated while time is wound."""
    t = times(0.075)
    tone = glide(curve(t, (0, 760), (0.075, 520)), [1, 0.4, 0.2]) + 0.7 * noise(t, 1700, 700)
    sound: Signal = tone * np.sin(np.pi * t / 0.075) ** 2
    return sound


def brake() -> Signal:
    """Time stops: a tone that slows to nothing."""
    t = times(0.24)
    return glide(330 + 1100 * np.exp(-t / 0.06), [1, 0.35, 0.2]) * curve(t, (0, 1), (0.24, 0))


def release() -> Signal:
    """Time starts again."""
    t = times(0.13)
    tone = glide(curve(t, (0, 380), (0.09, C6), (0.13, C6)), [1, 0.3, 0.15])
    return tone * curve(t, (0, 0.3), (0.08, 1), (0.13, 0))


def twinkle() -> Signal:
    """An idea: three quick notes upward."""
    t = times(0.55)
    notes = [
        partials(t, C6 * ratio, [(1, 1, 0.12), (3, 0.12, 0.04)]) for ratio in (1.498, 2, 2.997)
    ]
    attack = curve(t, (0, 0), (0.002, 1))
    return notes[0] * attack + delayed(notes[1] * attack, 0.06) + delayed(notes[2] * attack, 0.12)


def sproing() -> Signal:
    """The clock's mainspring lets go."""
    t = times(0.9)
    wobble = 1 + 0.3 * np.sin(2 * np.pi * (17 * t - 4 * t * t)) * np.exp(-t / 0.45)
    spring = glide(curve(t, (0, 360), (0.1, 620), (0.9, 420)) * wobble, [1, 0.5, 0.35, 0.2])
    sound: Signal = spring * np.exp(-t / 0.3) + 1.2 * noise(t, 1900, 1400) * np.exp(-t / 0.015)
    return sound


def snore() -> Signal:
    """A rattle in, and a whistle out."""
    t = times(1.0)
    rattle = glide(curve(t, (0, 330), (0.4, 430)), [1, 0.6, 0.3]) * np.sin(np.pi * 27 * t) ** 4
    whistle = glide(curve(t, (0.5, 1500), (1, 950)), [1]) + 0.25 * noise(t, 1400, 500)
    inward = curve(t, (0, 0), (0.28, 1), (0.42, 0))
    sound: Signal = rattle * inward + whistle * curve(t, (0.5, 0), (0.6, 0.6), (1, 0))
    return sound


def squeak() -> Signal:
    """A rabbit wakes with a start."""
    t = times(0.2)
    hertz = curve(t, (0, 640), (0.05, 700), (0.13, 1500), (0.2, 1650))
    return glide(hertz, [1, 0.45, 0.2]) * curve(t, (0, 0), (0.02, 0.8), (0.13, 1), (0.2, 0))


def giggle() -> Signal:
    """Four falling chirps."""
    t = times(0.44)
    within = t % 0.11 / 0.11
    hertz = (1320 - 110 * np.floor(t / 0.11)) * (0.88 + 0.2 * np.sin(np.pi * within))
    chirps = np.sin(np.pi * np.minimum(within / 0.72, 1)) ** 1.5
    return glide(hertz, [1, 0.4, 0.12]) * np.nan_to_num(chirps) * curve(t, (0, 1), (0.44, 0.6))


def great_bell() -> Signal:
    """The tower's bell, with a cast bell's minor third. It strikes G4."""
    t = times(2.6)
    series = [
        (1, 1, 1.2),
        (1.004, 0.4, 1.2),
        (1.189, 0.5, 0.8),
        (1.498, 0.3, 0.6),
        (2, 0.9, 0.9),
        (2.007, 0.3, 0.9),
        (3, 0.5, 0.45),
        (4.07, 0.35, 0.25),
        (5.33, 0.25, 0.14),
        (6.7, 0.2, 0.07),
    ]
    return np.tanh(
        0.55 * partials(t, 391.995, series) + 0.4 * noise(t, 2400, 1600) * np.exp(-t / 0.008)
    )


def write(name: str, signal: Signal) -> None:
    """Fades both ends to silence, and scales the peak to just under full."""
    seconds = len(signal) / RATE
    t = times(seconds)
    tail = 0.004 if name == "tine-reversed" else seconds / 4
    faded = signal * curve(t, (0, 0), (0.002, 1), (seconds - tail, 1), (float(t[-1]), 0))
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(faded / np.abs(faded).max() * 29_000).astype("<i2").tobytes())


SOUNDS: list[Callable[[], Signal]] = [
    ocarina,
    vibraphone,
    banjo,
    reed,
    organ,
    pin,
    tine_reversed,
    whirr,
    brake,
    release,
    twinkle,
    sproing,
    snore,
    squeak,
    giggle,
    great_bell,
    water_glass,
    splash,
    plop,
    glug,
    paddle,
]

if __name__ == "__main__":
    for sound in SOUNDS:
        write(sound.__name__.replace("_", "-"), sound())
