// Draws the puzzle. Each tile keeps its element, so that a change of place is a CSS transition.

import { find, make, setText, setVariables } from "./dom.js";
import { hinted } from "./facts.js";
import { marksOf } from "./marks.js";
import { kindOf } from "./miniature.js";
import { shown } from "./model.js";
import { isSolved, locate, MOVES, problemKey, replay, runTo, spell } from "./puzzle.js";
import { watch } from "./store.js";

/** @import { Puzzle } from "./puzzle.js" */

export const board = find("board", HTMLDivElement);
/**
 * Each tile's element, by its number. The blank has one too, so that it can be swapped.
 * @type {HTMLElement[]}
 */
export let tiles = [];

const tray = find("tray", HTMLDivElement);
/** @type {number[]} */
let drawnBoard = [];

/**
 * The tile that an event happened on.
 * @param {Event} event
 */
export function tileAt({ target }) {
  const element = target instanceof Element && target.closest(".tile");
  return element instanceof HTMLElement ? Number(element.dataset.tile) : undefined;
}

/**
 * Gives a class to just these tiles.
 * @param {"hinted" | "picked" | "cursor"} className
 * @param {(number | null | undefined)[]} chosen
 */
function only(className, chosen) {
  tiles.forEach((element, tile) => element.classList.toggle(className, chosen.includes(tile)));
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {string | undefined} value
 */
function setData(element, name, value) {
  if (value === undefined) delete element.dataset[name];
  else if (element.dataset[name] !== value) element.dataset[name] = value;
}

/** @param {Puzzle} puzzle */
function isDense({ rows, columns }) {
  return Math.max(rows, columns) > 7;
}

/** @param {Puzzle} puzzle */
function makeTiles(puzzle) {
  [tiles, drawnBoard] = [[], []];
  puzzle.goal.forEach((tile, home) => {
    const element = make("div", `tile ${kindOf(puzzle, home)}`, make("div", "face", make("span", "", String(tile))));
    const { row, column } = locate(puzzle, home);
    setVariables(element, { "home-row": row, "home-column": column });
    element.dataset.tile = String(tile);
    element.setAttribute("aria-hidden", "true");
    tiles[tile] = element;
  });
  setVariables(tray, { rows: puzzle.rows, columns: puzzle.columns });
  board.classList.toggle("dense", isDense(puzzle));
  board.replaceChildren(...tiles);
}

let drawnProblem = "";

watch(
  (state) => [shown(state).puzzle, state.playing],
  (puzzle, playing) => {
    const problem = problemKey(puzzle) + puzzle.goal.length;
    if (problem !== drawnProblem) makeTiles(puzzle);
    puzzle.board.forEach((tile, cell) => {
      if (drawnBoard[cell] !== tile) setVariables(tiles[tile], locate(puzzle, cell));
      // On a large board, marking a new row and column takes longer than the rest of a frame.
      if (!playing || !isDense(puzzle)) tiles[tile].classList.toggle("movable", runTo(puzzle, cell) !== "");
    });
    [drawnProblem, drawnBoard] = [problem, puzzle.board];
    tray.classList.toggle("solved", tiles.length > 0 && isSolved(puzzle));
    const rows = spell(puzzle, puzzle.board).replace(/\b0\b/, "blank").replaceAll(",", " ").split("/");
    setText("board-text", rows.map((row, index) => `Row ${index + 1}: ${row}.`).join(" "));
  },
);

watch(
  (state) => [marksOf(state), tiles],
  (marks) => {
    board.classList.toggle("painted", marks !== undefined);
    tiles.forEach((element, tile) => {
      setData(element, "tint", marks?.get(tile)?.tint);
      setData(element, "badge", marks?.get(tile)?.badge);
    });
  },
);

watch(
  (state) => [hinted(state), state.swap, (state.hint || state.swap) && shown(state).puzzle],
  (hint, swap, puzzle) => {
    if (hint) setVariables(board, { nudge: `${-9 * MOVES[hint[0]].right}% ${-9 * MOVES[hint[0]].down}%` });
    only("hinted", puzzle ? replay(puzzle, hint).slid : []);
    only("picked", [swap?.picked]);
    only("cursor", puzzle && swap ? [puzzle.board[swap.cursor]] : []);
    board.classList.toggle("swapping", swap !== null);
  },
);
