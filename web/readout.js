// Above the board: the count of moves, the goal, and "Shortest from here". Also the bar of a build.

import { find, onClick, setText, setVariables } from "./dom.js";
import { isUnsolvable, knownPlan, plan, tables } from "./facts.js";
import { isProved, standing, turned } from "./game.js";
import { miniature } from "./miniature.js";
import { current, shown } from "./model.js";
import { showProgress } from "./progress.js";
import { cost, isSmall, isSolved } from "./puzzle.js";
import { watch } from "./store.js";
import { grouped } from "./words.js";

/** @import { State } from "./model.js" */

/** @type {Record<string, string | undefined>} */
const PARTS = {
  "first-row": "Only the first row counts.",
  "first-column": "Only the first column counts.",
  fringe: "Only the first row and the first column count.",
  rows: "Each tile may be anywhere in its own row.",
};

/**
 * The least cost from the board, and whether the last move lowered it.
 * @param {State} state
 * @returns {[distance: string, gain?: number]}
 */
function distanceOf(state) {
  const [game, { puzzle, result, position }] = [current(state), shown(state)];
  if (isUnsolvable(state)) return ["none"];
  if (isSolved(puzzle) && !knownPlan(puzzle)) return ["0"];
  // While a shortest solution plays, what is left of it is the distance.
  if (state.playing && result?.moves && isProved(result)) {
    return [String(cost(result.metric, result.moves.slice(position)))];
  }
  const { value, error } = plan(state);
  if (value?.moves === undefined) return [error === undefined ? "…" : "?"];
  if (!value.isShortest) return [`≥ ${value.bound}`];
  const before = game.made > 0 ? knownPlan(standing(turned(game, -1)).puzzle) : undefined;
  const distance = cost(puzzle.metric, value.moves);
  return before?.isShortest
    ? [String(distance), cost(puzzle.metric, before.moves ?? "") - distance]
    : [String(distance)];
}

watch(
  (state) => [shown(state).path, current(state).start.metric],
  (path, metric) => {
    setText("move-label", metric === "multi" ? "Multi-tile moves" : "Moves");
    setText("move-count", grouped(cost(metric, path)));
  },
);

watch(
  (state) => {
    const isShown = isSmall(current(state).start);
    const [distance, gain] = isShown ? distanceOf(state) : [""];
    return [isShown, distance, gain];
  },
  (isShown, distance, gain) => {
    const verdict = find("verdict", HTMLElement);
    find("coach", HTMLElement).hidden = !isShown;
    setText("distance", distance);
    verdict.hidden = gain === undefined;
    verdict.textContent = !gain ? "no closer" : gain > 0 ? "closer" : "further";
    verdict.className = `chip ${!gain ? "" : gain > 0 ? "good" : "bad"}`;
  },
);

watch(
  (state) => [current(state).start],
  (puzzle) => {
    find("goal-small", HTMLElement).replaceChildren(miniature(puzzle, puzzle.goal, { numbersUpTo: 4 }));
    find("goal-large", HTMLElement).replaceChildren(miniature(puzzle, puzzle.goal, { numbersUpTo: 20 }));
    setVariables(find("goal-view", HTMLElement), { rows: puzzle.rows, columns: puzzle.columns });
    setText("goal-words", puzzle.groups ? (PARTS[puzzle.goal_name ?? ""] ?? "The grey tiles may end anywhere.") : "");
  },
);

watch(
  (state) => [tables(state)],
  ({ progress, error }) => {
    find("build", HTMLElement).hidden = progress?.phase !== "building";
    if (progress) showProgress("build", progress);
    setText("build-error", error ? `Searches will be slower without their tables. ${error}` : "");
  },
);

const goalView = find("goal-view", HTMLDialogElement);
onClick("show-goal", () => goalView.showModal());
// It holds nothing to press but Close, so any press, in it or beside it, closes it.
goalView.addEventListener("click", () => goalView.close());
