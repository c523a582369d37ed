// The colours and badges on the tiles: the heuristic's, else parity's, else a solution's stages.

import { once } from "./game.js";
import { heuristicMarks } from "./heuristic.js";
import { shown } from "./model.js";
import { parityMarks } from "./parity.js";

/**
 * @import { Result } from "./game.js"
 * @import { Marks } from "./miniature.js"
 * @import { State } from "./model.js"
 */

/** For each stage that has been drawn, its marks. */
const drawnStages = once((/** @type {Result} */ result) => /** @type {Marks[]} */ (new Array(result.stages?.length)));

/**
 * The index of the stage that the next move belongs to, or the number of stages after the last.
 * @param {State} state
 */
export function runningStage(state) {
  const { result, position } = shown(state);
  let end = 0;
  return result?.stages?.filter(({ length }) => (end += length) <= position).length ?? 0;
}

/**
 * Shades what is finished, and marks the tiles that are next.
 * @param {State} state
 */
function stageMarks(state) {
  const [{ puzzle, result }, running] = [shown(state), runningStage(state)];
  if (!result?.stages?.length) return undefined;
  return (drawnStages(result)[running] ??= new Map(
    result.stages
      .slice(0, running + 1)
      .flatMap(({ finished }, index) =>
        finished.map((cell) => [puzzle.goal[cell], { tint: index === running ? "marked" : "finished" }]),
      ),
  ));
}

/** @param {State} state */
export function marksOf(state) {
  return heuristicMarks(state) ?? parityMarks(state) ?? stageMarks(state);
}
