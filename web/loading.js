// Has the engine make or read a puzzle, and begins a game with it.

import { about, aboutProblem, ask, Latest } from "./api.js";
import { begin, shown } from "./model.js";
import { act, state, update } from "./store.js";
import { sentence } from "./words.js";

/**
 * @import { Origin } from "./game.js"
 * @import { State } from "./model.js"
 * @import { Puzzle } from "./puzzle.js"
 */

const loading = new Latest();

/** @param {string} text */
export function complain(text) {
  if (text) update((now) => ({ ...now, notice: { tone: "bad", text } }));
}

/**
 * Asks for a puzzle, and says whether it came.
 * @param {"read" | "shuffle"} endpoint
 * @param {object} request
 * @param {(message: string) => void} onError
 * @param {(state: State, puzzle: Puzzle) => State} open
 */
export async function load(endpoint, request, onError, open) {
  act();
  let isLoaded = false;
  await loading.run(async (signal) => {
    /** @type {Puzzle & {nearer_goal?: string | null, notes?: string[]}} */
    const puzzle = await ask(endpoint, request, { signal });
    const { nearer_goal: goal, notes = [] } = puzzle;
    const text = [...notes, ...(goal ? [`this board is far nearer the ${goal} goal`] : [])].map(sentence).join(" ");
    act((now) => {
      const next = open(now, puzzle);
      return text && next.notice?.tone !== "bad"
        ? { ...next, notice: { tone: "", text, ...(goal && { goal }) } }
        : next;
    });
    isLoaded = true;
  }, onError);
  return isLoaded;
}

/**
 * @param {"read" | "shuffle"} endpoint
 * @param {object} request
 * @param {Origin} origin
 */
export function loadAs(endpoint, request, origin, onError = complain) {
  return load(endpoint, request, onError, (now, puzzle) => begin(now, puzzle, origin));
}

/** The request for a shuffle of the kind that the user chose. */
export function shuffleRequest() {
  const moves = state.settings.shuffle;
  return { ...aboutProblem(shown(state).puzzle), moves: moves ? Number(moves) : null };
}

export function shuffle() {
  return loadAs("shuffle", shuffleRequest(), "shuffle");
}

/** @param {string} goal */
export function changeGoal(goal) {
  return loadAs("read", { ...about(shown(state).puzzle), goal }, "goal");
}
