// Facts that a view needs from the engine. Each is kept under the key of what it is about, so an
// answer can only ever be shown for its own board.

import { Latest } from "./api.js";
import { redraw, state } from "./store.js";

/** @import { Progress, Watch } from "./api.js" */

/**
 * None of the three is set while there is no word yet.
 * @template T
 * @typedef {{value?: T, error?: string, progress?: Progress}} Fact
 */

/** @type {Fact<never>} */
const UNKNOWN = {};

/** @template T */
export class Lookup {
  /** @type {Map<string, Fact<T>>} */
  #known = new Map();
  #asking = new Latest();
  /** @type {{key: string, fact: Fact<T>} | undefined} */
  #wanted;
  #most;

  /** @param {number} most the answers to keep */
  constructor(most) {
    this.#most = most;
  }

  /**
   * The fact under `key`. If it is not known, `find` is run, and the page is drawn again when that
   * has news. Only the last key that was asked for is worked on.
   * @param {string} key
   * @param {(watch: Watch) => Promise<T>} find
   * @returns {Fact<T>}
   */
  get(key, find) {
    // What failed for want of an engine is asked again once that is back.
    if (this.#wanted?.key === key && (this.#wanted.fact.error !== "" || state.silent)) return this.#wanted.fact;
    this.#asking.abort();
    const wanted = (this.#wanted = { key, fact: this.peek(key) });
    if (wanted.fact.value !== undefined) return wanted.fact;
    const learn = (/** @type {Fact<T>} */ fact) => {
      wanted.fact = fact;
      redraw();
    };
    this.#asking.run(
      async (signal) => {
        const value = await find({ signal, onProgress: (progress) => learn({ progress }) });
        this.put(key, value);
        learn({ value });
      },
      (error) => learn({ error }),
    );
    return wanted.fact;
  }

  /**
   * The fact under `key`, if it is known already.
   * @param {string} key
   * @returns {Fact<T>}
   */
  peek(key) {
    return this.#known.get(key) ?? UNKNOWN;
  }

  /**
   * @param {string} key
   * @param {T} value
   */
  put(key, value) {
    this.#known.set(key, { value });
    if (this.#known.size > this.#most) this.#known.delete(this.#known.keys().next().value ?? key);
  }

  /**
   * Stops any work, since no fact is wanted.
   * @returns {Fact<T>}
   */
  rest() {
    this.#asking.abort();
    this.#wanted = undefined;
    return UNKNOWN;
  }
}
