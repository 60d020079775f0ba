// Shows the game's 1-bit display, at the largest whole multiple of the monitor's own pixels that fits.

import { byId } from "./dom.js";
import { HEIGHT, ROW_BYTES, WIDTH } from "./game.js";

/** Ink and paper, as in the desktop's window, in the byte order of an ImageData. */
const COLOURS = new Uint32Array(Uint8Array.of(0x22, 0x20, 0x1c, 0xff, 0xe6, 0xe3, 0xd8, 0xff).buffer);

/** A picture that fills no more than this part of its space gets a button to stretch it. */
const WORTH_STRETCHING = 0.78;

export class Screen {
  #canvas = byId("screen", HTMLCanvasElement);
  /** An invisible box that the style sheet makes as large as the picture may be. */
  #space = byId("screen-space", HTMLElement);
  #actualSize = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  #image = new ImageData(WIDTH, HEIGHT);
  #stretched = false;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#space);
    this.#watchPixelRatio();
  }

  /** @param {boolean} stretched Whether to fill the space, at the cost of slightly softer pixels. */
  setStretched(stretched) {
    this.#stretched = stretched;
    this.#fit();
  }

  /** @param {Uint8Array} display */
  show(display) {
    const pixels = new Uint32Array(this.#image.data.buffer);
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = 0; x < WIDTH; x++) {
        pixels[y * WIDTH + x] = COLOURS[(display[y * ROW_BYTES + (x >> 3)] >> (7 - (x & 7))) & 1];
      }
    }
    this.#actualSize.getContext("2d")?.putImageData(this.#image, 0, 0);
    this.#paint();
  }

  #paint() {
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#actualSize, 0, 0, this.#canvas.width, this.#canvas.height);
  }

  #fit() {
    const { width, height } = this.#space.getBoundingClientRect();
    const largest = Math.min(width / WIDTH, height / HEIGHT) * devicePixelRatio;
    // The small addition forgives the rounding of a ratio such as 1.1.
    const whole = Math.floor(largest + 0.001);
    const sharp = whole >= 1 && !this.#stretched;
    const scale = sharp ? whole : largest;
    // A stretched picture is drawn at the next whole multiple and smoothly shrunk, which keeps its
    // dither patterns even.
    const drawn = Math.max(Math.ceil(scale), 1);
    Object.assign(this.#canvas, { width: WIDTH * drawn, height: HEIGHT * drawn });
    Object.assign(this.#canvas.style, {
      width: `${(WIDTH * scale) / devicePixelRatio}px`,
      height: `${(HEIGHT * scale) / devicePixelRatio}px`,
      imageRendering: sharp ? "pixelated" : "auto",
    });
    this.#paint();
    byId("enlarge", HTMLElement).hidden = scale > WORTH_STRETCHING * largest;
  }

  /** The ratio changes when the window moves to another monitor, even if its size does not. */
  #watchPixelRatio() {
    this.#fit();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.#watchPixelRatio(), { once: true });
  }
}
