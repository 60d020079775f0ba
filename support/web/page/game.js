// The game's WebAssembly module, wrapped in ordinary methods. `../src/lib.rs` is the other half.
// Nothing here needs a browser, so tests run it in Node too.

export const WIDTH = 400;
export const HEIGHT = 240;
/** Bytes in a row of the display, of which the first 50 are visible. */
export const ROW_BYTES = 52;
export const FRAME_RATE = 50;
/** The Playdate's bit for each button. */
export const BUTTON = { left: 1, right: 2, up: 4, down: 8, b: 16, a: 32 };

/** 1 in the game's fixed-point numbers. */
const ONE = 65536;
const EVENTS = /** @type {const} */ (["pause", "resume", "lock", "terminate"]);
const IMPORTS = /** @type {const} */ (["merged", "refused", "unsupported"]);

/**
 * @typedef {object} Input
 * @property {number} buttons A sum of `BUTTON`s.
 * @property {number} crank Degrees turned in this frame, clockwise.
 * @property {boolean} docked
 * @property {boolean} reduceFlashing
 * @property {number} frameMicros How long recent frames took to compute.
 * @property {number} missedFrames
 *
 * @typedef {{voice: number, sample: number, rate: number, volume: number}} Cue
 * @typedef {{title: string, key: string, hasCheckmark: boolean, checked: boolean}} MenuItem
 *
 * @typedef {object} Files The game's data folder.
 * @property {(name: string) => Uint8Array | null} read Throws if the file cannot be read.
 * @property {(name: string, bytes: Uint8Array) => boolean} write
 * @property {(folder: string) => string[]} list
 * @property {() => boolean} changedElsewhere
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Game {
  /** The sounds that the last step started. @type {Cue[]} */
  cues = [];

  #exports;
  #memory;
  /** The bytes that go with the call under way. @type {Uint8Array} */
  #argument = new Uint8Array();
  /** The text that the last call gave back. */
  #reply = "";

  /**
   * Starts a game, or throws its reason for not starting.
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} assets
   * @param {number} seed
   * @param {Files} files
   */
  static async start(module, assets, seed, files) {
    /** @type {Game} */
    const game = new Game(await WebAssembly.instantiate(module, { page: Game.#imports(() => game, files) }));
    if (!game.#callWith(assets, "start", seed)) throw new Error(game.#reply);
    return game;
  }

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.#exports = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  }

  /**
   * Plays one frame, and returns whether the display changed.
   * @param {Input} input
   */
  step({ buttons, crank, docked, reduceFlashing, frameMicros, missedFrames }) {
    this.cues = [];
    const turn = Math.trunc(crank * ONE);
    return this.#call("step", buttons, turn, +docked, +reduceFlashing, frameMicros, missedFrames) !== 0;
  }

  /** The screen, a bit for each pixel: the top bit of a byte is leftmost, and 1 is white. */
  display() {
    return this.#bytes(this.#call("display"), ROW_BYTES * HEIGHT);
  }

  /** The names of the game's sounds, in the order that cues number them. */
  sampleNames() {
    this.#call("sample_names");
    return this.#reply.split("\n").slice(0, -1);
  }

  /** @param {(typeof EVENTS)[number]} event */
  handle(event) {
    this.#call("handle", EVENTS.indexOf(event));
  }

  /** @returns {MenuItem[]} */
  menu() {
    this.#call("menu");
    return [...this.#reply.matchAll(/(\d+) (\d) (\d) (.*)\n/g)].map(([, key, checkmark, checked, title]) => ({
      title,
      key: key === "0" ? "" : String.fromCodePoint(Number(key)),
      hasCheckmark: checkmark === "1",
      checked: checked === "1",
    }));
  }

  /**
   * Chooses an item of the menu. One with a checkmark is then `checked`.
   * @param {number} index
   * @param {boolean} checked
   */
  choose(index, checked) {
    this.#call("choose", index, +checked);
  }

  /**
   * Goes to a level, and returns whether there is one of that name.
   * @param {string} name
   */
  openLevel(name) {
    return this.#callWith(encoder.encode(name), "open_level") !== 0;
  }

  opensRoomFiles() {
    return this.#call("opens_room_files") !== 0;
  }

  /**
   * Plays a player's room. Returns why it cannot be played, or null.
   * @param {Uint8Array} bytes
   */
  openRoomFile(bytes) {
    return this.#callWith(bytes, "open_room_file") ? null : this.#reply;
  }

  /**
   * Asks the game to add a save file's progress to its own.
   * @param {Uint8Array} bytes
   */
  importSave(bytes) {
    return { outcome: IMPORTS[this.#callWith(bytes, "import_save")], cause: this.#reply };
  }

  /** The names of the screen, of the level on it, and for a link to it. The last two may be empty. */
  place() {
    this.#call("place");
    const [screen, level, linkName] = this.#reply.split("\n");
    return { screen, level, linkName };
  }

  /** Lines such as `coins: 3`. */
  report() {
    this.#call("report");
    return this.#reply;
  }

  /** @param {number} notches Of the mouse wheel, forwards. */
  turnWheel(notches) {
    this.#call("turn_wheel", Math.round(notches * ONE));
  }

  /**
   * The degrees that the wheel and a held key turn the crank in this frame, as on the desktop.
   * @param {number} direction 1 or -1 while a key is held, and otherwise 0.
   */
  takeTurn(direction) {
    return this.#call("take_turn", direction) / ONE;
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  #call(name, ...numbers) {
    this.#reply = "";
    return this.#exports[name](...numbers);
  }

  /**
   * @param {Uint8Array} argument
   * @param {string} name
   * @param {number[]} numbers
   */
  #callWith(argument, name, ...numbers) {
    this.#argument = argument;
    return this.#call(name, ...numbers);
  }

  /**
   * A view of the module's memory, good until the next call: growing the memory detaches it.
   * @param {number} start
   * @param {number} length
   */
  #bytes(start, length) {
    return new Uint8Array(this.#memory.buffer, start >>> 0, length);
  }

  /**
   * The functions that `../src/page.rs` declares.
   * @param {() => Game} game Gives the game, which does not exist until the module has these.
   * @param {Files} files
   * @returns {Record<string, (...numbers: number[]) => unknown>}
   */
  static #imports(game, files) {
    /** @type {(start: number, length: number) => string} */
    const text = (start, length) => decoder.decode(game().#bytes(start, length));
    return {
      argument_length: () => game().#argument.length,
      copy_argument: (to) => game().#bytes(to, game().#argument.length).set(game().#argument),
      add_to_reply: (start, length) => (game().#reply += text(start, length)),
      play_cue: (voice, sample, rate, volume) =>
        game().cues.push({ voice, sample, rate: rate / ONE, volume: volume / ONE }),
      read_file: (name, nameLength, to, capacity) => {
        const [missing, unreadable] = [-1, -2];
        try {
          const start = files.read(text(name, nameLength))?.subarray(0, capacity);
          if (start) game().#bytes(to, capacity).set(start);
          return start?.length ?? missing;
        } catch {
          return unreadable;
        }
      },
      write_file: (name, nameLength, from, length) =>
        files.write(text(name, nameLength), game().#bytes(from, length).slice()),
      list_folder: (name, nameLength) => {
        const names = files.list(text(name, nameLength));
        game().#argument = encoder.encode(names.map((found) => `${found}\0`).join(""));
      },
      files_changed_elsewhere: () => files.changedElsewhere(),
      stop: () => {
        throw new Error(game().#reply);
      },
    };
  }
}
