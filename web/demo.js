// The demo: shuffles, solves and plays, over and over, until the user does anything with the board.

import { ask, Latest } from "./api.js";
import { onClick } from "./dom.js";
import { complain, shuffleRequest } from "./loading.js";
import { begin, choose, play, stop } from "./model.js";
import { isSmall } from "./puzzle.js";
import { act, state, update, watch } from "./store.js";
import { search } from "./tasks.js";

/** How long the solved board stays before the next shuffle. */
const REST_MS = 1800;

const rounds = new Latest();
const toggle = onClick("demo", () => {
  const demo = !state.demo;
  act((now) => (demo ? { ...choose(stop(now), { tab: "solve" }), playing: false, demo } : stop(now)));
});

/** @type {number | undefined} */
let timer;

function nextRound() {
  rounds.run(
    async (signal) => {
      const puzzle = await ask("shuffle", shuffleRequest(), { signal });
      update((now) => begin(now, puzzle, "demo"));
      const isFound = await search(
        isSmall(puzzle) ? { mode: "shortest", seconds: 2 } : { mode: "fast", explain: true },
      );
      signal.throwIfAborted();
      if (isFound) update(play);
      if (!state.playing) act();
    },
    (message) => {
      act();
      complain(message);
    },
  );
}

let wasPlaying = false;
watch(
  ({ demo, playing }) => [demo, demo && playing],
  (demo, playing) => {
    toggle.setAttribute("aria-pressed", String(demo));
    clearTimeout(timer);
    if (!demo) rounds.abort();
    else if (!playing) timer = window.setTimeout(nextRound, wasPlaying ? REST_MS : 0);
    wasPlaying = playing;
  },
);
