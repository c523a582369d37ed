// The rules. Cells are numbered row by row, tile 0 is the blank, and a move is one of the letters
// U, D, L and R: the direction in which the blank travels.

/**
 * @typedef {"single" | "multi"} Metric
 *
 * @typedef {object} Puzzle
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} board
 * @property {number[]} goal a board that meets the goal
 * @property {string | null} goal_name
 * @property {(number | null)[] | null} groups of a partial goal, by cell: a tile may end on any
 *   cell that has the same group as its cell in `goal`, and null is the group of the free tiles
 * @property {Metric} metric
 */

/**
 * For each move: the blank's step, the move that undoes it, and the way the tile slides.
 * @type {Record<string, {down: number, right: number, back: string, slides: string}>}
 */
export const MOVES = {
  U: { down: -1, right: 0, back: "D", slides: "down" },
  D: { down: 1, right: 0, back: "U", slides: "up" },
  L: { down: 0, right: -1, back: "R", slides: "right" },
  R: { down: 0, right: 1, back: "L", slides: "left" },
};

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function locate({ columns }, cell) {
  return { row: Math.floor(cell / columns), column: cell % columns };
}

/**
 * The cell one move from `cell`, or -1 past the edge.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {string} move
 */
export function step(puzzle, cell, move) {
  const from = locate(puzzle, cell);
  const [row, column] = [from.row + MOVES[move].down, from.column + MOVES[move].right];
  const inside = row >= 0 && row < puzzle.rows && column >= 0 && column < puzzle.columns;
  return inside ? row * puzzle.columns + column : -1;
}

/**
 * The puzzle after `moves`, as far as they are legal, and the tile that each one slid.
 * @param {Puzzle} puzzle
 * @param {string} moves
 */
export function replay(puzzle, moves) {
  const board = [...puzzle.board];
  const slid = [];
  let blank = board.indexOf(0);
  for (const move of moves) {
    const from = move in MOVES ? step(puzzle, blank, move) : -1;
    if (from < 0) break;
    slid.push((board[blank] = board[from]));
    board[(blank = from)] = 0;
  }
  return { puzzle: { ...puzzle, board }, slid };
}

/**
 * @param {Puzzle} puzzle
 * @param {string} moves
 */
export function isLegal(puzzle, moves) {
  return replay(puzzle, moves).slid.length === moves.length;
}

/** @param {string} moves */
export function reversed(moves) {
  return [...moves]
    .reverse()
    .map((move) => MOVES[move]?.back ?? move)
    .join("");
}

/**
 * The moves that bring the blank straight to `cell`: none unless they share a row or a column.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function runTo(puzzle, cell) {
  const [from, to] = [locate(puzzle, puzzle.board.indexOf(0)), locate(puzzle, cell)];
  const [down, right] = [to.row - from.row, to.column - from.column];
  if (down === 0) return (right < 0 ? "L" : "R").repeat(Math.abs(right));
  return right === 0 ? (down < 0 ? "U" : "D").repeat(Math.abs(down)) : "";
}

/**
 * `moves`, cut into what the metric counts as one move each.
 * @param {Metric} metric
 * @param {string} moves
 * @returns {string[]}
 */
export function counts(metric, moves) {
  return moves.match(metric === "multi" ? /(.)\1*/g : /./g) ?? [];
}

/**
 * @param {Metric} metric
 * @param {string} moves
 */
export function cost(metric, moves) {
  return metric === "multi" ? counts(metric, moves).length : moves.length;
}

/**
 * "slide 14 left", or "slide 14 15 left", for each move that the metric counts.
 * @param {Puzzle} puzzle
 * @param {string} moves
 */
export function inWords(puzzle, moves) {
  const { slid } = replay(puzzle, moves);
  let end = 0;
  return counts(puzzle.metric, moves).map(
    (run) => `slide ${slid.slice(end, (end += run.length)).join(" ")} ${MOVES[run[0]].slides}`,
  );
}

/**
 * The first of `moves` that the metric counts as one.
 * @param {Puzzle} puzzle
 * @param {string} moves
 */
export function firstMove({ metric, rows, columns }, moves) {
  return counts(metric, moves.slice(0, rows + columns))[0] ?? "";
}

/**
 * @param {Puzzle} puzzle
 * @param {number} first
 * @param {number} second
 * @returns {Puzzle}
 */
export function swapTiles(puzzle, first, second) {
  const board = puzzle.board.map((tile) => (tile === first ? second : tile === second ? first : tile));
  return { ...puzzle, board };
}

/** @param {Puzzle} puzzle */
export function isSolved({ board, goal, groups }) {
  return board.every((tile, cell) => tile === goal[cell] || (groups && groups[goal.indexOf(tile)] === groups[cell]));
}

/**
 * Whether the goal lets the tile that is on `cell` in `goal` end anywhere.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function isFree({ groups }, cell) {
  return groups?.[cell] === null;
}

/**
 * Whether shortest solutions come quickly enough to ask for one after every move.
 * @param {Puzzle} puzzle
 */
export function isSmall({ board }) {
  return board.length > 0 && board.length <= 16;
}

/**
 * Writes `1,2,3/4,0,5`.
 * @param {Puzzle} puzzle
 * @param {(number | string)[]} tiles
 */
export function spell({ columns }, tiles) {
  return tiles.map((tile, cell) => (cell === 0 ? "" : cell % columns ? "," : "/") + tile).join("");
}

/**
 * The goal's name, or else its picture.
 * @param {Puzzle} puzzle
 */
export function spellGoal(puzzle) {
  return (
    puzzle.goal_name ??
    spell(
      puzzle,
      puzzle.goal.map((tile, cell) => (isFree(puzzle, cell) ? "?" : tile)),
    )
  );
}

/**
 * Equal for two puzzles exactly when they have the same shape, goal and metric.
 * @param {Puzzle} puzzle
 */
export function problemKey(puzzle) {
  return `${puzzle.rows}x${puzzle.columns}:${spellGoal(puzzle)}:${puzzle.metric}`;
}

/**
 * Equal for two puzzles exactly when they have the same shape, goal, metric and board.
 * @param {Puzzle} puzzle
 */
export function key(puzzle) {
  return `${puzzle.board}:${problemKey(puzzle)}`;
}
