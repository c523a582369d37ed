// Small pictures of boards.

import { make, setVariables } from "./dom.js";
import { isFree, locate } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * A colour from board.css and a small label, by tile.
 * @typedef {Map<number, {tint?: string | undefined, badge?: string}>} Marks
 */

/**
 * The classes of the tile whose cell in the goal is `home`. As on the toy, the solved board is a
 * checkerboard; where whole rows are wanted, it is striped.
 * @param {Puzzle} puzzle
 * @param {number} home
 */
export function kindOf(puzzle, home) {
  if (puzzle.goal[home] === 0) return "blank";
  if (isFree(puzzle, home)) return "free";
  const { row, column } = locate(puzzle, home);
  return (row + (puzzle.goal_name === "rows" ? 0 : column)) % 2 === 1 ? "red" : "";
}

/**
 * A picture of `cells`, in the colours of `marks` or else the toy's own.
 * @param {Puzzle} puzzle
 * @param {number[]} cells
 * @param {{marks?: Marks, numbersUpTo?: number}} options `numbersUpTo` is the longest legible side
 */
export function miniature(puzzle, cells, { marks, numbersUpTo = 6 } = {}) {
  const picture = make("span", "mini");
  cells.forEach((tile, cell) => {
    const isGap = cells === puzzle.goal && isFree(puzzle, cell);
    const kind = isGap ? "free" : marks && tile ? "" : kindOf(puzzle, puzzle.goal.indexOf(tile));
    const isLegible = Math.max(puzzle.rows, puzzle.columns) <= numbersUpTo;
    const element = make("i", kind, tile && isLegible && !isGap ? String(tile) : "");
    const tint = marks?.get(tile)?.tint;
    if (tint) element.dataset.tint = tint;
    picture.append(element);
  });
  picture.setAttribute("aria-hidden", "true");
  setVariables(picture, { rows: puzzle.rows, columns: puzzle.columns });
  return picture;
}
