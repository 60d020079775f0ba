// Runs the game: input goes in fifty times a second, and pictures and sound come out.

import { Clock, Stopwatch } from "./clock.js";
import { byId } from "./dom.js";
import { Controls } from "./input/controls.js";
import { showInput } from "./input/touch.js";

/** @typedef {import("./game.js").Game} Game */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  controls = new Controls();

  #startGame;
  #screen;
  #speaker;
  #clock = new Clock();
  #stopwatch = new Stopwatch();
  /** Why the game is paused. It runs when there is no reason. @type {Set<"menu" | "hidden">} */
  #pauses = new Set();

  /**
   * @param {Game} game
   * @param {() => Promise<Game>} startGame Starts it again, with the save as it then is.
   * @param {import("./screen.js").Screen} screen
   * @param {import("./speaker.js").Speaker} speaker
   */
  constructor(game, startGame, screen, speaker) {
    this.game = game;
    this.#startGame = startGame;
    this.#screen = screen;
    this.#speaker = speaker;
  }

  isPaused() {
    return this.#pauses.size > 0;
  }

  /** @param {"menu" | "hidden"} reason */
  pause(reason) {
    // A hidden page may be closed with no further warning, so that is the time to save.
    if (!this.#pauses.has(reason)) this.game.handle(reason === "hidden" ? "lock" : "pause");
    this.#pauses.add(reason);
    this.controls.releaseAll();
    this.#speaker.setPaused(true);
  }

  /** @param {"menu" | "hidden"} reason */
  resume(reason) {
    if (!this.#pauses.delete(reason) || this.isPaused()) return;
    this.game.handle("resume");
    this.controls.releaseAll();
    this.#clock.restart();
    this.#speaker.setPaused(false);
  }

  async restart() {
    this.game = await this.#startGame();
  }

  /**
   * Plays the frames that are due at this refresh of the monitor.
   * @param {number} now In milliseconds.
   */
  refresh(now) {
    if (this.isPaused()) return;
    const { frames, missed } = this.#clock.tick(now);
    let changed = false;
    for (let framesLeft = frames; framesLeft > 0; framesLeft--) {
      const input = {
        ...this.controls.take(this.game, framesLeft),
        reduceFlashing: reducedMotion.matches,
        frameMicros: this.#stopwatch.micros,
        missedFrames: framesLeft === frames ? missed : 0,
      };
      changed = this.#stopwatch.time(() => this.game.step(input)) || changed;
      this.#speaker.play(this.game.cues, input.missedFrames);
      showInput(input);
    }
    if (changed) {
      this.#screen.show(this.game.display());
      this.#describeScreen();
    }
  }

  /** Names what is on the screen, for screen readers. */
  #describeScreen() {
    const { screen, level } = this.game.place();
    const [canvas, label] = [byId("screen", HTMLElement), `${screen} ${level}`.trim()];
    if (canvas.getAttribute("aria-label") !== label) canvas.setAttribute("aria-label", label);
  }
}
