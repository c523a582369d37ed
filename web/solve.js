// The form that starts a solve, its live progress, and the button that stops it.

import { find, onClick, onSubmit, reveal } from "./dom.js";
import { choose, shown, stop } from "./model.js";
import { showParity } from "./parity.js";
import { showProgress } from "./progress.js";
import { isSmall } from "./puzzle.js";
import { act, state, watch } from "./store.js";
import { rewound, search } from "./tasks.js";

const form = onSubmit("solve-form", () => solve());
const searching = find("searching", HTMLElement);
const card = find("result", HTMLElement);

/** @returns {{mode: string, seconds?: number, explain?: boolean}} */
function chosen() {
  const { mode, budget, effort } = state.settings;
  if (mode === "shortest") return { mode, seconds: Number(budget) };
  if (mode === "parity" || effort === "") return { mode };
  return effort === "stages" ? { mode, explain: true } : { mode, seconds: Number(effort) };
}

/** Brings the card into view now, and again when it has grown to hold an answer that it waits for. */
function revealCard() {
  const observer = new ResizeObserver(() => reveal(card));
  observer.observe(card);
  setTimeout(() => observer.disconnect(), 500);
}

export async function solve(how = chosen()) {
  act(rewound);
  if (await search(how)) revealCard();
}

/** Someone who only wants a solution is not kept waiting for a proof that may never come. */
export function findSolution() {
  const mode = state.settings.mode === "fast" || !isSmall(shown(state).puzzle) ? "fast" : "shortest";
  act((now) => choose(now, { tab: "solve", mode }));
  solve();
}

export function explainParity() {
  act((now) => showParity(choose(stop(now), { tab: "solve" })));
  revealCard();
}

onClick("cancel", () => {
  const wasLong = state.task?.seconds !== undefined;
  act(stop);
  // A long search that was stopped before it had any solution still owes one.
  if (wasLong && !shown(state).result?.moves) solve({ mode: "fast" });
  else revealCard();
});

watch(
  ({ settings }) => [settings.mode],
  (mode) => {
    for (const label of form.querySelectorAll("label")) label.hidden = (label.dataset.mode ?? mode) !== mode;
  },
);

watch(
  ({ task }) => [task?.kind === "solve" ? task : undefined],
  (task) => {
    const wasHidden = searching.hidden;
    if (!task && searching.contains(document.activeElement)) find("solve", HTMLElement).focus({ preventScroll: true });
    searching.hidden = !task;
    if (task) showProgress("search", task.progress ?? { phase: "searching" }, task.seconds);
    if (task && wasHidden && !state.demo) queueMicrotask(() => reveal(searching));
  },
);
