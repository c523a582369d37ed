// Holds the state, and has the views draw it.

import { initialState } from "./model.js";

/** @import { State } from "./model.js" */

// Ids differ between visits and between tabs, so their games can be stored side by side.
export let state = initialState(Date.now() * 1000 + Math.floor(Math.random() * 1000));

/** @type {(() => void)[]} */
const views = [];
let [isDrawing, isStale] = [false, false];

/**
 * A change that the user did not just ask for: an answer, a tick of playback, a setting.
 * @param {(state: State) => State} change
 */
export function update(change) {
  state = change(state);
  redraw();
}

/**
 * A change that the user asked for. Any such change takes the board from the demo.
 * @param {(state: State) => State} [change]
 */
export function act(change = (same) => same) {
  update((now) => change(now.demo ? { ...now, demo: false, playing: false } : now));
}

/**
 * Calls `draw` whenever one of the values that `select` picks from the state has changed.
 * @template {readonly unknown[]} T
 * @param {(state: State) => readonly [...T]} select
 * @param {NoInfer<(...values: T) => void>} draw
 */
export function watch(select, draw) {
  /** @type {readonly unknown[] | undefined} */
  let drawn;
  views.push(() => {
    const values = select(state);
    if (drawn?.every((value, index) => value === values[index])) return;
    drawn = values;
    draw(.../** @type {T} */ (values));
  });
}

export function redraw() {
  isStale = true;
  // Drawing may move the focus, and so change the state.
  if (isDrawing) return;
  isDrawing = true;
  try {
    while (isStale) {
      isStale = false;
      for (const view of views) view();
    }
  } finally {
    isDrawing = false;
  }
}
