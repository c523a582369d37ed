// What the search sees: each partition, its mirror and the linear conflicts, and which one wins.

import { about, ask } from "./api.js";
import { find, make, onClick, reveal, setText } from "./dom.js";
import { keyOf, tables, wantTables } from "./facts.js";
import { Lookup } from "./lookup.js";
import { miniature } from "./miniature.js";
import { choose, shown } from "./model.js";
import { describeProgress } from "./progress.js";
import { problemKey } from "./puzzle.js";
import { redraw, state, update, watch } from "./store.js";
import { grouped } from "./words.js";

/**
 * @import { Estimates, View } from "./api.js"
 * @import { Marks } from "./miniature.js"
 * @import { State } from "./model.js"
 */

/** @typedef {{title: string, meaning: string, value: number, shares: HTMLElement[], marks: Marks}} Estimate */

/** The numbered tints in board.css. */
const TINTS = 6;
/** A search, or another program, may build tables at any time; so the question is put again. */
const ASK_AGAIN_MS = 2000;

const list = find("estimates", HTMLElement);
const buildButton = onClick("build-tables", () => {
  wantTables(shown(state).puzzle);
  redraw();
});
/** @type {Lookup<Estimates & {all: Estimate[]}>} */
const lookup = new Lookup(0);

/**
 * The fact for the board, while the tab is open.
 * @param {State} now
 */
function estimates(now) {
  const { puzzle } = shown(now);
  if (now.settings.tab !== "heuristic" || puzzle.board.length === 0) return lookup.rest();
  return lookup.get(keyOf(puzzle), async (watching) => {
    const answer = await ask("heuristic", about(puzzle), watching);
    const several = answer.views.filter((view) => !view.mirrored).length > 1;
    let partition = 0;
    const all = answer.views.map((view) =>
      fromView(view, several ? ` ${view.mirrored ? partition : ++partition}` : ""),
    );
    awaitTables(about(puzzle), answer, watching.signal);
    return { ...answer, all: [...all, fromConflicts(answer.conflicts)] };
  });
}

/**
 * Draws afresh once the same request gets another answer.
 * @param {object} request
 * @param {Estimates} known
 * @param {AbortSignal} signal aborted once the board or the tab changes
 */
async function awaitTables(request, known, signal) {
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    if (document.hidden || signal.aborted) continue;
    const answer = await ask("heuristic", request, { signal }).catch(() => known);
    if (JSON.stringify(answer) === JSON.stringify(known)) continue;
    lookup.rest();
    redraw();
  }
}

/**
 * @param {State} now
 * @param {Estimate[]} all
 */
function chosen(now, all) {
  return all[Number(now.settings.estimate)] ?? all[all.length - 1];
}

/** The patterns' colours hold for every board of a problem, so they stay until the next answer comes. */
let between = { problem: "", marks: /** @type {Marks} */ (new Map()) };

/** @param {State} now */
export function heuristicMarks(now) {
  const [{ value, error }, problem] = [estimates(now), problemKey(shown(now).puzzle)];
  if (now.settings.tab !== "heuristic" || error !== undefined) return undefined;
  if (!value) return between.problem === problem ? between.marks : undefined;
  const estimate = chosen(now, value.all);
  between = { problem, marks: estimate === value.all.at(-1) ? new Map() : estimate.marks };
  return estimate.marks;
}

/**
 * @param {string} text
 * @param {string} [tint]
 */
function share(text, tint) {
  const element = make("span", "share", text);
  if (tint) element.dataset.tint = tint;
  return element;
}

/**
 * @param {View} view
 * @param {string} number the partition's, if there are several
 * @returns {Estimate}
 */
function fromView({ mirrored, value, patterns }, number) {
  const tint = (/** @type {number} */ index) => String(index % TINTS);
  return {
    title: (mirrored ? "Mirror" : "Pattern databases") + number,
    meaning: mirrored
      ? "The same tables, read on the reflected board."
      : `The moves that each group (${patterns.map(({ tiles }) => tiles.length).join(" + ")} tiles) needs by itself.`,
    value,
    shares: patterns.map((pattern, index) => share(String(pattern.value), tint(index))),
    marks: new Map(patterns.flatMap(({ tiles }, index) => tiles.map((tile) => [tile, { tint: tint(index) }]))),
  };
}

/**
 * @param {Estimates["conflicts"]} conflicts
 * @returns {Estimate}
 */
function fromConflicts({ value, manhattan, tiles }) {
  return {
    title: "Linear conflicts",
    meaning: "Each tile’s distance from home, plus 2 for each tile that must leave its line to let others pass.",
    value,
    shares: [share(grouped(manhattan)), share(String(value - manhattan), "marked")],
    marks: new Map(
      tiles.map((tile) => [tile, { tint: "marked", badge: `+${2 * tiles.filter((other) => other === tile).length}` }]),
    ),
  };
}

/**
 * @param {Estimate} estimate
 * @param {number} index
 * @param {boolean} checked
 * @param {string} verdict
 */
function card({ title, meaning, value, shares, marks }, index, checked, verdict) {
  const radio = Object.assign(make("input", ""), { type: "radio", name: "estimate", checked });
  radio.addEventListener("change", () => update((now) => choose(now, { estimate: String(index) })));
  const heading = make("span", "title", make("b", "", title), verdict && make("span", "chip good", verdict));
  const sum = make("span", "shares", ...shares.flatMap((part, at) => (at ? [" + ", part] : [part])));
  const { puzzle } = shown(state);
  const picture = miniature(puzzle, puzzle.board, { marks });
  return make(
    "label",
    "estimate",
    radio,
    picture,
    make("span", "about", heading, sum, make("span", "meaning", meaning)),
    make("strong", "", grouped(value)),
  );
}

let isJustOpened = false;
find("heuristic-tab", HTMLElement).addEventListener("click", () => (isJustOpened = true));

watch(
  (now) => [estimates(now)],
  ({ value, error, progress }) => {
    // Until the answer comes, the cards keep their places and show no figures.
    list.setAttribute("aria-busy", String(!value && !error));
    if (!value && !error) {
      // An answer takes no search, so one that has begun is opening the tables.
      const wait = progress?.phase === "searching" ? "Opening the tables…" : progress && describeProgress(progress);
      return setText("heuristic-status", wait ?? "");
    }
    const all = value?.all ?? [];
    const verdict = all.filter((each) => each.value === value?.estimate).length > 1 ? "ties" : "wins";
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(
      ...all.map((each, index) =>
        card(each, index, each === chosen(state, all), each.value === value?.estimate ? verdict : ""),
      ),
    );
    if (hadFocus) [...list.querySelectorAll("input")].find(({ checked }) => checked)?.focus();
    const lack = value?.views.length || value?.tables_missing ? "" : "There are no pattern databases for this size.";
    setText(
      "heuristic-status",
      error ?? (value?.unsolvable ? "This board is unsolvable, so the tables have no value for it." : lack),
    );
    if (isJustOpened) queueMicrotask(() => [find("tray", HTMLElement), list].forEach(reveal));
    isJustOpened = false;
  },
);

watch(
  (now) => [Boolean(estimates(now).value?.tables_missing) && !tables(now).progress],
  (canBuild) => (buildButton.hidden = !canBuild),
);

// Narrow cards have no room for their meanings, so the chosen one's stands below them.
watch(
  (now) => [estimates(now).value?.all, now.settings.estimate],
  (all) => all && setText("estimate-meaning", chosen(state, all).meaning),
);
