// Mouse, pen and touch. A tap pushes the run of tiles up to the blank; a drag carries it.

import { board, tileAt, tiles } from "./board.js";
import { keyOf } from "./facts.js";
import { pause, pick, shown, slide } from "./model.js";
import { MOVES, replay, runTo } from "./puzzle.js";
import { act, state, watch } from "./store.js";

/** A pointer that strays fewer pixels than this has tapped. */
const TAP_PIXELS = 8;
/** A run that is dragged this share of a cell goes the rest of the way. */
const COMMIT_SHARE = 0.3;

/**
 * @type {{from: PointerEvent, moves: string, run: HTMLElement[], share: number, dragged: boolean}
 *   | undefined}
 */
let grip;

function release() {
  for (const element of grip?.run ?? []) {
    element.classList.remove("held");
    element.style.translate = "";
  }
  grip = undefined;
}

board.addEventListener("pointerdown", (event) => {
  const tile = tileAt(event);
  if (grip || event.button !== 0) return;
  // A hand on the board stops it, or the tile would leave before the finger does.
  act(pause);
  if (tile === undefined || state.swap) return;
  const { puzzle } = shown(state);
  const moves = runTo(puzzle, puzzle.board.indexOf(tile));
  if (!moves) return;
  const run = replay(puzzle, moves).slid.map((slid) => tiles[slid]);
  grip = { from: event, moves, run, share: 0, dragged: false };
  board.setPointerCapture(event.pointerId);
});

board.addEventListener("pointermove", (event) => {
  if (grip?.from.pointerId !== event.pointerId) return;
  const [x, y] = [event.clientX - grip.from.clientX, event.clientY - grip.from.clientY];
  grip.dragged ||= Math.hypot(x, y) > TAP_PIXELS;
  if (!grip.dragged) return;
  // The tiles go the opposite way to the blank.
  const { right, down } = MOVES[MOVES[grip.moves[0]].back];
  const cell = board.clientWidth / shown(state).puzzle.columns;
  grip.share = Math.min(Math.max((x * right + y * down) / cell, 0), 1);
  for (const element of grip.run) {
    element.classList.add("held");
    element.style.translate = `${grip.share * right * 100}% ${grip.share * down * 100}%`;
  }
});

board.addEventListener("pointerup", (event) => {
  if (grip?.from.pointerId !== event.pointerId) return;
  const { moves, share, dragged } = grip;
  release();
  if (!dragged || share >= COMMIT_SHARE) act((now) => slide(now, moves));
});

board.addEventListener("pointercancel", release);
watch((now) => [keyOf(shown(now).puzzle)], release);

board.addEventListener("click", (event) => {
  const tile = tileAt(event);
  if (state.swap && tile !== undefined) act((now) => pick(now, shown(now).puzzle.board.indexOf(tile)));
});
