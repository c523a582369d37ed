// Shuffle, undo, redo, reset and hint.

import { enable, onClick } from "./dom.js";
import { isUnsolvable } from "./facts.js";
import { shuffle } from "./loading.js";
import { canRedo, canUndo, current, redo, reset, shown, undo } from "./model.js";
import { isSolved } from "./puzzle.js";
import { act, watch } from "./store.js";

onClick("shuffle", shuffle);
const buttons = [
  onClick("undo", () => act(undo)),
  onClick("redo", () => act(redo)),
  onClick("reset", () => act(reset)),
  onClick("hint", () => act((state) => ({ ...state, hint: true, playing: false, swap: null, notice: null }))),
];

watch(
  (state) => [
    canUndo(state),
    canRedo(state),
    current(state).made > 0,
    !isSolved(shown(state).puzzle) && !isUnsolvable(state),
  ],
  (...enabled) => buttons.forEach((button, index) => enable(button, enabled[index])),
);
