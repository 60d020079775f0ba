// Plays the game's cues through Web Audio.

import { FRAME_RATE } from "./game.js";

/** Every browser takes a buffer at this rate. A sample's own rate is made up in its speed. */
const BUFFER_RATE = 44100;
/** How far ahead of the sound card a frame's cues are placed, in seconds: at first, and at most. */
const LEAD = 0.05;
const LONGEST_LEAD = 0.15;

export class Speaker {
  /** In the order that cues number them. @type {(import("./samples.js").Sample | undefined)[]} */
  samples = [];

  /** @type {AudioContext | null} */
  #context = null;
  /** @type {AudioBuffer[]} */
  #buffers = [];
  /** What each voice last started. @type {AudioBufferSourceNode[]} */
  #voices = [];
  /** When the last frame's cues start, on the sound card's clock. */
  #frameTime = 0;
  #muted = false;
  #paused = false;

  /** Browsers allow sound only once the player has pressed something, and may take it away again. */
  constructor() {
    const wake = () => {
      if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
      this.#context ??= new AudioContext();
      this.#updateContext();
    };
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"]) {
      addEventListener(type, wake, { capture: true });
    }
  }

  /** @param {boolean} muted */
  setMuted(muted) {
    this.#muted = muted;
    this.#updateContext();
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#paused = paused;
    this.#updateContext();
  }

  /**
   * Plays one frame's cues. Frames are computed in bursts, as the monitor allows, so their sounds
   * are spaced out again here to keep the music even.
   * @param {import("./game.js").Cue[]} cues
   * @param {number} missedFrames
   */
  play(cues, missedFrames) {
    const context = this.#context;
    if (context?.state !== "running") return;
    this.#frameTime += (1 + missedFrames) / FRAME_RATE;
    const lead = this.#frameTime - context.currentTime;
    if (lead < 0 || lead > LONGEST_LEAD) this.#frameTime = context.currentTime + LEAD;

    for (const { voice, sample, rate, volume } of cues) {
      const recording = this.samples[sample];
      if (!recording) continue;
      const buffer = (this.#buffers[sample] ??= toBuffer(recording.pcm));
      const playbackRate = (rate * recording.rate) / BUFFER_RATE;
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
      source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
      source.start(this.#frameTime);
      this.#voices[voice]?.stop(this.#frameTime);
      this.#voices[voice] = source;
    }
  }

  #updateContext() {
    const changed = this.#muted || this.#paused ? this.#context?.suspend() : this.#context?.resume();
    // With no sound device the game plays on in silence.
    changed?.catch(() => {});
  }
}

/** @param {Int16Array} pcm */
function toBuffer(pcm) {
  const buffer = new AudioBuffer({ length: pcm.length, sampleRate: BUFFER_RATE });
  buffer.copyToChannel(Float32Array.from(pcm, (value) => value / 32768), 0);
  return buffer;
}
