// Links. The fragment names the board that is shown: `#board=1,2,3/4,0,5&goal=blank-last`. From
// version 2 it may add a metric, and a solution in two parts: the moves that were `played` to reach
// that board, and the rest as `solution`.

import { standing } from "./game.js";
import { begin, present, seek } from "./model.js";
import { isLegal, isSolved, replay, reversed, spell, spellGoal } from "./puzzle.js";

/**
 * @import { Game } from "./game.js"
 * @import { State } from "./model.js"
 * @import { Puzzle } from "./puzzle.js"
 */

const VERSION = 2;
const MOST_MOVES = 100_000;

/**
 * @param {Puzzle} puzzle
 * @param {Record<string, string>} [moves]
 */
export function fragment(puzzle, moves = {}) {
  const size = Math.min(puzzle.rows, puzzle.columns) === 1 ? `&size=${puzzle.rows}x${puzzle.columns}` : "";
  const later = Object.entries({ metric: puzzle.metric === "single" ? "" : puzzle.metric, ...moves });
  const added = later.flatMap(([name, value]) => (value ? `&${name}=${value}` : [])).join("");
  return `#board=${spell(puzzle, puzzle.board)}&goal=${spellGoal(puzzle)}${size}${added && `&v=${VERSION}${added}`}`;
}

/**
 * The fragment with the solution that is open, or with a game that has been played to its end.
 * @param {Game} game
 */
export function fragmentToShare(game) {
  const { puzzle, path, result, position } = standing(game);
  const moves = result?.moves
    ? { played: result.moves.slice(0, position), solution: result.moves.slice(position) }
    : { played: isSolved(puzzle) ? path : "", solution: "" };
  return fragment(puzzle, moves.played.length + moves.solution.length <= MOST_MOVES ? moves : {});
}

/**
 * The request that reads a fragment's puzzle, and its moves; nothing if it names no board.
 * @param {string} hash
 */
export function readFragment(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("board")) return undefined;
  if (!(Number(fields.get("v")) <= VERSION)) throw new Error("it was made by a later version of this page");
  const [board, goal, size, metric, played, solution] = ["board", "goal", "size", "metric", "played", "solution"].map(
    (name) => fields.get(name),
  );
  return { request: { board, goal, size, metric }, played: played ?? "", solution: solution ?? "" };
}

/**
 * Begins the game of a link. If its moves are wrong, the board is still of use.
 * @param {State} state
 * @param {Puzzle} puzzle
 * @param {{played: string, solution: string}} moves
 * @returns {State}
 */
export function openLink(state, puzzle, { played, solution }) {
  const moves = played + solution;
  if (!moves) return begin(state, puzzle, "link");
  const isTooLong = moves.length > MOST_MOVES;
  if (isTooLong || !isLegal(puzzle, reversed(played)) || !isLegal(puzzle, solution)) {
    const why = isTooLong ? `it has more than ${MOST_MOVES} moves` : "its moves cannot be made on this board";
    return {
      ...begin(state, puzzle, "link"),
      notice: { tone: "bad", text: `The solution in this link was left out: ${why}.` },
    };
  }
  const begun = begin(state, replay(puzzle, reversed(played)).puzzle, "link");
  return seek(present(begun, { path: "", metric: puzzle.metric, source: "link", moves }), played.length);
}
