// The server's JSON API, which docs/page.md describes.

import { request as send } from "./transport.js";
import { sentence } from "./words.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * @typedef {{phase: "queued"}
 *   | {phase: "building", bytes: number, done: number}
 *   | {phase: "searching", bound: number, generated: number, seconds: number}} Progress
 *
 * @typedef {object} Parity
 * @property {boolean} solvable
 * @property {number} inversions
 * @property {number} blank_row_from_bottom
 * @property {number} goal_blank_row_from_bottom
 * @property {"single-line" | "odd-width" | "even-width"} rule
 * @property {[number, number] | null} swap
 * @property {string[]} other_goals
 * @property {string} explanation
 *
 * @typedef {{aim: string, length: number, finished: number[]}} Stage
 *
 * @typedef {object} Answer
 * @property {"optimal" | "solved" | "solvable" | "unsolvable" | "budget"} status
 * @property {string} [moves]
 * @property {number} [estimate]
 * @property {number} [lower_bound]
 * @property {number} [multi_tile_length]
 * @property {string} [message]
 * @property {number} generated
 * @property {number} seconds
 * @property {number} peak_states
 * @property {Parity} [parity]
 * @property {Stage[]} [stages]
 *
 * @typedef {{mirrored: boolean, value: number, patterns: {tiles: number[], value: number}[]}} View
 *
 * @typedef {object} Estimates
 * @property {number} estimate
 * @property {{value: number, manhattan: number, tiles: number[]}} conflicts
 * @property {View[]} views
 * @property {boolean} tables_missing
 * @property {boolean} unsolvable
 *
 * @typedef {object} Info
 * @property {{side: number}} limits
 * @property {{name: string, algorithm: string, heuristic: string}[]} methods
 * @property {{name: string, title: string}[]} notations
 *
 * @typedef {object} Replies
 * @property {Puzzle & {nearer_goal: string | null, notes: string[]}} read
 * @property {Puzzle} shuffle
 * @property {Answer} solve
 * @property {Estimates} heuristic
 * @property {object} tables
 * @property {{moves: string, reaches_goal: boolean, notations: Record<string, string>}} moves
 *
 * @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch
 */

/** The server's limits, and the methods and notations that it knows. */
export const info = /** @type {Info} */ (await (await send("api/info")).json());

/**
 * The fields that name a puzzle's size and goal in a request.
 * @param {Puzzle} puzzle
 */
export function aboutGoal({ rows, columns, goal, goal_name }) {
  return { size: `${rows}x${columns}`, goal: goal_name ?? goal };
}

/**
 * The fields that name a whole puzzle.
 * @param {Puzzle} puzzle
 */
export function about(puzzle) {
  return { ...aboutGoal(puzzle), board: puzzle.board };
}

/**
 * Sends a request and follows its stream to the result. Once `signal` is aborted, the server stops
 * the work, and this neither reports progress nor returns: it throws.
 * @template {keyof Replies} K
 * @param {K} endpoint
 * @param {object} request
 * @param {Watch} watch
 * @returns {Promise<Replies[K]>}
 */
export async function ask(endpoint, request, { signal, onProgress } = {}) {
  const response = await send(`api/${endpoint}`, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/x-ndjson" },
    body: JSON.stringify(request),
    signal: signal ?? null,
  });
  if (!response.ok || !response.body) throw new Error((await response.json()).error);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    signal?.throwIfAborted();
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      const { progress, result, error } = JSON.parse(line);
      if (error) throw new Error(error);
      if (result) return result;
      onProgress?.(progress);
    }
  }
  throw new Error("the server stopped before it answered");
}

/** Runs one task at a time: a new one aborts the one before, so a stale answer is never shown. */
export class Latest {
  /** @type {AbortController | undefined} */
  #running;

  get busy() {
    return this.#running !== undefined;
  }

  abort() {
    this.#running?.abort();
    this.#running = undefined;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   * @param {(message: string) => void} onError
   */
  async run(task, onError) {
    this.abort();
    const mine = (this.#running = new AbortController());
    try {
      await task(mine.signal);
    } catch (error) {
      if (!mine.signal.aborted) onError(describe(error));
    } finally {
      if (this.#running === mine) this.#running = undefined;
    }
  }
}

/** @param {unknown} error */
function describe(error) {
  // This is what `fetch` throws when there is no connection.
  if (error instanceof TypeError) return "The server does not answer. Is solve-optimal serve still running?";
  return sentence(error instanceof Error ? error.message : String(error));
}
